import random

import pytest

from parlour.solving import search
from tests.support import new_session


def played(session):
    return list(search.play_out(session.game, session.state, lambda: lambda: False))


@pytest.mark.parametrize("deal", [1, 2])
def test_it_reaches_463_in_novice_mode(satori, deal):
    assert played(new_session(satori, deal))[-1][1].score() == 463


def test_it_plans_round_the_players_tiles(satori):
    session = new_session(satori, 3, ["A1", "E5", "E6", "J9", "C7"])
    assert played(session)[-1][1].score() >= 400


def test_expert_play_is_strong_and_the_same_on_every_machine(satori):
    assert played(new_session(satori, 1, mode="expert"))[-1][1].score() == 427


@pytest.mark.parametrize("mode", ["novice", "expert"])
def test_the_hidden_order_does_not_change_its_move(satori, mode):
    tiles, moves = new_session(satori, 7).layout.split(), set()
    for seed in range(3):
        layout = " ".join(tiles[:4] + random.Random(seed).sample(tiles[4:], 56))
        session = new_session(satori, layout, ["E5", "E6", "F6"], mode=mode)
        moves.add(search.solve(satori, session.state, lambda: False).moves)
    assert [len(each) for each in moves] == [1]
