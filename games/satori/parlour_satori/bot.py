"""Satori's hints, par and analysis. A move depends on the position alone, and takes fixed work."""

from collections.abc import Callable, Sequence

from parlour.api import Answer, Job
from parlour_satori import book, endgame
from parlour_satori.anneal import POINT, Plan, plan_for_points
from parlour_satori.outlook import Outlook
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
    position = job.state
    if not position.stack:
        return Answer()
    if job.weigh:
        return _weigh(position, job.weigh, job.stop)
    if not position.expert and endgame.in_reach(position):
        return Answer(moves=endgame.finish(position)[1][:1])
    if len(position.stack) == 1:
        return Answer(moves=tuple(position.legal()[:1]))
    choose = _expert if position.expert else _novice
    return Answer(moves=(SQUARES[choose(position, job.stop)],))


def _weigh(position: Position, moves: Sequence[str], stop: Callable[[], bool]) -> Answer:
    """The score to expect after each of `moves`, and after the best move found."""
    exact = endgame.in_reach(position)
    expected: dict[str, float]
    if exact:
        score, line = endgame.finish(position)
        expected = {line[0]: score}
        for move in moves:
            expected[move] = endgame.finish(position.play(move))[0]
    else:
        outlook = Outlook(position, stop)
        if position.expert:
            own = [_expert(position, stop)]
        elif book.on_course(position):
            own = [_novice(position, stop)]
        else:
            own = outlook.suggestions()
        squares = dict.fromkeys([*own, *(INDEX[move] for move in moves)])
        expected = {SQUARES[square]: outlook.after(square) for square in squares}
    best = max(expected, key=expected.__getitem__)
    wanted = {move: expected[move] for move in (best, *moves)}
    return Answer(moves=(best,), expected=wanted, exact=exact)


def _novice(position: Position, stop: Callable[[], bool]) -> int:
    """The order does not matter, so this is a search for the best whole board."""
    start, agrees = book.nearest(position)
    plans = [plan_for_points(position, start) for _ in range(3)]
    if not agrees or len(position.stack) + sum(map(bool, position.board)) < len(TILES):
        plans[1].anneal(NOVICE_STEPS, 170, 40, stop)
        plans[2].anneal(NOVICE_STEPS, 260, 60, stop)
    return max(plans, key=lambda plan: plan.total).square


def _expert(position: Position, stop: Callable[[], bool]) -> int:
    """A planned square may be out of reach when its tile comes. So connections that are only
    planned count for less, and the tile goes where most of the good plans had it.

    The weights were fitted by the cross-entropy method, on other shuffles than the numbered deals.
    """
    if not any(position.board):
        return INDEX["E5"]
    drawn, placed = position.stack[0], set(position.board)
    early = len(position.stack) * POINT // len(TILES)

    def worth(a: str, b: str, points: int) -> int:
        certain, now = b in placed, drawn in (a, b)
        if certain:
            weight = 160 if now else 132
        elif now:
            weight = 108
        else:
            weight = 127 - early * 7 // 10
        return points * weight * (10 if points > CONNECTION or (certain and now) else 6) // 10

    bias = {square: _bias(position, square, early) for square in position.open_squares}
    return Plan(position, worth, bias, {}).anneal(EXPERT_STEPS, 260, 70, stop).most_common(1)[0][0]


def _bias(position: Position, square: int, early: int) -> int:
    """What a square does for the moves to come, in hundredths of a point."""
    board, tile = position.board, position.stack[0]
    kin = sum(other[0] == tile[0] != BLANK for other in position.stack[1:])
    x, y = (2 * each + 1 - SIDE for each in divmod(square, SIDE))
    value = -(x * x + y * y) * early // 60
    for arm, near in NEIGHBOURS[square]:
        other = board[near]
        if not other:
            if near not in position.open_squares:
                value += (160 if tile == BLANK else 40) + early // 2
            if ARMS[tile] & arm:
                walls = [
                    board[far]
                    for way, far in NEIGHBOURS[near]
                    if board[far] and not _offers(board[far], way, tile)
                ]
                value += kin * (22 - 5 * (len(walls) + 4 - len(NEIGHBOURS[near])))
        elif other[0] != tile[0]:
            points_here = ARMS[other] & OPPOSITE[arm]
            value -= early * (325 if points_here else 95) // POINT
        elif tile != BLANK:
            value -= early // 3
    return value


def _offers(other: str, way: int, tile: str) -> bool:
    """`other` points an arm of `tile`'s colour back along `way`."""
    return other[0] == tile[0] and bool(ARMS[other] & OPPOSITE[way])
