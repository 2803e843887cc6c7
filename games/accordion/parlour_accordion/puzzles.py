"""Accordion's puzzles, under the standard rules. `scripts/accordion_puzzles.py` proves them.

A line of `puzzles.txt` has a level, the cards, the number of deals that turn them all up, and a
win. Each merge of the win is the place of the pile that moves, from 0, and `<` for each place that
it goes left.
"""

import re
from functools import cache
from pathlib import Path

from parlour.api import Level, Puzzle

DATA = Path(__file__).with_name("puzzles.txt")
IDEAS = {
    "Which comes first": "One merge can spoil another. Look for the order that keeps both.",
    "The jump": "A card may jump over its neighbour, and here the jump beats the easy step.",
    "Keep a merge in hand": "No merge is forced. One that you will need must wait for its time.",
    "The lonely card": "One card has a single partner. Find it, and do not cover that partner.",
    "Upper left first": "The first card can never move, so clear it while you have the chance.",
    "Walk the pair": "Two cards of a rank could merge now. Walk them both to the left first.",
    "The sweepers": "One rank must sweep up the rest. Find it, and keep it uncovered.",
    "The bridge": "One pair alone links a suit to the others. Keep it until a side is clear.",
    "The short suit": "A short suit has one way out. Keep that card on top as you gather the suit.",
    "The long walk": "The first card's only partner is far away. Bring it all the way, uncovered.",
}


@cache
def levels() -> list[Level]:
    found: dict[int, list[Puzzle]] = {}
    for row in DATA.read_text(encoding="utf-8").splitlines():
        level, cards, deals, win = row.split()
        found.setdefault(int(level), []).append(_puzzle(cards, int(deals), win))
    return [
        Level(title=title, idea=idea, puzzles=found[level])
        for level, (title, idea) in enumerate(IDEAS.items(), 1)
    ]


def _puzzle(packed: str, deals: int, win: str) -> Puzzle:
    cards = [packed[at : at + 2] for at in range(0, len(packed), 2)]
    tops, solution = list(cards), []
    for place, arrows in re.findall(r"(\d+)(<+)", win):
        source = int(place)
        target = source - len(arrows)
        solution.append(f"{tops[source]}>{tops[target]}")
        tops[target] = tops.pop(source)
    return Puzzle(
        layout=" ".join(cards),
        moves=("deal",) * deals,
        goal=1,
        solution=tuple(solution),
    )
