import json
import random
from dataclasses import replace
from functools import cache

import pytest

from benchmarks.analysis import casual
from parlour import cards
from parlour.api import Refused
from parlour.core import record
from parlour.core.faults import PluginFault
from parlour.solving.analysis import report
from parlour.solving.analysis.findings import Findings
from parlour.solving.messages import Solved
from tests.support import new_session, parlour

TILES = "r╔ r╗ r╝ r╚"


def brute_force(state):
    """The fewest piles within reach. Dealing is free, so only the order of the top cards counts."""
    return fewest((*state.tops, *state.stock), state.rules)


@cache
def fewest(row, rules):
    best = len(row)
    for source, card in enumerate(row):
        for target in (source + offset for offset in rules.offsets):
            if best > 1 and 0 <= target < len(row) and rules.match(card, row[target]):
                made = [*row[:target], card, *row[target + 1 :]]
                del made[source]
                best = min(best, fewest(tuple(made), rules))
    return best


def short_games(accordion, count):
    draw = random.Random(12)
    for number in range(1, count + 1):
        # Few suits make deals that can be won, and so have a turning point.
        suits = "SH" if number % 3 else "SHDC"
        pack = [card for card in cards.deck(number) if card[1] in suits]
        rules = {"left": [1, 3]} if number % 4 == 0 else {}
        yield casual(new_session(accordion, " ".join(pack[: draw.randint(6, 16)]), **rules), draw)


async def analysed(advisor, session):
    analysis = advisor.analysis(session, 600)
    await analysis.finish()
    return analysis


async def test_short_deals_agree_with_brute_force(advisor, accordion):
    turning_points = 0
    for session in short_games(accordion, 24):
        analysis = await analysed(advisor, session)
        truth = [brute_force(state) for state in session.states]
        assert [(point.best, point.verdict) for point in analysis.points()] == [
            (best, "winnable" if best == 1 else "unwinnable") for best in truth
        ]
        drops = {
            n: truth[n] - truth[n - 1] for n in range(1, len(truth)) if truth[n] > truth[n - 1]
        }
        mistakes = analysis.mistakes()
        assert {each.number: each.cost for each in mistakes} == drops
        for each in mistakes:
            instead = session.at(each.number - 1)
            instead.play(each.better)
            assert instead.score == truth[each.number - 1]
            assert each.why and each.move == session.moves[each.number - 1] != each.better[0]
        if truth[0] == 1 < truth[-1]:
            turning_points += 1
            assert (mistakes[0].number, mistakes[0].proved) == (truth.count(1), True)
    assert turning_points >= 6


async def test_an_attempt_is_good_exactly_if_it_is_as_good(advisor, accordion):
    outcomes = set()
    for session in short_games(accordion, 6):
        for mistake in (await analysed(advisor, session)).mistakes():
            before = session.at(mistake.number - 1)
            for move in before.legal:
                judged = await advisor.judge(before, [move], mistake.better, seconds=60)
                best = brute_force(before.state.play(move))
                assert (judged.good, judged.score) == (best == brute_force(before.state), best)
                neutral = "decides nothing" in judged.text
                assert neutral == (move in ("deal", "undeal"))
                outcomes.add((judged.good, neutral))
    assert len(outcomes) == 3


async def test_a_step_of_several_moves_gives_a_position_for_each(advisor, accordion):
    session = new_session(accordion, "3S AS 2S 2H")
    session.play(["AS>3S", "2H>2S"])
    analysis = await analysed(advisor, session)
    assert [point.best for point in analysis.points()] == [1, 1, 2]
    assert (analysis.mistakes()[0].number, report.overview(analysis)) == (
        2,
        "Move 1 let the win go.",
    )


async def test_a_failed_search_is_not_taken_for_a_proof(advisor, accordion):
    game = replace(accordion, solver="tests.solving.solvers:greedy_bot")
    analysis = await analysed(advisor, new_session(game, "3S AS 2S 2H", ["AS>3S"]))
    assert {point.verdict for point in analysis.points()} == {"unknown"}
    assert report.overview(analysis).startswith("No win found from any position.")


@pytest.mark.parametrize("solver", [None, "tests.solving.solvers:greedy_bot"])
async def test_a_score_is_judged_whether_or_not_the_solver_weighs(advisor, satori, solver):
    game = replace(satori, solver=solver or satori.solver)
    session = new_session(game, TILES, ["E5", "F5", "F6", "A1"])
    analysis = await analysed(advisor, session)
    (mistake,) = analysis.mistakes()
    assert (mistake.number, mistake.better, mistake.cost) == (4, ("E6",), 14)
    assert [(each.verdict, each.best) for each in analysis.points()[-2:]] == [
        (None, 28),
        (None, 14),
    ]
    right, wrong = [await advisor.judge(session.at(3), [move], ["E6"]) for move in ("E6", "J9")]
    assert (right.good, wrong.good, wrong.score) == (True, False, 14)


@pytest.mark.parametrize("solver", [None, "tests.solving.solvers:greedy_bot"])
async def test_the_hidden_order_changes_no_judgement(advisor, satori, solver):
    game = replace(satori, solver=solver or satori.solver)
    found = []
    for rest in ("r╝ g═ r╚ r╬", "r╬ r╚ g═ r╝"):
        session = new_session(game, f"r╔ r╗ b║ {rest}", ["E5", "E4"], mode="expert")
        analysis = await analysed(advisor, session)
        found.append((analysis.points(), analysis.mistakes()))
    assert found[0] == found[1] and found[0][1]


async def test_a_game_with_no_solver_is_refused(advisor, accordion):
    with pytest.raises(Refused, match="no solver"):
        advisor.analysis(new_session(replace(accordion, solver=None)))


def test_the_command_prints_each_record_and_names_a_bad_one(accordion, tmp_path, home):
    good, bad = tmp_path / "good.toml", tmp_path / "bad.toml"
    good.write_text(record.dump(new_session(accordion, "3S AS 2S 2H", ["AS>3S", "2H>2S"]).record()))
    bad.write_text(good.read_text().replace("2H>2S", "2H>AS"))
    done = parlour("analyze", good, bad, "--json", "--time", 100)
    assert (done.returncode, "bad.toml: Move 2" in done.stderr) == (2, True)
    found = json.loads(done.stdout)
    assert found["mistakes"][0].pop("why")
    assert found == {
        "game": "accordion",
        "score": 2,
        "status": "stuck",
        "positions": [{"verdict": "winnable", "best": 1}] * 2
        + [{"verdict": "unwinnable", "best": 2}],
        "mistakes": [
            {"number": 2, "move": "2H>2S", "better": ["2S>AS", "2H>2S"], "cost": 1, "proved": True}
        ],
    }
    assert not home.exists()


def test_solve_knows_every_card_unless_it_is_blind():
    def verdict(*flags):
        done = parlour("solve", "tripeaks", "--deal", 1, "--time", 100, "--json", *flags)
        return json.loads(done.stdout)["verdict"]

    assert (verdict(), verdict("--blind")) == ("winnable", "played")


async def test_a_win_that_a_hint_found_is_not_lost_for_want_of_time(advisor, accordion):
    session = new_session(accordion, 24, ["deal"])
    await advisor.advise(session, 60)
    analysis = advisor.analysis(session, 1e-9)
    await analysis.finish()
    assert [point.verdict for point in analysis.points()] == ["winnable"] * 2


@pytest.mark.parametrize("first", ["analysis", "review"])
async def test_what_was_proved_holds_for_a_longer_or_shorter_game(advisor, accordion, first):
    whole = next(
        session
        for session in short_games(accordion, 24)
        if brute_force(session.states[3]) == 1 < brute_force(session.states[-4])
    )
    truth = ["winnable" if brute_force(state) == 1 else "unwinnable" for state in whole.states]
    await (analysed(advisor, whole) if first == "analysis" else advisor.review(whole, 600))
    for cursor in (len(truth) - 2, truth.count("winnable") - 1):
        hurried = advisor.analysis(whole.at(cursor), 1e-9)
        await hurried.finish()
        assert [point.verdict for point in hurried.points()] == truth[: cursor + 1]


def test_a_solver_that_denies_the_players_own_win_is_at_fault(accordion):
    found = Findings(new_session(accordion, "AS 2S 3S", ["2S>AS", "3S>2S"]))
    with pytest.raises(PluginFault, match="but there is a win"):
        found.add(range(1), Solved(moves=[], verdict="unwinnable", score=3), examined=True)
