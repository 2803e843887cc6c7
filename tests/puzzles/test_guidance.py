"""What the player is told to do next is true, and works."""

import pytest

from parlour.play import ladder, milestones
from parlour.ui.screens import puzzle
from tests.puzzles.test_play import GENTLE, finish
from tests.solving.test_study import SQUARES, TILES
from tests.support import new_session, parlour, player
from tests.ui.support import running


def in_text(game, *typed, arguments=()):
    return parlour("play", game, "--text", *arguments, input="\n".join(typed)).stdout


def test_text_analysis_shows_the_undealt_cards_and_takes_hint_for_why():
    layout = ("--layout", "3S AS 2S 2H 2D 2C")
    said = in_text("accordion", "as 3s", "2h 2s", "analyse", "go 0", "hint", arguments=layout)
    playing, _, analysing = said.partition("Going through")
    assert "Undealt" not in playing
    assert "Undealt, the next first: 2D 2C\n" in analysing
    assert "not a move" not in analysing and "No mistake was found here." in analysing


def test_a_result_suggests_the_rung_that_the_ladder_does(accordion):
    me = player()

    def advice(deal, **how):
        session, _ = finish(me, accordion, deal, **how)
        rung = milestones.step_up(me, session)
        assert rung == ladder.next_rung(me, accordion)
        return milestones.suggestion(session, rung)

    helped = "Only a win without help beats a rung. Next on the ladder: gentle"
    assert advice(1, assisted=True, **GENTLE) == f"{helped} again."
    assert advice(2, assisted=True) == f"{helped}."
    assert advice(3) == advice(4, **GENTLE) == "Next on the ladder: neighbours."
    top, _ = finish(me, accordion, 5, **accordion.ladder["neighbours"])
    assert milestones.step_up(me, top) is None


async def test_enter_goes_on_from_a_solved_puzzle(satori, monkeypatch):
    monkeypatch.setattr(puzzle, "_DEAF_SECONDS", 0)
    async with running(new_session(satori), (44, 40)) as ui:
        ui.app.navigator.replace("puzzles", satori)
        await ui.expect("Like with like")
        await ui.press("enter")
        await ui.expect("#1")
        for move in satori.puzzles()[0].puzzles[0].solution:
            await ui.click(ui.spot(move))
        await ui.expect("Solved cleanly!")
        await ui.press("enter")
        await ui.expect("#2")


async def test_the_bots_game_opens_while_a_better_move_is_asked_for(satori):
    async with running(new_session(satori, TILES, SQUARES)) as ui:
        await ui.click("Analyse")
        await ui.expect("Costliest")
        await ui.press("n", "v")
        await ui.expect("The bot  ")
        await ui.press("q")
        await ui.expect("Find a better move.")


@pytest.mark.parametrize("flags", [["--json"], ["--json", "--level", "1"], []])
def test_a_game_with_no_puzzles_says_so_first(flags):
    assert "Klondike has no puzzles." in parlour("puzzle", "klondike", *flags).stderr


def test_today_says_that_a_game_was_ended_early():
    in_text("satori", "e5", "end", arguments=["--daily"])
    assert ", ended early." in in_text("satori", "today")
