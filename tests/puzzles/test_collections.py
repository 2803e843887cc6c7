"""The puzzles of both games, checked through the rules. The scripts prove the rest."""

import hashlib
import json
import random
from functools import cache
from itertools import pairwise
from statistics import fmean

import pytest

from parlour.core.settings import resolve
from parlour_accordion import difficulty
from scripts import accordion_ideas, accordion_puzzles, satori_puzzles

RELEASED = 50
CHECKSUMS = {"accordion": "7a0a0e14e5c378f0", "satori": "3c34f5265afd5bb6"}


def opening(game, puzzle):
    return played(game.start(puzzle.layout, resolve(game, puzzle.settings)), puzzle.moves)


def played(state, moves):
    for move in moves:
        state = state.play(move)
    return state


@pytest.mark.parametrize("name", CHECKSUMS)
def test_a_level_and_a_number_never_change(registry, name):
    found = [
        [(each.layout, each.moves, each.goal, dict(each.settings)) for each in level.puzzles]
        for level in registry.game(name).puzzles()
    ]
    text = json.dumps([level[:RELEASED] for level in found[:10]])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == CHECKSUMS[name]


@pytest.mark.parametrize("name", CHECKSUMS)
def test_every_solution_reaches_its_goal(registry, name):
    game = registry.game(name)
    assert [len({p.layout for p in level.puzzles}) for level in game.puzzles()] == [RELEASED] * 10
    for level in game.puzzles():
        for puzzle in level.puzzles:
            start = opening(game, puzzle)
            end = played(start, puzzle.solution)
            assert "deal" not in start.legal()
            assert (end.score(), end.status()) in ((puzzle.goal, "won"), (puzzle.goal, "finished"))


def test_random_merges_win_each_level_less_often(accordion):
    @cache
    def exact(tops):
        if len(tops) == 1:
            return 1
        after = [
            (*tops[:b], tops[a], *tops[b + 1 : a], *tops[a + 1 :])
            for a in range(len(tops))
            for b in (a - 1, a - 2)
            if b >= 0 and set(tops[a]) & set(tops[b])
        ]
        return fmean(map(exact, after)) if after else 0

    rows = [[tuple(p.layout.split()) for p in level.puzzles] for level in accordion.puzzles()]
    assert all(0.2 <= exact(row) <= 0.6 for row in rows[0])
    means = [fmean(map(exact, level[:25])) for level in rows[:6]]
    means += [fmean(accordion_puzzles.chance(row, 2) for row in level[:4]) for level in rows[6:]]
    assert all(easier > harder for easier, harder in pairwise(means)), means
    assert accordion_puzzles.sampled_chance(rows[0][0], 0) == pytest.approx(
        exact(rows[0][0]), abs=0.03
    )


def test_no_habit_wins_from_accordions_level_4(accordion):
    for level in accordion.puzzles()[3:]:
        assert not any(accordion_ideas.habit_wins((*p.layout.split(),)) for p in level.puzzles)


def test_a_sample_of_each_accordion_level_needs_its_idea(accordion):
    for level, recipe in zip(accordion.puzzles(), accordion_puzzles.RECIPES, strict=True):
        for puzzle in random.Random(0).sample(level.puzzles, 3):
            assert recipe.needs_idea(tuple(puzzle.layout.split()))


def test_a_sample_of_each_satori_level_has_the_best_goal_and_needs_its_idea(satori):
    for level, recipe in zip(satori.puzzles(), satori_puzzles.RECIPES, strict=True):
        puzzle = level.puzzles[7]
        study = satori_puzzles.Study(opening(satori, puzzle))
        assert study.goal == puzzle.goal and recipe.needs_idea(study)


def test_taking_the_most_points_now_fails_from_satoris_level_3(satori):
    for level in satori.puzzles()[2:]:
        for puzzle in level.puzzles:
            state = opening(satori, puzzle)
            while state.legal():
                state = state.play(state.legal()[0])
            assert state.score() < puzzle.goal


def test_each_rung_of_the_ladder_is_harder_than_the_last(accordion):
    rows = dict(line.split(",", 1) for line in difficulty.TABLE.read_text().splitlines())
    keys = [difficulty.key(resolve(accordion, rung.settings)) for rung in accordion.ladder]
    figures = [rows[key].split(",") for key in keys]
    wins = [(int(shallow), int(solver)) for solver, _, shallow in figures]
    assert all(easier > harder for easier, harder in pairwise(wins))
    assert wins[0] == (100, 100) and "standard" in [rung.name for rung in accordion.ladder[:-1]]
