"""Measures every Accordion variation, and writes the table that Change Rules shows.

The solver gets a fixed amount of work on each deal, not a time, so any machine agrees.
"""

import csv
import statistics
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, combinations, count, product

from parlour.api import Job, Settings
from parlour_accordion import difficulty, rules, solver

DEALS = range(100_001, 100_001 + difficulty.DEALS)
WORK, WORK_IF_LOST = 3000, 500
"""How many times the solver may ask whether to stop. It asks every 64 rows."""


def variations() -> list[Settings]:
    sides = list(chain.from_iterable(combinations((1, 2, 3), n) for n in range(4)))
    return [
        {"left": left, "right": right, "rank": rank, "suit": suit}
        for left, right, rank, suit in product(sides, sides, ("same", "near"), ("same", "colour"))
        if left or right
    ]


def measure(settings: Settings) -> tuple[str, int, str, str]:
    work = WORK if rules.Rules.of(settings).reach_one else WORK_IF_LOST
    solved, plain = [], []
    for number in DEALS:
        opening = line = rules.start(rules.deal(number, settings), settings)
        asked = count()
        for move in solver.solve(Job(state=line, stop=lambda: next(asked) > work)).moves:  # noqa: B023
            line = line.play(move)
        solved.append(line.score())
        while opening.legal():
            opening = opening.play(opening.legal()[0])
        plain.append(opening.score())
    means = (f"{statistics.fmean(scores):.1f}" for scores in (solved, plain))
    return difficulty.key(settings), solved.count(1), next(means), next(means)


def main() -> None:
    with ProcessPoolExecutor() as pool:
        rows = list(pool.map(measure, variations()))
    with difficulty.TABLE.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(
            [("rules", "won", "solver", "plain"), *rows]
        )


if __name__ == "__main__":
    main()
