"""Measures every Accordion variation, and writes the table that Change Rules shows.

The solver gets a fixed amount of work on each deal, not a time, so any machine agrees.
"""

import csv
import statistics
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, combinations, count, product

from parlour.api import Job, Settings
from parlour_accordion import difficulty, heuristics, rules, solver
from parlour_accordion.effort import Effort
from parlour_accordion.search_space import SearchSpace
from parlour_accordion.sweep import Sweep

DEALS = range(100_001, 100_001 + difficulty.DEALS)
WORK, WORK_IF_LOST = 500, 100
"""How many times the solver may ask whether to stop. It asks about once a millisecond."""
SHALLOW = 5
"""About as many lines as a player can keep in mind."""


def variations() -> list[Settings]:
    sides = list(chain.from_iterable(combinations((1, 2, 3), n) for n in range(4)))
    return [
        {"left": left, "right": right, "rank": rank, "suit": suit}
        for left, right, rank, suit in product(sides, sides, ("same", "near"), ("same", "colour"))
        if left or right
    ]


def solved(line: rules.Line, work: int) -> int:
    asked = count()
    answer = solver.solve(Job(state=line, stop=lambda: next(asked) > work))
    return line.score() - sum(">" in move for move in answer.moves)


def looked_ahead(line: rules.Line) -> int:
    """The piles left by the best of the narrow sweeps, one from each end that piles leave."""
    merges = 0
    for mirrored in {offset > 0 for offset in line.rules.offsets}:
        sweep = Sweep(SearchSpace(line, mirrored), Effort(lambda: False))
        sweep.finish(heuristics.fitted, SHALLOW, prune=False)
        merges = max(merges, len(sweep.line()))
    return line.score() - merges


def measure(settings: Settings) -> tuple[str, int, str, int]:
    work = WORK if rules.Rules.of(settings).reach_one else WORK_IF_LOST
    lines = [rules.start(rules.deal(number, settings), settings) for number in DEALS]
    deep, shallow = [solved(line, work) for line in lines], list(map(looked_ahead, lines))
    return (
        difficulty.key(settings),
        deep.count(1),
        f"{statistics.fmean(deep):.1f}",
        shallow.count(1),
    )


def main() -> None:
    with ProcessPoolExecutor() as pool:
        rows = list(pool.map(measure, variations()))
    with difficulty.TABLE.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(
            [("rules", "won", "piles", "shallow"), *rows]
        )


if __name__ == "__main__":
    main()
