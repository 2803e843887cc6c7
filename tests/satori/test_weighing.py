import random
from dataclasses import replace
from functools import cache

import pytest

from parlour.api import Job
from parlour_satori import book, bot, endgame, rules
from tests.support import new_session


def weigh(position, *moves, stop=lambda: False):
    return bot.solve(Job(state=rules.mask(position), stop=stop, weigh=moves))


@cache
def brute_force(position):
    return max((brute_force(position.play(m)) for m in position.legal()), default=position.points)


def cramped(seed, left, expert=False):
    """A few tiles to place, and seven squares for them, some at the ends of rows."""
    draw = random.Random(seed)
    tiles = draw.sample([*rules.TILES[:22], "."], 23)
    near = [0, 1, 2, 8, 9, 10, 11, 12, 18, 19, 20, 21, 22, 28, 29]
    squares = draw.sample(near, len(near))
    board = dict.fromkeys(squares[:7], "") | dict(zip(squares[7:], tiles[left:], strict=False))
    return rules.Position(tuple(board.get(s, ".") for s in range(100)), (*tiles[:left],), expert)


@pytest.mark.parametrize(
    ("left", "expert", "boards"), [(2, True, 20), (3, False, 30), (5, False, 4)]
)
def test_an_exact_answer_agrees_with_brute_force(left, expert, boards):
    for seed in range(boards):
        position = cramped(seed, left, expert)
        answer = weigh(position, *position.legal())
        assert answer.exact
        assert answer.expected == {m: brute_force(position.play(m)) for m in position.legal()}
        assert answer.expected[answer.moves[0]] == brute_force(position)
        score, line = endgame.finish(position)
        for move in line:
            position = position.play(move)
        assert position.points == score


@pytest.mark.parametrize("mode", ["novice", "expert"])
def test_the_hidden_order_changes_no_weight(satori, mode):
    position = new_session(satori, 7, ["E5", "E6", "F6"], mode=mode).state
    other = replace(position, stack=(position.stack[0], *position.stack[:0:-1]))
    answer = weigh(position, "D5")
    assert answer == weigh(other, "D5")
    assert not answer.exact
    assert set(answer.expected) == {"D5", *answer.moves}


def test_a_perfect_game_loses_nothing_and_a_blunder_is_costly(satori):
    position = new_session(satori, 1).state
    plan, _ = book.nearest(position)
    while len(position.stack) > 20 or position.gain(plan.get(position.stack[0], 99)) < 14:
        spare = next(each for each in position.open_squares if each not in plan.values())
        position = position.play(rules.SQUARES[plan.get(position.stack[0], spare)])
    good, bad = rules.SQUARES[plan[position.stack[0]]], position.legal()[-1]
    for stop in (lambda: False, lambda: True):
        expected = weigh(position, good, bad, stop=stop).expected
        assert expected[good] == 463
        assert expected[bad] <= 463 - 7
