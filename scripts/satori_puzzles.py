"""Makes Satori's puzzles, and proves each: `python -m scripts.satori_puzzles [--check]`.

Some tiles are lifted from a good board, and the best way to put them back is found by a complete
search, in which their order plays no part. A puzzle is kept if it needs its level's idea. Released
puzzles never change: this keeps those that the file has, and adds to a level that is short.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import click

from parlour_satori import endgame, puzzles, rules
from parlour_satori.anneal import plan_for_points
from parlour_satori.rules import COLOURS, INDEX, NEIGHBOURS, SHAPES, SIDE, SQUARES, Position
from scripts.puzzle_files import PER_LEVEL, command

LIFTS = 25
"""How many ways of lifting tiles are tried on a board. It gives at most one puzzle."""
EMPTY = (rules.EMPTY,) * len(SQUARES)


class Study:
    """A position with its best finish."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.goal, self.solution = endgame.finish(position)
        self.squares = [INDEX[move] for move in self.solution]
        self.most = max(map(position.gain, position.open_squares))
        self.richest = [each for each in position.open_squares if position.gain(each) == self.most]

    def works(self, square: int) -> bool:
        return endgame.finish(self.position.play(SQUARES[square]))[0] == self.goal

    @cached_property
    def greed_fails(self) -> bool:
        """Every square that scores the most now misses the goal."""
        if not self.most or self.squares[0] in self.richest:
            return False
        return not any(map(self.works, self.richest))

    @cached_property
    def answers(self) -> list[int]:
        return [square for square in self.position.open_squares if self.works(square)]

    @property
    def claimants(self) -> list[str]:
        """The later tiles that the best finish puts on a richest square."""
        pairs = zip(self.position.stack, self.squares, strict=True)
        return [tile for tile, square in pairs if square in self.richest]

    @property
    def joins_within(self) -> int:
        """How many joins the best finish makes between the tiles that are left."""
        alone, joins = Position(EMPTY, self.position.stack, False), 0
        for square in self.squares:
            joins += len(list(alone.links(alone.stack[0], square)))
            alone = alone.play(SQUARES[square])
        return joins

    def offers(self, points: int) -> bool:
        return any(self.position.gain(each) == points for each in self.position.open_squares)


def like_with_like(study: Study) -> bool:
    return study.most == 7 and study.offers(2) and set(study.answers) == set(study.richest)


def close_the_loop(study: Study) -> bool:
    return study.most >= 14 and study.offers(7) and study.answers == study.richest


def leave_the_gap(study: Study) -> bool:
    if not study.claimants or study.most < 7 or study.joins_within:
        return False
    position = study.position
    return position.gain_of(position.stack[1], study.squares[1]) > study.most and study.greed_fails


def lay_a_path(study: Study) -> bool:
    return study.joins_within == 1 and not study.claimants and study.greed_fails


def mind_the_neighbours(study: Study) -> bool:
    drawn = study.position.stack[0]
    return any(tile[0] != drawn[0] for tile in study.claimants) and study.greed_fails


def nothing_now(study: Study) -> bool:
    if study.most < 7 or study.position.gain(study.squares[0]):
        return False
    return study.greed_fails and not any(map(study.position.gain, study.answers))


def build_a_loop(study: Study) -> bool:
    return study.joins_within == 4 and study.greed_fails


def pass_up_a_double(study: Study) -> bool:
    return study.most >= 14 and study.greed_fails


def two_gardens(study: Study) -> bool:
    colours = [tile[0] for tile in study.position.stack]
    both = sorted(map(colours.count, set(colours))) == [2, 3]
    return both and study.joins_within >= 3 and study.greed_fails


def whole_picture(study: Study) -> bool:
    return study.joins_within >= 4 and study.greed_fails and len(study.answers) == 1


@dataclass(frozen=True)
class Recipe:
    left: int
    colours: int
    needs_idea: Callable[[Study], bool]
    own_colour: bool = False
    """The tiles that are left share a colour."""


RECIPES = (
    Recipe(2, 2, like_with_like),
    Recipe(2, 2, close_the_loop),
    Recipe(2, 2, leave_the_gap, own_colour=True),
    Recipe(2, 2, lay_a_path, own_colour=True),
    Recipe(3, 3, mind_the_neighbours),
    Recipe(3, 3, nothing_now, own_colour=True),
    Recipe(4, 3, build_a_loop, own_colour=True),
    Recipe(4, 3, pass_up_a_double),
    Recipe(5, 4, two_gardens),
    Recipe(6, 4, whole_picture),
)


def board(colours: int, draw: random.Random) -> dict[int, str]:
    """A good arrangement of most of some colours' tiles, near the middle."""
    tiles = [
        colour + shape
        for colour in draw.sample(list(COLOURS), colours)
        for shape in draw.sample(list(SHAPES), draw.randint(8, 11))
    ]
    margin = 2 if colours == 2 else 1
    inside = range(margin, SIDE - margin)
    # Blanks fence the middle off while the tiles are arranged.
    fenced = tuple(
        rules.EMPTY if y in inside and x in inside else rules.BLANK
        for y in range(SIDE)
        for x in range(SIDE)
    )
    position = Position(fenced, tuple(tiles), False)
    start = dict(zip(tiles, draw.sample(position.open_squares, len(tiles)), strict=True))
    plan = plan_for_points(position, start)
    plan.anneal(1000 * len(tiles), 300, 70, lambda: False)
    return {square: tile for tile, square in plan.squares.items()}


def lift(tiles: dict[int, str], recipe: Recipe, draw: random.Random) -> list[int]:
    """Squares to empty, mostly side by side. The tile of the first is the drawn one."""
    lifted = [draw.choice(list(tiles))]
    allowed = [
        square
        for square, tile in tiles.items()
        if not recipe.own_colour or tile[0] == tiles[lifted[0]][0]
    ]
    while len(lifted) < recipe.left:
        others = [square for square in allowed if square not in lifted]
        beside = [near for each in lifted for _, near in NEIGHBOURS[each] if near in others]
        lifted.append(draw.choice(beside if beside and draw.random() < 0.8 else others))
    draw.shuffle(lifted)
    return lifted


def position_of(layout: str, moves: tuple[str, ...]) -> Position:
    position = rules.start(layout, {"mode": "novice"})
    for move in moves:
        position = position.play(move)
    return position


def make(level: int, rows: list[str]) -> None:
    """Fills `rows`, the level's lines of the file."""
    recipe, draw = RECIPES[level - 1], random.Random(f"{level} {len(rows)}")
    while len(rows) < PER_LEVEL:
        tiles = board(recipe.colours, draw)
        for _ in range(LIFTS):
            lifted = lift(tiles, recipe, draw)
            kept = sorted(set(tiles) - set(lifted))
            order = [tiles[square] for square in (*kept, *lifted)]
            moves = tuple(SQUARES[square] for square in kept)
            position = position_of(" ".join(order), moves)
            if level > 2 and position.gain(lifted[0]) == max(
                map(position.gain, position.open_squares)
            ):
                continue
            study = Study(position)
            if recipe.needs_idea(study):
                packed = "".join(map(str.__add__, order, (*moves, *study.solution)))
                rows.append(f"{level} {study.goal} {recipe.left} {packed}")
                break


def check() -> None:
    for level, recipe in zip(puzzles.levels(), RECIPES, strict=True):
        failures = 0
        for number, puzzle in enumerate(level.puzzles, 1):
            study = Study(position_of(puzzle.layout, puzzle.moves))
            reached = position_of(puzzle.layout, puzzle.moves + puzzle.solution).points
            if not study.goal == puzzle.goal == reached or not recipe.needs_idea(study):
                raise click.ClickException(f"{level.title}, number {number}, is not proved.")
            failures += study.greed_fails
        click.echo(
            f"{level.title:22}{recipe.left} tiles left; "
            f"the most points now fails in {failures} of {len(level.puzzles)}"
        )


if __name__ == "__main__":
    command(__doc__, puzzles.DATA, make, check)()
