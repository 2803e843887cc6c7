"""What a controller tells its view. Each event comes at once, so keys keep their order."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from parlour.store.result import Result


class Changed(NamedTuple):
    """The position is another, and has been saved. These positions hold their secrets."""

    before: Any
    moves: tuple[str, ...] = ()
    """What led on from `before`. Empty after an undo or a jump."""
    via: tuple[Any, ...] = ()


class Annotated(NamedTuple):
    """The position is the same, but its marks, its bookmark or `assisted` are not."""


class Told(NamedTuple):
    """Something has happened to the game that the player did not ask for."""

    text: str


class Finished(NamedTuple):
    result: Result | None
    """None if the game is not recorded."""


Event = Changed | Annotated | Told | Finished
