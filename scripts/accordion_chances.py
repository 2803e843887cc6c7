"""Measures how often a position that the solver leaves open can be won, and writes the table.

Each position is from its own casual game under standard rules, with 24 to 52 cards left. It is open
if a search of so many asks does not decide it, and won or lost if one 30 times as long does. The
solver reads no clock, so one long search tells what each shorter one would have found.
"""

import csv
import random
from itertools import count

import click

from parlour.api import Job, Settings
from parlour_accordion import chances, rules, solver

STANDARD: Settings = {"left": (1, 2), "right": (), "rank": "same", "suit": "same"}
FIRST_DEAL, LONGER = 200_001, 30
SAMPLES = ((50, 250), (100, 250), (400, 100), (2000, 100))
"""The asks of a search, each about a millisecond, and how many positions to try it on."""


def casual_position(number: int) -> rules.Line:
    """A casual player deals until there are three merges, and takes one at random."""
    draw = random.Random(number)
    line, size = rules.start(rules.deal(number, STANDARD), STANDARD), draw.randint(24, 52)
    while line.score() > size and line.status() == "playing":
        if len(line.merges) < 3 and line.stock:
            line = line.play("deal")
        else:
            line = line.play(draw.choice([move for move in line.legal() if ">" in move]))
    return line


def search(line: rules.Line, most: int) -> tuple[str, int]:
    """The verdict, and how many asks it took."""
    asked = count()
    answer = solver.solve(Job(state=line, stop=lambda: next(asked) >= most, verdict_only=True))
    return answer.verdict, next(asked)


@click.command(help=__doc__)
@click.option("--sample", "samples", type=(int, int), multiple=True, default=SAMPLES)
def main(samples: tuple[tuple[int, int], ...]) -> None:
    found = []
    for index in range(max(size for _, size in samples)):
        most = LONGER * max(asks for asks, size in samples if index < size)
        found.append(search(casual_position(FIRST_DEAL + index), most))
        click.echo(f"{FIRST_DEAL + index}: {found[-1][0]} after {found[-1][1]} asks", err=True)
    rows: list[tuple[object, ...]] = [("asks", "positions", "open", "won", "lost")]
    for asks, size in samples:
        left_open = [(verdict, took) for verdict, took in found[:size] if took > asks]
        later = [verdict for verdict, took in left_open if took <= LONGER * asks]
        if left_open:
            rows.append(
                (asks, size, len(left_open), later.count("winnable"), later.count("unwinnable"))
            )
    with chances.TABLE.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


if __name__ == "__main__":
    main()
