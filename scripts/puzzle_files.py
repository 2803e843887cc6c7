"""The command that both puzzle scripts are: fill the levels that are short, then prove them all."""

from collections.abc import Callable
from pathlib import Path

import click

LEVELS, PER_LEVEL = 10, 50

Fill = Callable[[int, list[str]], None]
"""Given a level and its lines of the file, adds lines until there are `PER_LEVEL`."""


def command(help: str | None, file: Path, fill: Fill, check: Callable[[], None]) -> click.Command:
    @click.command(help=help)
    @click.option("--check", "only_check", is_flag=True, help="Prove the puzzles, and make none.")
    def main(only_check: bool) -> None:
        if not only_check:
            _fill_levels(file, fill)
        check()

    return main


def _fill_levels(file: Path, fill: Fill) -> None:
    """Writes after each level, so that a run which is stopped keeps what it has made."""
    levels: dict[int, list[str]] = {level: [] for level in range(1, LEVELS + 1)}
    for row in file.read_text(encoding="utf-8").splitlines():
        levels[int(row.split()[0])].append(row)
    for level, rows in levels.items():
        fill(level, rows)
        text = "".join(f"{row}\n" for each in levels.values() for row in each)
        file.write_text(text, encoding="utf-8")
