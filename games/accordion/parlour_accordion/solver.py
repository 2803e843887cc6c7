"""The Accordion solver.

A sweep takes the cards in from one end, and after each keeps only the most promising rows. Each
sweep keeps more than the last, or judges them another way. Between sweeps, a search that keeps
every row goes on for as long as it looks likely to end: that one can prove a loss.

Nothing here reads a clock. The same job, stopped at the same ask, has the same answer everywhere.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from parlour.api import Answer, Job
from parlour_accordion import chances, heuristics
from parlour_accordion.effort import Effort, Stopped
from parlour_accordion.heuristics import Judge
from parlour_accordion.proof import Proof
from parlour_accordion.rules import Line, Rules
from parlour_accordion.search_space import Merge, SearchSpace
from parlour_accordion.sweep import Sweep

WIDTHS = (200, 350, 2000, 10_000, 40_000, 140_000)
"""How many rows each sweep keeps. The last fits in the memory that a solver is given."""
_SLACK = 300
"""A sweep is judged only when it has this many rows too many."""


def solve(job: Job[Line]) -> Answer:
    search = _Search(job)
    with suppress(Stopped, MemoryError):
        search.run()
    moves = search.space.moves(search.best)
    if search.piles == 1:
        return Answer(moves=moves, verdict="winnable", exact=True)
    if search.floor > 1:
        return Answer(moves=moves, verdict="unwinnable", exact=search.piles == search.floor)
    return Answer(moves=moves, chance=chances.after(search.effort.asks, job.state.rules))


class _Search:
    def __init__(self, job: Job[Line]) -> None:
        self._job = job
        self.effort = Effort(job.stop)
        self._ends = [SearchSpace(job.state, each) for each in _mirrorings(job.state.rules)]
        self.space = self._ends[0]
        """The one that `best` belongs to."""
        self.best: list[Merge] = []
        self.floor = self.space.floor
        """No line leaves fewer piles."""
        self._proof = Proof(self.space, self.effort)

    @property
    def piles(self) -> int:
        return len(self.space.row) - len(self.best)

    @property
    def _done(self) -> bool:
        return self.piles <= self.floor or (self.floor > 1 and self._job.verdict_only)

    def run(self) -> None:
        for width in WIDTHS:
            for judge, space in self._plans(width):
                if self._done:
                    return
                self._sweep(space, judge, width)
            if self.floor == 1 and not self._done:
                self._prove(asks=20 + width // 4, rows=400 * width)

    def _plans(self, width: int) -> Iterator[tuple[Judge, SearchSpace]]:
        rules = self._job.state.rules
        familiar = {-1, -2} <= {*self._ends[0].offsets} and not (rules.near or rules.colour)
        if self.floor > 1:
            panel = [heuristics.fitted, heuristics.shortest]
        elif familiar and width == WIDTHS[1]:
            panel = [heuristics.learned]
        elif familiar and width > WIDTHS[1]:
            panel = [heuristics.learned, heuristics.fitted]
        elif width > 5000:
            panel = [heuristics.fitted, heuristics.sweepers]
        else:
            panel = [heuristics.fitted]
        return ((judge, space) for judge in panel for space in self._ends)

    def _sweep(self, space: SearchSpace, judge: Judge, width: int) -> None:
        # Once a line leaves two piles, only a win is better.
        prune = self.floor == 1 and self.piles == 2
        sweep = Sweep(space, self.effort)
        sweep.finish(judge, width, prune, _SLACK)
        self._offer(space, sweep.line())
        if sweep.whole:
            self.floor = self.piles

    def _prove(self, asks: int, rows: int) -> None:
        self._proof.advance(asks, rows)
        self._offer(self._ends[0], self._proof.line)
        if self._proof.complete and self.piles > 1:
            self.floor = 2

    def _offer(self, space: SearchSpace, line: list[Merge]) -> None:
        if len(line) > len(self.best):
            self.space, self.best = space, line


def _mirrorings(rules: Rules) -> list[bool]:
    """A sweep starts from the end that piles move away from, or from each end in turn."""
    left = [-offset for offset in rules.offsets if offset < 0]
    right = [offset for offset in rules.offsets if offset > 0]
    if not (left and right):
        return [not left]
    if (1 in right, len(right)) > (1 in left, len(left)):
        return [True, False]
    return [False, True]
