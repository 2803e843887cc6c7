"""Plans where every tile still to come should go, by simulated annealing.

All its arithmetic is in whole numbers, and its chance comes from one fixed stream, so that a
position gets the same plan on every machine.
"""

import math
import random
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache
from itertools import cycle

from parlour_satori.rules import (
    ARMS,
    BLANK,
    CONNECTION,
    EAST,
    NORTH,
    OPPOSITE,
    SIDE,
    SOUTH,
    TILES,
    WEST,
    Position,
    join_points,
)

POINT = 100
"""What a point is worth here."""
_ROW = SIDE + 2
_STEPS = {NORTH: -_ROW, EAST: 1, SOUTH: _ROW, WEST: -1}
_CELLS = [(square // SIDE + 1) * _ROW + square % SIDE + 1 for square in range(SIDE * SIDE)]
"""Each square's place on a board with a wall round it."""
_NUMBERS = {tile: number for number, tile in enumerate(TILES)}
_NONE = len(TILES)
_NEVER = -(10**6)
_CHUNK, _STREAM, _PROPOSALS = 100, 400, 20_000

Proposal = tuple[int, int, int]
"""A tile, another to put it beside, and the step from the one to the other."""
Worth = Callable[[str, str, int], int]
"""What a connection between two tiles counts for, from the points that it scores."""


class Plan:
    """`bias` is the worth of each square that the drawn tile may take."""

    def __init__(
        self, position: Position, worth: Worth, bias: Mapping[int, int], start: Mapping[str, int]
    ) -> None:
        self._drawn = drawn = _NUMBERS[position.stack[0]]
        self._board, self._fixed = [_NONE] * _ROW**2, [True] * _ROW**2
        self._at = [0] * (_NONE + 1)
        for cell, name in zip(_CELLS, position.board, strict=True):
            self._fixed[cell] = bool(name)
            if name not in ("", BLANK):
                self._put(_NUMBERS[name], cell)
        self._free = list(
            dict.fromkeys([drawn, *sorted(_NUMBERS[t] for t in position.stack if t != BLANK)])
        )
        self._place(bias, start)
        self._bias = [_NEVER] * _ROW**2
        for square, value in bias.items():
            self._bias[_CELLS[square]] = value
        self._links = [[[0] * (_NONE + 1) for _ in _STEPS] for _ in range(_NONE + 1)]
        present = {*self._board} - {_NONE}
        own: list[Proposal] = []
        same: list[Proposal] = []
        cross: list[Proposal] = []
        for tile in self._free:
            for way, other, points in _connections(tile):
                if other not in present:
                    continue
                self._links[tile][way][other] = worth(TILES[tile], TILES[other], points)
                step = list(_STEPS.values())[way]
                if other in self._free or not self._fixed[self._at[other] - step]:
                    (cross if points == CONNECTION else same).append((tile, other, step))
                    if points > CONNECTION and TILES[tile][0] == TILES[drawn][0]:
                        own.append((tile, other, step))
        # A proposal puts a tile where it would connect with another. The drawn tile's colour
        # gets half of them, since that is what this move is about.
        anywhere = [(drawn, _NONE, -_CELLS[square]) for square in bias]
        shares = ((anywhere, 8), (own, 50), (same, 36), (cross, 6))
        self._proposals = [
            each
            for kind, share in shares
            if kind
            for each in (kind * (_PROPOSALS * share // 100 // len(kind) + 1))
        ]

    @property
    def square(self) -> int:
        """Where the drawn tile is."""
        return _CELLS.index(self._at[self._drawn])

    @property
    def squares(self) -> dict[str, int]:
        """Where each coloured tile to come is."""
        return {TILES[tile]: _CELLS.index(self._at[tile]) for tile in self._free}

    @property
    def total(self) -> int:
        """The worth of all the connections still to be made."""
        doubled = sum(
            links[self._board[cell + step]] * (1 + self._fixed[cell + step])
            for tile in self._free
            for cell in [self._at[tile]]
            for links, step in zip(self._links[tile], _STEPS.values(), strict=True)
        )
        return doubled // 2

    def anneal(self, steps: int, hot: int, cold: int, stop: Callable[[], bool]) -> Counter[int]:
        """Cools the plan. Returns how often the drawn tile was on each square, once settled."""
        board, fixed, at, links = self._board, self._fixed, self._at, self._links
        drawn, bias, proposals, count = (
            self._drawn,
            self._bias,
            self._proposals,
            len(self._proposals),
        )
        seen: Counter[int] = Counter()
        chunks = steps // _CHUNK
        for done, chunk in zip(range(chunks), cycle(_stream())):
            heat = hot + (cold - hot) * done // chunks
            for pick, luck in chunk:
                tile, beside, step = proposals[pick % count]
                new, old = at[beside] - step, at[tile]
                if fixed[new] or new == old:
                    continue
                other = board[new]
                north, east, south, west = links[tile]
                board[old] = _NONE
                change = (
                    north[board[new - _ROW]] + east[board[new + 1]]
                    + south[board[new + _ROW]] + west[board[new - 1]]
                    - north[board[old - _ROW]] - east[board[old + 1]]
                    - south[board[old + _ROW]] - west[board[old - 1]]
                )  # fmt: skip
                if tile == drawn:
                    change += bias[new] - bias[old]
                if other != _NONE:
                    north, east, south, west = links[other]
                    board[new] = tile
                    change += (
                        north[board[old - _ROW]] + east[board[old + 1]]
                        + south[board[old + _ROW]] + west[board[old - 1]]
                        - north[board[new - _ROW]] - east[board[new + 1]]
                        - south[board[new + _ROW]] - west[board[new - 1]]
                    )  # fmt: skip
                    if other == drawn:
                        change += bias[old] - bias[new]
                if change * POINT >= luck * heat:
                    board[old], board[new], at[tile] = other, tile, new
                    if other != _NONE:
                        at[other] = old
                else:
                    board[old], board[new] = tile, other
            settled = 3 * done >= chunks
            seen[at[drawn]] += 1 if settled else 0
            if stop():
                break
        return Counter({_CELLS.index(cell): times for cell, times in seen.items()})

    def _put(self, tile: int, cell: int) -> None:
        self._board[cell], self._at[tile] = tile, cell

    def _place(self, bias: Mapping[int, int], start: Mapping[str, int]) -> None:
        """Each tile goes where `start` says if it can, and otherwise on a square left over."""
        empty = {square: cell for square, cell in enumerate(_CELLS) if not self._fixed[cell]}
        left_over = []
        for tile in self._free:
            square = start.get(TILES[tile])
            if square in empty and (tile != self._drawn or square in bias):
                self._put(tile, empty.pop(square))
            elif tile == self._drawn:
                square = max(bias, key=lambda each: (each not in start.values(), bias[each]))
                self._put(tile, empty.pop(square))
            else:
                left_over.append(tile)
        cells = sorted(empty.values(), key=lambda cell: cell * 61 % 149)
        for tile, cell in zip(left_over, cells, strict=False):
            self._put(tile, cell)


def plan_for_points(position: Position, start: Mapping[str, int]) -> Plan:
    """A plan in which a connection is worth what it scores, and no square is preferred."""
    anywhere = dict.fromkeys(position.open_squares, 0)
    return Plan(position, lambda a, b, points: points * POINT, anywhere, start)


@cache
def _connections(tile: int) -> list[tuple[int, int, int]]:
    """Each way that it can connect, with which tile, for how many points."""
    name = TILES[tile]
    return [
        (way, other, join_points(name, TILES[other]))
        for way, arm in enumerate(_STEPS)
        for other in range(_NONE)
        if other != tile and ARMS[name] & arm and ARMS[TILES[other]] & OPPOSITE[arm]
    ]


@cache
def _stream() -> list[list[tuple[int, int]]]:
    """For each step, which proposal to try, and how much loss to accept at a heat of one point."""
    draw = random.Random(0).random
    return [
        [(int(draw() * 2**24), round(math.log(1 - draw()) * POINT)) for _ in range(_CHUNK)]
        for _ in range(_STREAM)
    ]
