"""Writes a release's fixtures, once: `python -m tests.releases.freeze 1.2`.

First add a sample of the files that it writes to tests/fixtures/, and name that in `HOMES`.
"""

import contextlib
import json
import os
import sys
import tempfile
from pathlib import Path

from tests.plugins.test_contract import surface
from tests.releases.support import FIXTURES, RECORDS, actions, arguments, printed, set_up
from tests.support import parlour

SOLVED = ("moves", "seconds")
COMMANDS = {
    "games": (),
    "scores": ("record",),
    "stats --profile Ada": (),
    "profiles": ("path",),
    "players": ("last_played",),
    f"replay {' '.join(RECORDS)}": (),
    "solve accordion --deal 24": SOLVED,
    "solve freecell --deal 1": SOLVED,
    "solve tripeaks --deal 1": SOLVED,
    "solve tripeaks --deal 1 --blind": (*SOLVED, "score"),
    "analyse blunder.toml": ("why", "better"),
    "puzzle accordion --level 10 --number 50": ("idea",),
    "puzzle satori --level 1 --number 1": ("idea",),
}
"""Each command, and the keys of its JSON whose values are not promised."""


def blanked(value, keys):
    if isinstance(value, dict):
        return {key: None if key in keys else blanked(each, keys) for key, each in value.items()}
    if isinstance(value, list):
        return [blanked(each, keys) for each in value]
    return value


def commands(release):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["PARLOUR_HOME"] = str(Path(folder, "home"))
        set_up(release, Path(folder, "home"), Path(folder))
        return {
            "arguments": list(arguments()),
            "csv": parlour("scores", "--csv").stdout.splitlines()[0],
            "json": {each: blanked(printed(each), keys) for each, keys in COMMANDS.items()},
        }


def freeze(release):
    texts = {
        f"public-{release}.txt": "\n".join(surface()),
        f"actions-{release}.txt": "\n".join(actions()),
        f"commands-{release}.json": json.dumps(commands(release), indent=1),
    }
    for name, text in texts.items():
        with (FIXTURES / name).open("x", encoding="utf-8") as file:
            file.write(f"{text}\n")


if __name__ == "__main__":
    freeze(sys.argv[1])
