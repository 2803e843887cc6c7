"""Measures every Accordion variation, and writes the table that Change Rules shows.

The solver gets a fixed amount of work on each deal, not a time, so any machine agrees.
"""

import csv
import statistics
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, combinations, count, product

from parlour.api import Job, Settings
from parlour_accordion import difficulty, rules, solver

DEALS = range(100_001, 100_001 + difficulty.DEALS)
WORK, WORK_IF_LOST = 3000, 500
"""How many times the solver may ask whether to stop. It asks every 64 rows."""
SHALLOW = (5,)
"""About as many lines as a player can keep in mind."""


def variations() -> list[Settings]:
    sides = list(chain.from_iterable(combinations((1, 2, 3), n) for n in range(4)))
    return [
        {"left": left, "right": right, "rank": rank, "suit": suit}
        for left, right, rank, suit in product(sides, sides, ("same", "near"), ("same", "colour"))
        if left or right
    ]


def piles_left(settings: Settings, widths: Sequence[int], work: int) -> list[int]:
    scores = []
    for number in DEALS:
        line, asked = rules.start(rules.deal(number, settings), settings), count()
        answer = solver.solve(Job(state=line, stop=lambda: next(asked) > work), widths)  # noqa: B023
        scores.append(line.score() - sum(">" in move for move in answer.moves))
    return scores


def measure(settings: Settings) -> tuple[str, int, str, int]:
    work = WORK if rules.Rules.of(settings).reach_one else WORK_IF_LOST
    deep, shallow = (piles_left(settings, each, work) for each in (solver.WIDTHS, SHALLOW))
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
