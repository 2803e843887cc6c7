"""What a patience declares: its piles, and the rules by which cards go on one another."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from parlour.api import Refused
from parlour.cards import is_red, rank

Build = Callable[[str, str], bool]
"""From the card below and the card above, whether they may lie so."""
Match = Literal["any", "alternate", "colour", "suit"]

_MATCHES: dict[str, Build] = {
    "any": lambda below, above: True,
    "alternate": lambda below, above: is_red(below) != is_red(above),
    "colour": lambda below, above: is_red(below) == is_red(above),
    "suit": lambda below, above: below[1] == above[1],
}


def down(match: Match = "any", *, wrap: bool = False) -> Build:
    """Each card is one rank lower than the last. With `wrap`, a king goes on an ace."""
    return _by_steps(-1, match, wrap)


def up(match: Match = "any", *, wrap: bool = False) -> Build:
    """Each card is one rank higher than the last. With `wrap`, an ace goes on a king."""
    return _by_steps(1, match, wrap)


def _by_steps(step: int, match: str, wrap: bool) -> Build:
    if match not in _MATCHES:
        raise Refused(f"Cards cannot match by {match!r}. Use one of: {', '.join(_MATCHES)}.")
    matches = _MATCHES[match]
    steps = (step, -12 * step) if wrap else (step,)
    return lambda below, above: rank(above) - rank(below) in steps and matches(below, above)


# Every launch makes these classes, and each generated method costs a quarter of a millisecond.
@dataclass(kw_only=True, eq=False, repr=False)
class Stock:
    """The cards that the deal leaves over, face down."""

    to: Literal["waste", "columns"] = "waste"
    draw: int = 1
    """How many go to the waste at a time. The game opens with one draw."""
    redeals: int | None = None
    """How often the waste may be turned back. `None` is without limit."""
    gaps: bool = True
    """False forbids a deal to the columns while one of them is empty."""


@dataclass(kw_only=True, eq=False, repr=False)
class Waste:
    """Where the stock is drawn to. Its top card is in play, unless cards are built on it."""

    build: Build | None = None


@dataclass(eq=False, repr=False)
class Foundations:
    """Where every card must go. Each starts with an ace, and goes up in its suit."""

    count: int = 4
    _: KW_ONLY
    build: Build | None = None
    base: str = "A"
    """The rank that starts each, or `"dealt"`: one card is dealt here, and sets the rank."""
    take_back: bool = False
    """A top card may return to a column."""
    whole: bool = False
    """They take no single card: king to ace of one suit leaves a column by itself."""


@dataclass(eq=False, repr=False)
class Cells:
    """Places that hold any one card."""

    count: int = 4


@dataclass(kw_only=True, eq=False, repr=False)
class Columns:
    """The fanned piles on which the game is played."""

    deal: Sequence[int]
    """How many cards each column starts with."""
    face_up: int | Sequence[int] | None = None
    """How many of those are face up: in every column, or in each. `None` is all."""
    order: Sequence[Sequence[int]] | None = None
    """The rows as they are dealt, each a list of column numbers from 1. By default cards go
    round from the left, the face-down ones first."""
    arrange: Callable[[Sequence[str]], Sequence[str]] | None = None
    """Reorders a column's cards, bottom first, once they are dealt."""
    build: Build | None = None
    lift: Literal["one", "run", "suit", "cells", "any"] | Callable[[Sequence[str], int], bool] = (
        "one"
    )
    """What moves together. A function gets the face-up cards, and how many would move."""
    empty: str | Callable[[str], bool] = "any"
    """What an empty column takes: `"any"`, `"none"`, ranks such as `"K"`, or a test of a card."""


@dataclass(eq=False, repr=False)
class Reserve:
    """A squared pile that only gives cards. Its top card is face up."""

    deal: int
    _: KW_ONLY
    fills: bool = False
    """Its top card goes to an empty column by itself."""


@dataclass(eq=False, repr=False)
class Spread:
    """Single cards in overlapping rows. A card is free once those that overlap it have gone."""

    rows: Sequence[str]
    """A drawing in which each character is half a card wide, and all but a space is a card."""
    _: KW_ONLY
    face_down: bool = False
    """A card is face down until it is free."""


@dataclass(eq=False, repr=False)
class Pairs:
    """Where free cards are discarded, in twos or alone."""

    match: Callable[[Sequence[str]], bool]
    """Whether these cards, one or two, may go."""


Piles = Sequence[Stock | Waste | Foundations | Cells | Columns | Reserve | Spread | Pairs]
"""A declaration. Cards are dealt to the piles in this order, and the stock gets the rest."""
