"""The parts of Accordion's search that its proofs and its repeatability rest on."""

import os
import random
import subprocess
import sys
from functools import partial
from itertools import count

import numpy as np
import pytest

from parlour import cards
from parlour.api import Job
from parlour_accordion import (
    chances,
    connectivity,
    heuristics,
    network,
    packed,
    proof,
    rules,
    solver,
    sweep,
)
from parlour_accordion.effort import Effort
from parlour_accordion.features import Features
from parlour_accordion.search_space import CODES, SearchSpace

STANDARD = {"left": (1, 2), "right": (), "rank": "same", "suit": "same"}


def shuffled(seed, size, **changes):
    layout = " ".join(random.Random(seed).sample(cards.deck(1), size))
    return rules.start(layout, {**STANDARD, **changes})


def answer(line, asks):
    asked = count()
    return solver.solve(Job(state=line, stop=lambda: next(asked) >= asks))


def unpacked(words):
    return [bytes(row).rstrip(b"\0") for row in packed.grid(words, 56).T.tolist()]


def every_row(space):
    seen, todo = {space.row}, [space.row]
    for row in todo:
        for source, card in enumerate(row):
            for target in (source + offset for offset in space.offsets):
                if 0 <= target < len(row) and space.match[card, row[target]]:
                    made = bytearray(row)
                    made[target] = card
                    del made[source]
                    if bytes(made) not in seen:
                        seen.add(bytes(made))
                        todo.append(bytes(made))
    return seen


@pytest.mark.parametrize(
    ("size", "changes"),
    [
        (22, {}),
        (30, {"left": (1,)}),
        (12, {"left": (1, 3), "right": (2,)}),
        (9, {"left": (1, 2, 3), "right": (1, 3), "rank": "near", "suit": "colour"}),
    ],
)
def test_a_whole_sweep_makes_every_row_and_no_other(size, changes, monkeypatch):
    monkeypatch.setattr(sweep, "_BATCH", 97)
    for seed in range(4):
        space = SearchSpace(shuffled(seed, size, **changes), mirrored=seed == 3)
        whole = sweep.Sweep(space, Effort(lambda: False))
        while whole.left:
            whole.take_in(10**6, prune=False)
        assert whole.whole
        assert set(unpacked(whole.words)) == every_row(space)


@pytest.mark.parametrize("rank", ["same", "near"])
@pytest.mark.parametrize("suit", ["same", "colour"])
def test_matching_by_arithmetic_agrees_with_the_rules(rank, suit):
    space = SearchSpace(shuffled(0, 52, rank=rank, suit=suit))
    codes = np.array([0, *CODES.values()], np.uint8)
    assert (space.matching(codes[:, None], codes) == space.match[np.ix_(codes, codes)]).all()


def test_lengths_counts_the_cards_of_rows_of_every_size():
    row = SearchSpace(shuffled(0, 52)).row
    words = packed.pack([row[:size] for size in range(53)])
    assert packed.lengths(words).tolist() == list(range(53))
    assert packed.lengths(words[:, ::2]).tolist() == list(range(0, 53, 2))


def test_the_network_judges_a_row_the_same_in_any_company():
    space, draw = SearchSpace(shuffled(0, 52)), random.Random(0)
    rows = [bytes(draw.sample(space.row[20:], draw.randint(1, 30))) for _ in range(4500)]
    judge = partial(heuristics.learned, space, space.row[:20], effort=Effort(lambda: False))
    alone = [judge(packed.pack([row]))[0] for row in rows[::100]]
    assert judge(packed.pack(rows))[::100].tolist() == alone


def test_a_row_costs_more_for_each_better_one_like_it(monkeypatch):
    monkeypatch.setattr(heuristics, "learned", lambda *_: np.array([2.0, 0, 1, 3]) * 2**15)
    words = packed.pack([b"1234", b"5234", b"6234", b"12345"])
    third, first, second, unlike = heuristics.varied(None, b"", words, Effort(lambda: False))
    assert unlike - first == 3
    assert first + 500 < second < third - 250


def test_rows_that_only_share_a_hash_both_stay(monkeypatch):
    monkeypatch.setattr(packed, "_MIXERS", np.zeros(7, np.uint64))
    rows = [b"abcdefghi", b"abcdefghi", b"abcdefghj", b"a"]
    assert packed.distinct(packed.pack(rows)).tolist() == [True, False, True, True]


@pytest.mark.parametrize("rank", ["same", "near"])
@pytest.mark.parametrize("suit", ["same", "colour"])
def test_the_quick_test_of_connectivity_agrees_with_a_walk(rank, suit):
    space, draw = SearchSpace(shuffled(0, 52, rank=rank, suit=suit)), random.Random(0)
    rows = [bytes(draw.sample(list(CODES.values()), draw.randint(1, 12))) for _ in range(600)]
    quick = connectivity.joined(connectivity.card_sets(packed.pack(rows), b""), space.line.rules)
    assert quick.tolist() == [space.groups(row) == 1 for row in rows]
    assert 50 < quick.sum() < 550


def test_a_proof_in_many_parts_agrees_with_brute_force(monkeypatch):
    monkeypatch.setattr(proof, "_PART", 12)
    verdicts = []
    for seed in range(40):
        space = SearchSpace(shuffled(seed, 14))
        attempt = proof.Proof(space, Effort(lambda: False))
        attempt.advance(10**9, 10**9)
        verdicts.append(min(map(len, every_row(space))) == 1)
        assert attempt.complete
        assert (len(attempt.line) == 13) == verdicts[-1]
    assert set(verdicts) == {True, False}


def test_a_proof_that_had_to_drop_rows_is_no_proof(monkeypatch):
    monkeypatch.setattr(proof, "_MOST", 5)
    attempt = proof.Proof(SearchSpace(shuffled(0, 20)), Effort(lambda: False))
    attempt.advance(10**9, 10**9)
    assert not attempt.complete


def test_no_sum_in_the_network_can_be_rounded():
    first, second, final = (layer.astype(float) for layer in network.load())
    assert all((layer == layer.round()).all() for layer in (first, second, final))
    assert (abs(first).sum(1) * 255).max() < 2**24
    assert (abs(second[:, :-1]).sum(1) * network.CEILING + abs(second[:, -1])).max() < 2**24
    assert abs(final[0, :-1]).sum() * 2**24 < 2**53


def test_the_network_gives_what_integer_arithmetic_does():
    space, draw = SearchSpace(shuffled(0, 52)), random.Random(0)
    rows = [bytes(draw.sample(space.row[20:], draw.randint(1, 30))) for _ in range(900)]
    features = Features(space.row[:20]).of(packed.pack(rows))
    first, second, final = (layer.astype(np.int64) for layer in network.load())
    hidden = (first[:, :-1] @ features + first[:, -1:]).clip(0, network.CEILING)
    hidden = (second[:, :-1] @ hidden + second[:, -1:]).clip(0)
    assert network.merits(features).tolist() == (final[0, :-1] @ hidden).tolist()


def test_another_processor_and_hash_seed_give_the_same_line_after_the_same_asks():
    script = f"""
from itertools import count
from parlour.api import Job
from parlour_accordion import rules, solver
for number in (1, 1179):
    asked, line = count(), rules.start(rules.deal(number, {{}}), {STANDARD})
    print(solver.solve(Job(state=line, stop=lambda: next(asked) >= 300)), next(asked))
"""
    extensions = np.show_config(mode="dicts")["SIMD Extensions"].get("found", [])
    older = {"NPY_DISABLE_CPU_FEATURES": " ".join(extensions), "OPENBLAS_CORETYPE": "Nehalem"}
    said = [
        subprocess.check_output(
            [sys.executable, "-c", script],
            env={**os.environ, **machine, "OPENBLAS_NUM_THREADS": "1", "PYTHONHASHSEED": seed},
        )
        for seed, machine in (("1", {}), ("2", older))
    ]
    assert said[0] == said[1]
    assert b"'winnable'" in said[0]


def test_the_search_asks_nothing_more_once_told_to_stop():
    asked = count(1)
    solver.solve(Job(state=shuffled(0, 52, left=(1,), right=(1,)), stop=lambda: next(asked) >= 40))
    assert next(asked) == 41


def test_only_a_line_proved_best_is_exact():
    assert answer(shuffled(0, 12, left=(1,)), 1000).exact
    cut_short = answer(shuffled(0, 52, left=(3,)), 60)
    assert cut_short.verdict == "unwinnable"
    assert not cut_short.exact


def test_a_chance_is_given_only_where_one_was_measured(monkeypatch):
    monkeypatch.setattr(chances, "_table", lambda: {5: 0.5, 10: 0.25})
    found = [answer(shuffled(0, 52), asks).chance for asks in (1, 7, 12)]
    assert found == [None, 0.5, 0.25]
    assert answer(shuffled(0, 52, left=(1, 3)), 12).chance is None
    assert answer(shuffled(0, 5), 1000).chance is None
