import random

import pytest

from parlour import cards
from parlour.api import Refused
from parlour.core import record, settings
from parlour.core.session import Session
from tests.accordion.support import VARIATIONS
from tests.support import new_session

EXAMPLE = "QS 7D AH 9D 7H 2C"
DEALS = {
    1: "JD 2D 9H JC 5D 7H 7C 5H KD KC 9S 5S AD QC KH 3H 2S KS 9D QD JS AS AH 3C 4C 5C TS QH 4H AC "
    "4D 7S 3S TD 4S TH 8H 2C JH 7D 6D 8S 8D QS 6C 3D 8C TC 6S 9C 2H 6H",
    24: "4C 5H QC 5D 2D 7H AH 7S 2C QH 9S 2S KD JS 5S 6C 9C 3C 6H JC TH KH 6S 7D 8C AC 9H 5C TC TS "
    "AD 4D QS 3H 3S JH TD KC 8H 8S 4S 4H KS 6D 8D 7C JD 9D 2H QD 3D AS",
    32000: "7S 4D JS 8D 6D 3H 3D TH JC 3C 2C 5S 9D AC 9C 2S 4H 6S 8S 9S TS 9H KD QD 6H 7D 5H QS AD "
    "QH TC 4C AH JD 4S JH TD 3S 7H 8C 6C 2H 2D 5D KS QC KH 5C 7C 8H KC AS",
}


def merges(session):
    return [move for move in session.legal if ">" in move]


@pytest.mark.parametrize("number", DEALS)
def test_pinned_deals(accordion, number):
    assert new_session(accordion, number).layout == DEALS[number]


@pytest.mark.parametrize(
    ("moves", "line", "possible"),
    [
        ([], "QS 7D AH 9D", ["9D>7D"]),
        (["9D>7D"], "QS 9D AH 7H", ["7H>AH"]),
        (["deal"], "QS 7D AH 9D 7H", ["9D>7D", "7H>AH"]),
        (["deal", "7H>AH"], "QS 7D 7H 9D", ["7H>7D", "9D>7D"]),
        (["deal", "7H>AH", "7H>7D"], "QS 7H 9D 2C", []),
    ],
)
def test_the_worked_example(accordion, moves, line, possible):
    session = new_session(accordion, EXAMPLE, moves)
    assert (session.state.text(), merges(session)) == (line, possible)


def test_a_move_and_its_automatic_deal_are_one_step(accordion):
    session = new_session(accordion, "QS 7D AH 9D 7H", ["9D>7D"])
    after = session.state
    session.seek(session.cursor - 1)
    assert (session.state.text(), session.state.stock) == ("QS 7D AH 9D", ("7H",))
    session.seek(session.cursor + 1)
    assert (session.state, session.moves, session.assisted) == (after, ["9D>7D"], False)


def test_a_row_is_the_same_after_undo(accordion):
    session = new_session(accordion, 1)
    session.play(["deal"] * 9)
    row = session.state.text()
    session.seek(session.cursor - 1)
    assert session.state.text() == "JD 2D 9H JC"
    session.play(["deal"] * 9)
    assert session.state.text() == row == " ".join(DEALS[1].split()[:13])


def test_a_step_is_all_or_nothing(accordion):
    session = new_session(accordion, EXAMPLE)
    with pytest.raises(Refused, match="stock is empty"):
        session.play(["deal"] * 3)
    assert (session.state.text(), session.begun) == ("QS 7D AH 9D", False)


@pytest.mark.parametrize(
    ("layout", "standard", "traditional"),
    [("2C 5D 9H 2S", "stuck", "playing"), ("2C 5D 2H", "playing", "stuck"), ("2C", "won", "won")],
)
def test_status_follows_the_rules_in_force(accordion, layout, standard, traditional):
    assert new_session(accordion, layout).status == standard
    assert new_session(accordion, layout, left=[1, 3]).status == traditional


def test_undeal_reaches_past_a_played_card(accordion):
    session = new_session(accordion, "2D 7D AH 9D 5C", ["9D>7D", "undeal"])
    assert session.state.stock == ("AH", "5C")


@pytest.mark.parametrize(
    ("layout", "moves", "move", "why"),
    [
        (EXAMPLE, [], "undeal", "would leave no merge"),
        ("2S 3S 4H 5H", ["5H>4H"], "undeal", "tops a pile"),
        (EXAMPLE, ["deal"], "7H>7D", "three places left of 7♥, and piles move one or two left"),
        (EXAMPLE, [], "7D>9D", "do not move right"),
        (EXAMPLE, [], "9D>AH", "needs the same suit or the same rank"),
        (EXAMPLE, [], "2C>9D", "2♣ is not on the table"),
        (EXAMPLE, ["9D>7D"], "7H>7D", "7♦ is covered"),
    ],
)
def test_an_illegal_move_says_why(accordion, layout, moves, move, why):
    with pytest.raises(Refused, match=why):
        new_session(accordion, layout, moves).play([move])


@pytest.mark.parametrize(
    ("layout", "rules", "possible"),
    [
        ("6S 7H", {"rank": "near"}, ["7H>6S"]),
        ("8S 7H", {"rank": "near"}, ["7H>8S"]),
        ("KS AH", {"rank": "near"}, []),
        ("2D 7H", {"suit": "color"}, ["7H>2D"]),
        ("2S 7H", {"suit": "colour"}, []),
        ("2S 9H 4D 3S", {"left": [], "right": [3]}, ["2S>3S"]),
    ],
)
def test_each_option(accordion, layout, rules, possible):
    assert merges(new_session(accordion, layout, **rules)) == possible


def test_the_moving_pile_ends_on_top_when_it_moves_right(accordion):
    assert new_session(accordion, "2S 9H 3S", ["2S>3S"], right=[2]).state.text() == "9H 2S"


def test_there_are_252_variations_and_60_cannot_be_won(accordion):
    resolved = [settings.resolve(accordion, each) for each in VARIATIONS]
    assert len({settings.variant_key(accordion, each) for each in resolved}) == 252
    assert sum(bool(settings.warning(accordion, each)) for each in resolved) == 60
    assert all("of 100 deals" in accordion.difficulty(each) for each in resolved)
    grades = (accordion.difficulty(settings.preset(accordion, name)) for name in accordion.presets)
    assert [grade.partition(":")[0] for grade in grades] == ["Very hard", "Easy", "Hard"]
    with pytest.raises(Refused, match="at least one distance"):
        settings.resolve(accordion, {"left": []})


def test_typed_cards():
    assert cards.parse("10♦, as\r\nk♥\ufe0f") == ["TD", "AS", "KH"]


def test_random_play_in_every_variation(accordion):
    for seed, rules in enumerate(VARIATIONS):
        draw, session = random.Random(seed), new_session(accordion, seed + 1, **rules)
        for _ in range(40):
            state, legal = session.state, session.legal
            held = [card for pile in state.piles for card in pile] + list(state.stock)
            assert sorted(held) == sorted(session.layout.split())
            assert (session.status == "playing") == bool(legal)
            if not legal:
                break
            near = state.tops[(at := draw.randrange(len(state.tops))) : at + 5]
            for move in {"deal", "undeal", *(f"{a}>{b}" for a in near for b in near)} - {*legal}:
                with pytest.raises(Refused):
                    state.play(move)
            scores = {state.score() - state.play(move).score() for move in legal}
            assert scores <= {0, 1}
            session.play([draw.choice(legal)])
            after = session.state
            assert after.merges or not after.stock
            session.seek(session.cursor - 1)
            assert session.state == state
            session.seek(session.cursor + 1)
            assert session.state == after
        again = Session.replay(accordion, record.parse(record.dump(session.record())))
        assert again.states == session.states
