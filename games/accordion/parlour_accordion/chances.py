"""How often a position that the solver left open turns out to be winnable.

`scripts/accordion_chances.py` measures the table, against searches 30 times as long.
"""

import csv
from functools import cache
from pathlib import Path

from parlour_accordion.rules import Rules

TABLE = Path(__file__).with_name("chances.csv")
STANDARD = Rules((-1, -2), near=False, colour=False)


def after(asks: int, rules: Rules) -> float | None:
    """The share for the longest measured search that was no longer than this one.

    There is none for other rules than the standard ones, or for a search shorter than any measured.
    """
    shorter = [length for length in _table() if length <= asks]
    if rules != STANDARD or not shorter:
        return None
    return _table()[max(shorter)]


@cache
def _table() -> dict[int, float]:
    rows = csv.DictReader(TABLE.read_text(encoding="ascii").splitlines())
    # Laplace's rule of succession, so that no win in a small sample does not read as never.
    return {int(row["asks"]): (int(row["won"]) + 1) / (int(row["open"]) + 2) for row in rows}
