"""How hard each variation is, for the Change Rules dialog. A script measures the table."""

from functools import cache
from pathlib import Path

from parlour.api import Settings
from parlour_accordion.rules import Rules

TABLE = Path(__file__).with_name("difficulty.csv")
DEALS = 100
_GRADES = ((1.5, "Easy"), (4, "Fair"), (9, "Hard"))
"""By how many piles are left after always taking the first merge."""


def key(settings: Settings) -> str:
    rules = Rules.of(settings)
    return (
        "".join(f"{each:+}" for each in rules.offsets)
        + " near" * rules.near
        + " colour" * rules.colour
    )


def describe(settings: Settings) -> str:
    won, solver, plain = _table()[key(settings)]
    if not Rules.of(settings).reach_one:
        return f"On average the solver leaves {solver} piles, and play with no plan {plain}."
    grade = next((name for limit, name in _GRADES if float(plain) < limit), "Very hard")
    return (
        f"{grade}: the solver won {won} of {DEALS} deals; play with no plan leaves {plain} piles."
    )


@cache
def _table() -> dict[str, list[str]]:
    rows = (line.split(",") for line in TABLE.read_text(encoding="utf-8").splitlines())
    return {name: figures for name, *figures in rows}
