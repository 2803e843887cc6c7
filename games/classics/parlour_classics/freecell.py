"""FreeCell."""

from collections.abc import Iterator
from typing import Any

from parlour.api import Game, hookimpl
from parlour.patience import Cells, Columns, Foundations, Piles, down, patience
from parlour_classics import help_for, lessons

PILES: Piles = [
    Cells(4),
    Foundations(4),
    Columns(deal=[7, 7, 7, 7, 6, 6, 6, 6], build=down("alternate"), lift="cells"),
]


@hookimpl
def parlour_games() -> Iterator[Game[Any]]:
    yield patience(
        id="freecell",
        title="FreeCell",
        help=help_for("freecell"),
        lesson=lessons.FREECELL,
        piles=PILES,
    )
