"""Satori's puzzles, in novice mode. `scripts/satori_puzzles.py` proves each goal the best.

A line of `puzzles.txt` has a level, the goal, the number of tiles left, and then every tile in
drawing order with its square in a best finish.
"""

import re
from functools import cache
from pathlib import Path

from parlour.api import Level, Puzzle

DATA = Path(__file__).with_name("puzzles.txt")
IDEAS = {
    "Like with like": "A join scores 7 within a colour, and only 2 between colours.",
    "Close the loop": "The tile that closes a loop joins twice. Find the gap that it fits.",
    "Leave the gap": "The richest square is worth more to the other tile. Leave it free.",
    "Lay a path": "The last tiles can join each other. Place the first with the second in mind.",
    "Mind the neighbours": "The richest square is one that another colour needs.",
    "Nothing now": "Sometimes the best square scores nothing until the other tiles arrive.",
    "Build a loop": "The tiles to come can make a loop together. See it before you start.",
    "Pass up a double": "Two joins at once are tempting, but here they cost more than they give.",
    "Two gardens": "Two colours are unfinished. Plan both before you place either.",
    "The whole picture": "Six tiles are left, and the first has only one right square.",
}


@cache
def levels() -> list[Level]:
    found: dict[int, list[Puzzle]] = {}
    for row in DATA.read_text(encoding="utf-8").splitlines():
        level, goal, left, packed = row.split()
        tiles, squares = zip(*re.findall(r"(\D+)([A-J]\d+)", packed), strict=True)
        placed = len(tiles) - int(left)
        found.setdefault(int(level), []).append(
            Puzzle(
                layout=" ".join(tiles),
                moves=squares[:placed],
                goal=int(goal),
                solution=squares[placed:],
            )
        )
    return [
        Level(title=title, idea=idea, puzzles=found[level])
        for level, (title, idea) in enumerate(IDEAS.items(), 1)
    ]
