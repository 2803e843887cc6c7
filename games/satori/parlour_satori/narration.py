"""Satori for a player who reads it as text: the board with its coordinates, and words."""

from parlour.canvas import Look
from parlour_satori.rules import (
    ARMS,
    BLANK,
    COLOURS,
    EAST,
    NORTH,
    SIDE,
    SOUTH,
    SQUARES,
    WEST,
    Position,
)

_SIDES = {NORTH: "north", EAST: "east", SOUTH: "south", WEST: "west"}
_BEST_SHOWN = 5


def narrate(state: Position, look: Look) -> str:
    width = 5 if look.ascii else 2
    columns = " ".join(f"{name[0]:{width}}" for name in SQUARES[:SIDE])
    lines = [f"   {columns}".rstrip()]
    for row in range(SIDE):
        tiles = state.board[row * SIDE : (row + 1) * SIDE]
        cells = " ".join(f"{_spelt(tile, look) or '-':{width}}" for tile in tiles)
        lines.append(f"{row + 1:>2} {cells}".rstrip())
    if state.stack:
        drawn, *rest = state.stack
        lines.append(f"drawn: {_spelt(drawn, look)} ({_in_words(drawn)})")
        if scoring := _scoring(state):
            lines.append(f"scores at: {scoring}")
        # The longest line comes last, where a listener can cut it short.
        lines.append(" ".join(["to come:", *(_spelt(tile, look) for tile in rest)]))
    return "\n".join(lines)


def _spelt(tile: str, look: Look) -> str:
    """In ASCII, the colour's letter and then the compass points of the arms: `rNE`."""
    if not look.ascii or not ARMS[tile]:
        return tile
    return tile[0] + "".join(side[0].upper() for arm, side in _SIDES.items() if ARMS[tile] & arm)


def _in_words(tile: str) -> str:
    if tile == BLANK:
        return "a blank"
    arms = [side for arm, side in _SIDES.items() if ARMS[tile] & arm]
    return f"{COLOURS[tile[0]]}, with arms {', '.join(arms[:-1])} and {arms[-1]}"


def _scoring(state: Position) -> str:
    """What the table shows under the pointer, for the squares that score most."""
    gains = [(state.gain(square), square) for square in state.open_squares]
    best = sorted((each for each in gains if each[0]), key=lambda each: -each[0])
    return ", ".join(f"{SQUARES[square]} +{gain}" for gain, square in best[:_BEST_SHOWN])
