import csv
import random
from itertools import count
from pathlib import Path

import pytest

from parlour import cards
from parlour.solving import search
from tests.accordion.support import VARIATIONS
from tests.support import new_session

VERDICTS = Path(__file__).parents[3] / "shared" / "accordion-verdicts.csv"


def solved(session, work=10**9):
    """`work` counts the solver's questions, so that no test depends on the clock."""
    asked = count()
    return search.solve(session.game, session.state, lambda: next(asked) >= work)


def fewest_by_brute_force(state):
    """Every merge in every order, with the whole stock dealt."""
    rules, start = state.rules, (*state.tops, *state.stock)
    matches = {(a, b) for a in start for b in start if rules.match(a, b)}
    rows = {start}
    while True:
        made = set()
        for row in rows:
            for source, card in enumerate(row):
                for target in (source + offset for offset in rules.offsets):
                    if 0 <= target < len(row) and (card, row[target]) in matches:
                        after = list(row)
                        after[target] = card
                        del after[source]
                        made.add(tuple(after))
        if not made:
            return len(rows.pop())
        rows = made


def test_it_agrees_with_brute_force_in_every_variation(accordion):
    verdicts = []
    for seed, rules in enumerate(VARIATIONS):
        for size in (5, 6, 7):
            layout = " ".join(random.Random(seed * size).sample(cards.deck(1), size))
            session = new_session(accordion, layout, **rules)
            fewest, solution = fewest_by_brute_force(session.state), solved(session)
            assert solution.score == fewest, (layout, rules)
            assert solution.verdict == ("winnable" if fewest == 1 else "unwinnable")
            verdicts.append(solution.verdict)
    assert min(map(verdicts.count, ("winnable", "unwinnable"))) > 200


def test_leaving_out_hopeless_rows_changes_no_verdict(accordion, monkeypatch):
    def verdicts():
        layouts = (" ".join(random.Random(n).sample(cards.deck(1), 13)) for n in range(60))
        games = (new_session(accordion, each, left=[1, 3]) for each in layouts)
        return [solved(session).verdict for session in games]

    pruned = verdicts()
    monkeypatch.setattr("parlour_accordion.connectivity.can_split", lambda space, waiting: False)
    assert pruned == verdicts()
    assert set(pruned) == {"winnable", "unwinnable"}


def test_a_lost_deal_with_very_many_lines_is_proved_lost(accordion):
    layout = "8H TS TH 7H 2S 4D KH 5H 9D KC 3C 7C KD JC 7D 9C AD JD"
    assert solved(new_session(accordion, layout, left=[1, 3])).verdict == "unwinnable"


@pytest.mark.skipif(not VERDICTS.exists(), reason="Solvitaire's verdicts are not beside this tree")
def test_it_agrees_with_solvitaire(accordion):
    rows = list(csv.DictReader(VERDICTS.read_text().splitlines()))
    sessions = (new_session(accordion, r["layout"], **accordion.presets[r["preset"]]) for r in rows)
    assert [solved(session).verdict for session in sessions] == [row["verdict"] for row in rows]
    assert len(rows) > 50


def test_the_only_winning_merge_comes_first(accordion):
    assert solved(new_session(accordion, "AS 2S 2H")).moves == ("2S>AS", "2H>2S")


@pytest.mark.parametrize("work", [0, 1, 10])
def test_running_out_of_time_is_unknown(accordion, work):
    assert solved(new_session(accordion, 1), work).verdict == "unknown"


@pytest.mark.parametrize("rules", [{}, {"left": [], "right": [1, 2]}, {"left": [1, 3]}])
def test_it_wins_whole_deals(accordion, rules):
    found = [solved(new_session(accordion, deal, **rules), 2000) for deal in range(1, 11)]
    assert sum(solution.verdict == "winnable" for solution in found) >= 9


def test_rules_with_no_one_place_merge_are_played_for_fewest_piles(accordion):
    solution = solved(new_session(accordion, 1, left=[2, 3]), 300)
    assert solution.verdict == "unwinnable"
    assert 2 <= solution.score <= 5


@pytest.mark.parametrize("rules", [{}, {"left": [1, 3]}])
def test_it_agrees_with_brute_force_on_up_to_sixteen_cards(accordion, rules):
    for seed in range(40):
        layout = " ".join(random.Random(seed).sample(cards.deck(1), 9 + seed % 8))
        session = new_session(accordion, layout, **rules)
        fewest, solution = fewest_by_brute_force(session.state), solved(session)
        assert solution.score == fewest, layout
        assert solution.verdict == ("winnable" if fewest == 1 else "unwinnable")


def test_a_long_row_is_proved_lost(accordion):
    layout = (
        "JH 8S 2D 7H 5C AS 9H 4D KS AH 4C 3D QD TC 5S 7C "
        "KC JS 4S 9D 8D QC AD 6C 9S KD JC 2H TD TH 3S 6S"
    )
    assert solved(new_session(accordion, layout), 2000).verdict == "unwinnable"
