"""Makes Accordion's puzzles, and proves each: `python -m scripts.accordion_puzzles [--check]`.

A line is built backwards from one pile, so that it comes with a win. It is kept if it
needs its level's idea, and random merges win it as often as the level allows. Released puzzles
never change: this keeps those that the file has, and adds to a level that is short.
"""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import fmean

import click
import numpy as np

from parlour.cards import RANKS, SUITS
from parlour_accordion import puzzles, rules
from scripts import accordion_ideas as ideas
from scripts.accordion_ideas import Merge, Row
from scripts.puzzle_files import PER_LEVEL, command

REPEATS = 15
HABIT_LEVELS = 3
"""Above these, no puzzle is won by always taking the leftmost merge, or the rightmost."""
SHORTEST = 18
"""So many of level 1 have a card fewer. Six cards do not make fifty different puzzles."""
EXACT_CARDS, TRIALS = 15, 5000
"""A longer line's chance is measured by playing it that many times."""
SWEEP = 0.85
"""The share of merges that the sweepers make, in a line that has some."""
STANDARD = {"left": (1, 2), "right": (), "rank": "same", "suit": "same"}


@dataclass(frozen=True)
class Recipe:
    cards: int
    needs_idea: Callable[[Row], bool]
    least: float
    most: float
    """Bounds on the chance that random merges win."""
    apart: int = 0
    """The size of a suit that only one pair links to the others."""
    sweepers: int = 1
    """The win ends with this many cards of one rank."""
    tries: int = 1
    """Of this many ways to add a card, it takes the one that leaves the fewest merges."""


RECIPES = (
    Recipe(7, ideas.order, 0.21, 0.55, tries=3),
    Recipe(7, ideas.jump, 0.1, 0.21, tries=3),
    Recipe(8, ideas.in_hand, 0.04, 0.11, tries=4),
    Recipe(9, ideas.lonely, 0.03, 0.055, tries=2),
    Recipe(10, ideas.upper_left, 0.014, 0.035, tries=4),
    Recipe(11, ideas.walk_pair, 0.005, 0.02, sweepers=2, tries=6),
    Recipe(14, ideas.sweepers, 0.0015, 0.008, sweepers=3, tries=6),
    Recipe(18, ideas.bridge, 0.0008, 0.003, apart=6),
    Recipe(24, ideas.short_suit, 0.0002, 0.001, apart=3),
    Recipe(30, ideas.long_walk, 0, 0.0002, apart=1),
)


def build(recipe: Recipe, draw: random.Random) -> tuple[Row, list[Merge]] | None:
    """A line and its win, made by taking merges back. None if the cards run out."""
    ranks, suits = draw.sample(RANKS, len(RANKS)), draw.sample(SUITS, len(SUITS))
    row = tuple(ranks[0] + suit for suit in suits[: 2 if recipe.apart else recipe.sweepers])
    win = [(1, 0)] * (len(row) - 1)
    if recipe.apart:
        pack = [rank + suits[0] for rank in ranks[1 : recipe.apart]]
        pack += [rank + suit for rank in ranks[recipe.apart :] for suit in suits[1:]]
    else:
        pack = [rank + suit for rank in ranks for suit in suits if rank + suit not in row]
    while len(row) < recipe.cards:
        places = list(range(len(row)))
        if recipe.sweepers > 1 and draw.random() < SWEEP:
            places = [place for place in places if row[place][0] == ranks[0]]
        ways = [_take_back(row, pack, places, draw) for _ in range(recipe.tries + 3)]
        possible = [way for way in ways if way][: recipe.tries]
        if not possible:
            return None
        row, merge = min(possible, key=lambda way: len(ideas.merges(way[0])))
        pack.remove(row[merge[1]])
        win.insert(0, merge)
    return row, win


def _take_back(
    row: Row, pack: list[str], places: list[int], draw: random.Random
) -> tuple[Row, Merge] | None:
    """Lifts a card to the right, and uncovers one from `pack`."""
    target = draw.choice(places)
    source, top = min(target + draw.choice((1, 2)), len(row)), row[target]
    below = [card for card in pack if ideas.match(card, top)]
    if not below:
        return None
    (card,) = draw.choices(below, [3 if card[0] == top[0] else 1 for card in below])
    return (*row[:target], card, *row[target + 1 : source], top, *row[source:]), (source, target)


def chance(row: Row, seed: int = 0) -> float:
    """How often choosing among the merges at random wins."""
    if len(row) <= EXACT_CARDS:
        return ideas.chance(row)
    return sampled_chance(row, seed)


def sampled_chance(row: Row, seed: int) -> float:
    draw = np.random.default_rng(seed)
    # A card is a bit for its rank and a bit for its suit, so two match if they share a bit.
    bits = [1 << RANKS.index(card[0]) | 1 << 13 + SUITS.index(card[1]) for card in row]
    games = np.tile(np.array(bits, np.int32), (TRIALS, 1))
    for size in range(len(row), 1, -1):
        open_ = np.hstack([games[:, 1:] & games[:, :-1], games[:, 2:] & games[:, :-2]]) > 0
        alive = open_.any(axis=1)
        games, open_ = games[alive], open_[alive]
        pick = (open_ * (1 + draw.random(open_.shape, np.float32))).argmax(axis=1)
        jumps = pick >= size - 1
        target = np.where(jumps, pick - (size - 1), pick)
        source, each = target + 1 + jumps, np.arange(len(games))
        games[each, target] = games[each, source]
        games = games[np.arange(size) != source[:, None]].reshape(-1, size - 1)
    return len(games) / TRIALS


def make(level: int, rows: list[str]) -> None:
    """Fills `rows`, the level's lines of the file."""
    recipe, draw = RECIPES[level - 1], random.Random(f"{level} {len(rows)}")
    patterns = Counter(_pattern(row.split()[1]) for row in rows)
    while len(rows) < PER_LEVEL:
        shorter = level == 1 and len(rows) < SHORTEST
        built = build(replace(recipe, cards=recipe.cards - 1) if shorter else recipe, draw)
        if built is None:
            continue
        row, win = built
        packed = "".join(row)
        if level > HABIT_LEVELS and ideas.habit_wins(row):
            continue
        if not recipe.needs_idea(row) or not recipe.least <= chance(row) <= recipe.most:
            continue
        # Short lines have few patterns, so one that keeps turning up is used again in other cards.
        patterns[_pattern(packed)] += 1
        if patterns[_pattern(packed)] % REPEATS == 1:
            deals = len(rules.start(" ".join(row), STANDARD).stock)
            merges = "".join(f"{source}{'<' * (source - target)}" for source, target in win)
            rows.append(f"{level} {packed} {deals} {merges}")


def _pattern(packed: str) -> tuple[int, ...]:
    """The same for two lines that differ only in the names of their ranks and suits."""
    return tuple(packed.index(letter) for letter in packed)


def check() -> None:
    for level, recipe in zip(puzzles.levels(), RECIPES, strict=True):
        chances = []
        for number, puzzle in enumerate(level.puzzles, 1):
            row, line = tuple(puzzle.layout.split()), rules.start(puzzle.layout, STANDARD)
            for move in (*puzzle.moves, *puzzle.solution):
                line = line.play(move)
            if line.status() != "won" or not recipe.needs_idea(row):
                raise click.ClickException(f"{level.title}, number {number}, is not proved.")
            chances.append(chance(row, seed=1))
        click.echo(
            f"{level.title:22}{recipe.cards:3} cards; random merges win {fmean(chances):.3%} "
            f"({min(chances):.2%} to {max(chances):.2%})"
        )


if __name__ == "__main__":
    command(__doc__, puzzles.DATA, make, check)()
