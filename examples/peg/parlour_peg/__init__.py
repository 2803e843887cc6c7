"""Peg solitaire: no cards and no shuffle. A deal is just the hole that starts empty."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from parlour.api import Game, Refused, Settings, Status, hookimpl

HOLES = {
    f"{'ABCDEFG'[x]}{y + 1}": (x, y)
    for y in range(7)
    for x in range(7)
    if 2 <= x <= 4 or 2 <= y <= 4
}
NAMES = {place: name for name, place in HOLES.items()}
JUMPS = {
    f"{name}>{NAMES[x + 2 * dx, y + 2 * dy]}": (
        name,
        NAMES[x + dx, y + dy],
        NAMES[x + 2 * dx, y + 2 * dy],
    )
    for name, (x, y) in HOLES.items()
    for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))
    if (x + 2 * dx, y + 2 * dy) in NAMES
}
HELP = """Jump pegs over one another until one is left.

A peg jumps over its neighbour, across or down, into an empty hole. The peg that it jumped is taken.
Clear the arms first, and leave no peg alone in a corner. Deal 1 leaves the centre empty.
"""


@dataclass(frozen=True)
class Pegs:
    pegs: frozenset[str]

    def legal(self) -> list[str]:
        pegs = self.pegs
        return [move for move, (a, b, c) in JUMPS.items() if {a, b} <= pegs and c not in pegs]

    def play(self, move: str) -> Self:
        if move not in self.legal():
            raise Refused("A peg jumps over the next one, into an empty hole.")
        return type(self)(self.pegs ^ set(JUMPS[move]))

    def status(self) -> Status:
        return "won" if len(self.pegs) == 1 else "playing" if self.legal() else "stuck"

    def score(self) -> int:
        return len(self.pegs)

    def text(self) -> str:
        return " ".join(name for name in HOLES if name in self.pegs)


def deal(number: int, settings: Settings) -> str:
    return list(HOLES)[(number + 15) % len(HOLES)]


def start(layout: str, settings: Settings) -> Pegs:
    empty = set(layout.upper().split())
    if not empty or not empty < HOLES.keys():
        raise Refused("A layout lists the holes that start empty, such as D4.")
    return Pegs(frozenset(HOLES.keys() - empty))


@hookimpl
def parlour_games() -> Iterator[Game[Pegs]]:
    yield Game(
        id="peg",
        title="Peg solitaire",
        help=HELP,
        picture="    ● ● ●\n● ● ● ● ● ● ●\n● ● ● · ● ● ●\n● ● ● ● ● ● ●\n    ● ● ●",
        deal=deal,
        start=start,
        table="parlour_peg.table:PegTable",
        best="low",
        unit=("peg", "pegs"),
    )
