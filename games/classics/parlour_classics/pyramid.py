"""Pyramid."""

from collections.abc import Iterator
from typing import Any

from parlour.api import Game, Option, Settings, hookimpl
from parlour.cards import rank
from parlour.patience import Pairs, Piles, Spread, Stock, Waste, patience
from parlour_classics import help_for, lessons

REDEALS = Option(key="redeals", label="Redeals", choices={0: "none", 1: "one", 2: "two"}, default=2)
PYRAMID = [
    "      #",
    "     # #",
    "    # # #",
    "   # # # #",
    "  # # # # #",
    " # # # # # #",
    "# # # # # # #",
]


def piles(settings: Settings) -> Piles:
    return [
        Stock(redeals=settings["redeals"]),
        Waste(),
        Pairs(lambda cards: sum(map(rank, cards)) == 13),
        Spread(PYRAMID),
    ]


@hookimpl
def parlour_games() -> Iterator[Game[Any]]:
    yield patience(
        id="pyramid",
        title="Pyramid",
        help=help_for("pyramid"),
        lesson=lessons.PYRAMID,
        piles=piles,
        options=(REDEALS,),
        presets={"standard": {}, "one-pass": {"redeals": 0}},
    )
