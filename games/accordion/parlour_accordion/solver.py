"""The Accordion solver.

It takes the cards in from one end, one at a time. After each it finds every row that merges can
make of those so far, and keeps the most promising. A sweep that dropped no row that could win
is a proof. Otherwise the next sweep keeps more, and judges them another way.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from parlour.api import Answer, Job
from parlour_accordion import heuristics
from parlour_accordion.heuristics import Judge
from parlour_accordion.rules import Line
from parlour_accordion.search_space import Row, SearchSpace

WIDTHS = (50, 200, 1000, 5000, 16_000, 50_000, 140_000)
"""How many rows each sweep keeps. The last fits in the memory that a solver is given."""
_SPREAD = 6
"""A sweep looks at no more than this many times its width of rows for each card."""
_SHORT = 30
"""Up to this many cards, so many rows are provably lost that it pays to look for them."""
_TINY = 20
"""Up to this many, the widest sweep nearly always sees every line, so the middle ones are waste."""

Trail = tuple[Row, int, Any]
"""A row, how many cards were still to be taken in, and the trail that led to it."""


def solve(job: Job[Line], widths: Sequence[int] = WIDTHS) -> Answer:
    puzzle = SearchSpace(job.state)
    floor, best = puzzle.floor, [puzzle.row]
    proved = floor > 1
    for width, judge, mirrored in _plans(puzzle, proved, widths):
        if len(best[-1]) <= floor or (proved and job.verdict_only):
            break
        prune = not proved and len(puzzle.row) <= _SHORT
        path, whole, pruned = _sweep(puzzle, width, judge, mirrored, prune, job.stop)
        best = max(best, path, key=len)
        if whole:
            proved, floor = True, max(floor, 2)
        if (whole and not pruned) or job.stop():
            break
    moves = puzzle.moves(best)
    if len(best[-1]) == 1:
        return Answer(moves=moves, verdict="winnable")
    return Answer(moves=moves, verdict="unwinnable" if proved else "unknown")


def _plans(
    puzzle: SearchSpace, lost: bool, widths: Sequence[int]
) -> Iterator[tuple[int, Judge, bool]]:
    """Each sweep to try. It starts from the end that piles move away from, or from each in turn."""
    sides = {sign > 0: [o * sign for o in puzzle.offsets if o * sign > 0] for sign in (-1, 1)}
    ends = sorted(filter(sides.get, sides), key=lambda e: (1 not in sides[e], -len(sides[e])))
    rules = puzzle.line.rules
    familiar = {1, 2} <= {*sides[ends[0]]} and not (rules.near or rules.colour)
    if len(puzzle.row) <= _TINY:
        widths = [*widths[:3], *widths[3:][-1:]]
    for width in widths:
        if lost:
            panel = [heuristics.fitted, heuristics.shortest]
        elif familiar and width > WIDTHS[0]:
            panel = [heuristics.learned]
        else:
            panel = [heuristics.fitted, *[heuristics.sweepers] * (width > 5000)]
        yield from ((width, judge, mirrored) for judge in panel for mirrored in ends)


def _sweep(
    puzzle: SearchSpace,
    width: int,
    judge: Judge,
    mirrored: bool,
    prune: bool,
    stop: Callable[[], bool],
) -> tuple[list[Row], bool, bool]:
    """The rows of the best line found; whether every line that could win was seen; and whether
    some that could not were left out, as `prune` allows.
    """
    way = -1 if mirrored else 1
    start, match = puzzle.row[::way], puzzle.match
    # Merges that do not overlap can be made in either order, so the right-hand one goes first:
    # after a merge that reaches place n, only those that start left of n need to be tried.
    after_reach = [
        sorted((low + abs(o), low, o * way < 0) for low in range(reach) for o in puzzle.offsets)
        for reach in range(len(start) + 1)
    ]
    kept: dict[Row, Trail | None] = {b"": None}
    whole, pruned, left = True, False, len(start)
    while left and not stop():
        rows = list(kept)
        if prune and len(rows) > width:
            rows, pruned = puzzle.hopeful(start[:left], rows) or rows[:1], True
        if len(rows) > width:
            rows, whole = judge(puzzle, start[:left], rows)[:width], False
        left -= 1
        card = start[left : left + 1]
        kept = {card + row: kept[row] for row in rows}
        reached = dict.fromkeys(kept, 1)
        todo = list(kept)
        for count, row in enumerate(todo, 1):
            if not count % 64 and (len(todo) > _SPREAD * width + 200 or stop()):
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
                        kept[made] = (made, left, kept[row])
                        todo.append(made)
    path, trail = [], kept[min(kept, key=len)]
    while trail:
        row, waiting, trail = trail
        path.append((start[:waiting] + row)[::way])
    return [puzzle.row, *reversed(path)], whole and not left, pruned
