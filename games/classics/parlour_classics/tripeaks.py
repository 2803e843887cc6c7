"""TriPeaks."""

from collections.abc import Iterator
from typing import Any

from parlour.api import Game, Option, Settings, hookimpl
from parlour.cards import rank
from parlour.patience import Piles, Spread, Stock, Waste, patience
from parlour_classics import help_for, lessons

WRAP = Option(
    key="wrap",
    label="King and ace",
    choices={"on": "are neighbours", "off": "are not"},
    default="on",
)
PEAKS = [
    "   #     #     #",
    "  # #   # #   # #",
    " # # # # # # # # #",
    "# # # # # # # # # #",
]


def piles(settings: Settings) -> Piles:
    steps = (1, 12) if settings["wrap"] == "on" else (1,)
    return [
        Stock(redeals=0),
        Waste(build=lambda below, above: abs(rank(below) - rank(above)) in steps),
        Spread(PEAKS, face_down=True),
    ]


@hookimpl
def parlour_games() -> Iterator[Game[Any]]:
    yield patience(
        id="tripeaks",
        title="TriPeaks",
        help=help_for("tripeaks"),
        lesson=lessons.TRIPEAKS,
        piles=piles,
        options=(WRAP,),
        presets={"standard": {}, "strict": {"wrap": "off"}},
    )
