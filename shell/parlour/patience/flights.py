"""Which cards travel between two positions, and from where to where."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from parlour.patience.position import Position


class Flight(NamedTuple):
    start: tuple[int, int]
    """A pile, and a place in it from the bottom."""
    end: tuple[int, int]


@lru_cache(4)
def between(before: Position, after: Position) -> tuple[Position, list[Flight]]:
    """What stays on the table meanwhile, and the cards that are in the air."""
    leaving: list[tuple[int, int]] = []
    arriving: list[tuple[int, int]] = []
    staying = []
    for pile, (old, new) in enumerate(zip(before.cards, after.cards, strict=True)):
        kept = min(len(old), len(new))
        leaving += [(pile, at) for at in range(kept, len(old))]
        arriving += [(pile, at) for at in range(kept, len(new))]
        staying.append(new[:kept])
    flights = []
    for pile, at in arriving:
        # Face-down cards have false names, so a card that matches none comes from the last left.
        alike = (each for each in leaving if _name(before, *each) == after.cards[pile][at])
        start = next(alike, leaving[-1])
        leaving.remove(start)
        flights.append(Flight(start, (pile, at)))
    hidden = tuple(min(count, len(pile)) for count, pile in zip(after.hidden, staying, strict=True))
    return replace(after, cards=tuple(staying), hidden=hidden), flights


def _name(position: Position, pile: int, at: int) -> str | None:
    return position.cards[pile][at] if at >= position.face_down(pile) else None
