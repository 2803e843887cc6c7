"""Yukon."""

from collections.abc import Iterator
from typing import Any

from parlour.api import Game, hookimpl
from parlour.patience import Columns, Foundations, Piles, down, patience
from parlour_classics import help_for, lessons

PILES: Piles = [
    Foundations(4),
    Columns(
        deal=[1, 6, 7, 8, 9, 10, 11],
        face_up=5,
        order=[range(first, 8) for first in (2, 3, 4, 5, 6, 7, 2, 2, 2, 2, 1)],
        build=down("alternate"),
        lift="any",
        empty="K",
    ),
]


@hookimpl
def parlour_games() -> Iterator[Game[Any]]:
    yield patience(
        id="yukon",
        title="Yukon",
        help=help_for("yukon"),
        lesson=lessons.YUKON,
        piles=PILES,
    )
