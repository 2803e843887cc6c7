"""The ways in which a game can be at a table. They differ in data, not in code."""

from typing import NamedTuple


class Mode(NamedTuple):
    playable: bool = True
    """False if the player may only step through moves that are there already."""
    script: tuple[str, ...] | None = None
    """The only moves that are taken, in order. The game's automatic moves are then left out."""
    floor: int = 0
    """How many steps lead to the position that undo stops at."""


PLAY = Mode()
REPLAY = Mode(playable=False)


def lesson(moves: tuple[str, ...]) -> Mode:
    return Mode(script=moves)


def puzzle(setup_steps: int) -> Mode:
    return Mode(floor=setup_steps)
