"""A board that scores 463, and the way of turning it that best fits a game under way."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import permutations

from parlour_satori.rules import COLOURS, EAST, NORTH, SHAPES, SIDE, SOUTH, WEST, Position

# `scripts/satori_plan.py` finds this.
_BOARD = """
b╔ b╦ b╗ -- -- -- -- -- -- --
b╠ b╣ b║ g╔ g═ g╗ -- -- -- --
b╚ b╩ b╬ g╬ g╦ g╣ -- -- -- --
v╔ b═ b╝ g╠ g╩ g╝ -- r╔ r╦ r═
v║ -- -- g║ y╔ y╦ y═ r╣ r║ --
v╬ v═ v╗ g╚ y╣ y║ -- r╠ r╬ r╗
v╠ v╦ v╣ -- y╠ y╬ y╗ r╚ r╩ r╝
v╚ v╩ v╝ -- y╚ y╩ y╝ -- -- --
"""
_TURN = {NORTH: EAST, EAST: SOUTH, SOUTH: WEST, WEST: NORTH}
_FLIP = {NORTH: NORTH, EAST: WEST, SOUTH: SOUTH, WEST: EAST}
_SHAPE_OF = {arms: shape for shape, arms in SHAPES.items()}

Layout = dict[int, str]


def nearest(garden: Position) -> tuple[dict[str, int], bool]:
    """A square for each coloured tile, and whether every tile so far agrees with that."""
    placed = {square: tile for square, tile in enumerate(garden.board) if tile}
    options = []
    for layout in _layouts():
        agree = Counter(
            (layout[square][0], tile[0])
            for square, tile in placed.items()
            if square in layout and layout[square][1:] == tile[1:]
        )
        order = max(
            permutations(COLOURS),
            key=lambda o: sum(map(agree.__getitem__, zip(COLOURS, o, strict=True))),
        )
        colours = dict(zip(COLOURS, order, strict=True))
        plan = {colours[tile[0]] + tile[1]: square for square, tile in layout.items()}
        astray = [(square, tile) for square, tile in placed.items() if plan.get(tile) != square]
        options.append((sum((tile in plan) + (square in layout) for square, tile in astray), plan))
    faults, plan = min(options, key=lambda option: option[0])
    return plan, not faults


@cache
def _layouts() -> list[Layout]:
    rows = [row.split() for row in _BOARD.strip().splitlines()]
    return [
        turned
        for top in (1, 0, 2)
        for turned in _images(
            {
                (top + y) * SIDE + x: t
                for y, row in enumerate(rows)
                for x, t in enumerate(row)
                if t != "--"
            }
        )
    ]


def _images(layout: Layout) -> Iterator[Layout]:
    last = SIDE - 1
    for _ in range(4):
        yield layout
        yield {s // SIDE * SIDE + last - s % SIDE: _mapped(t, _FLIP) for s, t in layout.items()}
        layout = {s % SIDE * SIDE + last - s // SIDE: _mapped(t, _TURN) for s, t in layout.items()}


def _mapped(tile: str, arms: dict[int, int]) -> str:
    return tile[0] + _SHAPE_OF[sum(new for old, new in arms.items() if SHAPES[tile[1]] & old)]
