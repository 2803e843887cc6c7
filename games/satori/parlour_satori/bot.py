"""Satori's hints and par. A move depends on the position alone, and takes fixed work."""

from collections.abc import Callable

from parlour.api import Answer, Job
from parlour_satori import book
from parlour_satori.anneal import POINT, Plan
from parlour_satori.rules import (
    ARMS,
    BLANK,
    CONNECTION,
    INDEX,
    NEIGHBOURS,
    OPPOSITE,
    SIDE,
    SQUARES,
    TILES,
    Position,
)

EXPERT_STEPS, NOVICE_STEPS = 70_000, 200_000


def solve(job: Job[Position]) -> Answer:
    """A square for the drawn tile, or no move if the game is over."""
    garden = job.state
    if len(garden.stack) <= 1:
        return Answer(moves=tuple(garden.legal()[:1]))
    choose = _expert if garden.expert else _novice
    return Answer(moves=(SQUARES[choose(garden, job.stop)],))


def _novice(garden: Position, stop: Callable[[], bool]) -> int:
    """The order does not matter, so this is a search for the best whole board."""
    start, agrees = book.nearest(garden)
    anywhere = dict.fromkeys(garden.open_squares, 0)
    plans = [Plan(garden, lambda a, b, points: points * POINT, anywhere, start) for _ in range(3)]
    if not agrees or len(garden.stack) + sum(map(bool, garden.board)) < len(TILES):
        plans[1].anneal(NOVICE_STEPS, 170, 40, stop)
        plans[2].anneal(NOVICE_STEPS, 260, 60, stop)
    return max(plans, key=lambda plan: plan.total).square


def _expert(garden: Position, stop: Callable[[], bool]) -> int:
    """A planned square may be out of reach when its tile comes. So connections that are only
    planned count for less, and the tile goes where most of the good plans had it.

    The weights were fitted by the cross-entropy method, on other shuffles than the numbered deals.
    """
    if not any(garden.board):
        return INDEX["E5"]
    drawn, placed = garden.stack[0], set(garden.board)
    early = len(garden.stack) * POINT // len(TILES)

    def worth(a: str, b: str, points: int) -> int:
        certain, now = b in placed, drawn in (a, b)
        weight = (160 if now else 132) if certain else 108 if now else 127 - early * 7 // 10
        return points * weight * (10 if points > CONNECTION or (certain and now) else 6) // 10

    bias = {square: _bias(garden, square, early) for square in garden.open_squares}
    return Plan(garden, worth, bias, {}).anneal(EXPERT_STEPS, 260, 70, stop).most_common(1)[0][0]


def _bias(garden: Position, square: int, early: int) -> int:
    """What a square does for the moves to come, in hundredths of a point."""
    board, tile = garden.board, garden.stack[0]
    kin = sum(other[0] == tile[0] != BLANK for other in garden.stack[1:])
    x, y = (2 * each + 1 - SIDE for each in divmod(square, SIDE))
    value = -(x * x + y * y) * early // 60
    for arm, near in NEIGHBOURS[square]:
        other = board[near]
        if not other:
            if near not in garden.open_squares:
                value += 40 + early // 2 + 120 * (tile == BLANK)
            if ARMS[tile] & arm:
                walls = [
                    board[far]
                    for way, far in NEIGHBOURS[near]
                    if board[far] and not _offers(board[far], way, tile)
                ]
                value += kin * (22 - 5 * (len(walls) + 4 - len(NEIGHBOURS[near])))
        elif other[0] != tile[0]:
            value -= early * (95 + 230 * bool(ARMS[other] & OPPOSITE[arm])) // POINT
        elif tile != BLANK:
            value -= early // 3
    return value


def _offers(other: str, way: int, tile: str) -> bool:
    """`other` points an arm of `tile`'s colour back along `way`."""
    return other[0] == tile[0] and bool(ARMS[other] & OPPOSITE[way])
