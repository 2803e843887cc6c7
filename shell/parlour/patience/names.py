"""The table's spots. Each is named after its side of a move, so `3:4` is four cards of column 3."""

from functools import lru_cache
from typing import NamedTuple

from parlour.patience.position import Position
from parlour.patience.state import Move

FOLD = "fold "
"""Before the name of the card that a click on a fold brings into view."""


class Lift(NamedTuple):
    """The top `size` cards of a pile. An empty pile, and a pile as a target, have size 1."""

    pile: int
    size: int = 1


def name_of(position: Position, pile: int, size: int = 1) -> str:
    name = _piles(position)[pile]
    return name if size == 1 else f"{name}:{size}"


def lift_of(position: Position, spot: str | None) -> Lift | None:
    """What a spot stands for in this position, if anything."""
    name, _, size = (spot or "").removeprefix(FOLD).partition(":")
    names, rules = _piles(position), position.rules
    if name == "F" and rules.foundations:
        return Lift(rules.foundations[0])
    if name not in names:
        return None
    pile = names.index(name)
    return Lift(pile, min(int(size or 1), max(len(position.cards[pile]), 1)))


def card_of(position: Position, lift: Lift | None) -> str | None:
    """The lowest of these cards, if it is face up."""
    if lift is None:
        return None
    at = len(position.cards[lift.pile]) - lift.size
    return position.cards[lift.pile][at] if at >= position.face_down(lift.pile) else None


@lru_cache(8)
def _piles(position: Position) -> list[str]:
    stock = position.rules.stock
    return [
        "deal" if index == stock else position.spell(Move(index, 1, index)).partition(">")[0]
        for index in range(len(position.cards))
    ]
