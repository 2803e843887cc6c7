"""The Accordion solver.

It takes the cards in from one end, one at a time. After each it finds every row that merges can
make of those so far, and keeps the most promising. A sweep that never had to drop a row has seen
every line, and is a proof. Otherwise the next sweep keeps more, and judges them another way.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import cycle
from typing import Any

from parlour.api import Answer, Job
from parlour_accordion import judges
from parlour_accordion.judges import Judge
from parlour_accordion.puzzle import Puzzle, Row
from parlour_accordion.rules import Line

FIRST_WIDTH, GROWTH, MAX_WIDTH = 50, 2.4, 150_000
_SPREAD = 6
"""A sweep looks at no more than this many times its width of rows for each card."""

Trail = tuple[Row, int, Any]
"""A row, how many cards were still to be taken in, and the trail that led to it."""


def solve(job: Job[Line]) -> Answer:
    puzzle = Puzzle(job.state)
    floor, best, width = puzzle.floor, [puzzle.row], float(FIRST_WIDTH)
    proved = floor > 1
    for judge, mirrored in cycle(_plans(puzzle)):
        if len(best[-1]) <= floor or (proved and job.verdict_only) or width > MAX_WIDTH:
            break
        path, whole = _sweep(puzzle, int(width), judge, mirrored, job.stop)
        best = max(best, path, key=len)
        proved = proved or whole
        if whole or job.stop():
            break
        width *= GROWTH
    moves = puzzle.moves(best)
    if len(best[-1]) == 1:
        return Answer(moves=moves, verdict="winnable")
    return Answer(moves=moves, verdict="unwinnable" if proved else "unknown")


def _plans(puzzle: Puzzle) -> list[tuple[Callable[[Puzzle, Row], Judge], bool]]:
    """Each judge, with the end to start from: that which the piles move away from."""
    left, right = ([o * sign for o in puzzle.offsets if o * sign > 0] for sign in (-1, 1))
    ends = sorted(
        (mirrored for mirrored, side in ((False, left), (True, right)) if side),
        key=lambda mirrored: (1 not in (side := right if mirrored else left), -len(side)),
    )
    order = (
        [judges.shortest, judges.fitted]
        if puzzle.floor > 1
        else [judges.fitted, judges.fitted, judges.sweepers]
    )
    return [(judge, mirrored) for judge in order for mirrored in ends]


def _sweep(
    puzzle: Puzzle,
    width: int,
    judging: Callable[[Puzzle, Row], Judge],
    mirrored: bool,
    stop: Callable[[], bool],
) -> tuple[list[Row], bool]:
    """The rows of the best line found, and whether every line was seen."""
    way = -1 if mirrored else 1
    start, match = puzzle.row[::way], puzzle.match
    # Merges that do not overlap can be made in either order, so the right-hand one goes first:
    # after a merge that reaches place n, only those that start left of n need to be tried.
    after_reach = [
        sorted((low + abs(o), low, o * way < 0) for low in range(reach) for o in puzzle.offsets)
        for reach in range(len(start) + 1)
    ]
    kept: dict[Row, Trail | None] = {b"": None}
    whole, left = True, len(start)
    while left and not stop():
        rows = list(kept)
        if len(rows) > width:
            rows, whole = sorted(rows, key=judging(puzzle, start[:left]))[:width], False
        left -= 1
        card = start[left : left + 1]
        kept = {card + row: kept[row] for row in rows}
        reached = dict.fromkeys(kept, 1)
        todo = list(kept)
        for count, row in enumerate(todo, 1):
            if not count % 1024 and stop():
                whole = False
                break
            if len(todo) > _SPREAD * width + 200:
                whole = False
                break
            size = len(row)
            for high, low, leftward in after_reach[reached[row]]:
                if high >= size:
                    break
                if match[row[low]][row[high]]:
                    mover = row[high : high + 1] if leftward else row[low : low + 1]
                    between = row[low + 1 : high]
                    made = (
                        row[:low]
                        + (mover + between if leftward else between + mover)
                        + row[high + 1 :]
                    )
                    if reached.get(made, 0) < high:
                        reached[made] = high
                        kept.setdefault(made, (made, left, kept[row]))
                        todo.append(made)
    path, trail = [], kept[min(kept, key=len)]
    while trail:
        row, waiting, trail = trail
        path.append((start[:waiting] + row)[::way])
    return [puzzle.row, *reversed(path)], whole and not left
