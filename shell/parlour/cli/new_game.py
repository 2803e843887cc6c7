"""`parlour new-game`."""

import shlex
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from string import Template

import click

from parlour.api import Refused
from parlour.core.declaration import ID
from parlour.core.registry import Registry
from parlour.core.words import quote
from parlour.store import files

_TEMPLATE = Path(__file__).parent.parent / "template"
_FILES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "init.py": "$package/__init__.py",
    "rules.py": "$package/rules.py",
    "table.py": "$package/table.py",
    "help.md": "$package/help.md",
    "test_game.py": "tests/test_game.py",
}
_PATIENCE_FILES = {
    "pyproject.toml": "pyproject.toml",
    "patience_README.md": "README.md",
    "patience.py": "$package/__init__.py",
    "patience_help.md": "$package/help.md",
    "patience_test.py": "tests/test_game.py",
}


@click.command()
@click.argument("name")
@click.option("--patience", is_flag=True, help="Start from a declaration of piles of cards.")
def command(name: str, patience: bool) -> None:
    """Write a small, complete game plugin into ./NAME."""
    if not ID.fullmatch(name) or name[-1] in "-_":
        raise Refused(
            f"{quote(name)} cannot be a game's id. Use up to 40 of a-z, 0-9, - and _, "
            "starting with a letter and ending with a letter or a digit."
        )
    folder = Path(name)
    if folder.exists() or folder.is_symlink():
        raise Refused(f"./{name} already exists. Choose another name, or move it away.")
    module = name.replace("-", "_")
    if module in (each.replace("-", "_") for each in Registry().taken_ids):
        raise Refused(f"A game called {quote(name)} is already installed. Choose another name.")
    values = {"id": name, "package": f"parlour_{module}", "title": module.replace("_", " ").title()}
    try:
        folder.mkdir()
        try:
            for source, target in (_PATIENCE_FILES if patience else _FILES).items():
                path = folder / Template(target).substitute(values)
                path.parent.mkdir(exist_ok=True)
                text = (_TEMPLATE / f"{source}.txt").read_text(encoding="utf-8")
                path.write_text(Template(text).substitute(values), encoding="utf-8")
        except OSError:
            shutil.rmtree(folder, ignore_errors=True)
            raise
    except OSError as error:
        raise Refused(f"./{name} cannot be written: {files.reason(error)}.") from error
    click.echo(
        f"Wrote ./{name}. To install it beside Parlour, and try it, run:\n"
        f"  {_installer()} -e ./{name}\n  parlour play {name}\n  parlour check {name}"
    )


def _installer() -> str:
    """The `pip` on the path may be another environment's, and one that uv made has none."""
    python = shlex.quote(sys.executable) if sys.platform != "win32" else sys.executable
    if find_spec("pip"):
        return f"{python} -m pip install"
    return f"uv pip install --python {python}"
