"""What a controller tells its view. Each event comes at once, so keys keep their order."""

from dataclasses import dataclass
from typing import Any

from parlour.store.history import Result


@dataclass(frozen=True)
class Changed:
    """The position is another, and has been saved. These positions hold their secrets."""

    before: Any
    moves: tuple[str, ...] = ()
    """What led on from `before`. Empty after an undo or a jump."""
    via: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Annotated:
    """The position is the same, but its marks, its bookmark or `assisted` are not."""


@dataclass(frozen=True)
class Told:
    """Something has happened to the game that the player did not ask for."""

    text: str


@dataclass(frozen=True)
class Finished:
    result: Result | None
    """None if the game is not recorded."""


Event = Changed | Annotated | Told | Finished
