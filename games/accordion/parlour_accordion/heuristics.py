"""Ways to guess which rows will lead to a win. `waiting` has the cards not yet taken in.

Good players keep every card of one rank uncovered, and gather them at the far end to sweep up
the rest. So most of these look at the rank of a row's last card. All costs are whole numbers, so
every machine finds the same.
"""

from collections.abc import Callable

import numpy as np

from parlour_accordion import network, packed
from parlour_accordion.effort import Effort
from parlour_accordion.features import Features
from parlour_accordion.packed import Array, count
from parlour_accordion.search_space import SearchSpace

Judge = Callable[[SearchSpace, bytes, Array, Effort], Array]
"""Gives a cost for each packed row. The most promising costs least."""

_NEAR, _LIFT = 6, 60


def learned(space: SearchSpace, waiting: bytes, words: Array, effort: Effort) -> Array:
    """The strongest under standard rules, and the slowest."""
    features, costs = Features(space, waiting), []
    for batch in _batches(words, 4000):
        effort.spend(400_000 + 540 * batch.shape[1])
        costs.append(-network.merits(features.of(batch)))
    return np.concatenate(costs)


def fitted(space: SearchSpace, waiting: bytes, words: Array, effort: Effort) -> Array:
    """Its weights were fitted by the cross-entropy method, on random decks under standard rules."""
    ranks_to_come = bytes(card >> 2 for card in waiting)
    to_come = bytes(map(ranks_to_come.count, range(14)))
    near_suits = [card & 3 for card in waiting[-_NEAR:]]
    # A card costs less while others that match it are to come, and more the longer it has lain.
    prices = bytearray(64)
    for age, card in enumerate(space.row[len(waiting) :], 1):
        prices[card] = (
            _LIFT
            - 7 * to_come[card >> 2]
            - 6 * (card >> 2 in ranks_to_come[-_NEAR:])
            - 4 * near_suits.count(card & 3)
            + age * 2 // 7
        )
    costs = []
    for batch in _batches(words, 8000):
        effort.spend(150_000 + 80 * batch.shape[1])
        rows = _Rows(batch)
        places = np.arange(1, len(rows.cards) + 1, dtype=np.uint8)[:, None]
        before_last_run = (places * (rows.real & ~rows.sweeper)).max(0)
        before_first_sweeper = len(places) - (places[::-1] * rows.sweeper).max(0)
        terms = (
            (-_LIFT - 7, rows.sizes),
            (17, before_last_run),
            (45, rows.different_ranks()),
            (-15, rows.different_suits()),
            (-30, count(rows.sweeper)),
            (-9, packed.translate(rows.last, to_come)),
            (-4, before_first_sweeper),
        )
        cost = packed.translate(rows.cards, bytes(prices)).sum(0, np.int16)
        for weight, term in terms:
            cost += weight * term.astype(np.int16)
        costs.append(cost)
    return np.concatenate(costs).astype(np.int32)


def sweepers(space: SearchSpace, waiting: bytes, words: Array, effort: Effort) -> Array:
    costs = []
    for batch in _batches(words, 8000):
        effort.spend(50_000 + 40 * batch.shape[1])
        rows = _Rows(batch)
        cost = (rows.sizes + 2 * rows.different_ranks()).astype(np.int32)
        costs.append(cost - 2 * count(rows.sweeper))
    return np.concatenate(costs)


def shortest(space: SearchSpace, waiting: bytes, words: Array, effort: Effort) -> Array:
    effort.spend(20_000 + 20 * words.shape[1])
    return packed.lengths(words).astype(np.int32)


def _batches(words: Array, size: int) -> list[Array]:
    return [words[:, start : start + size] for start in range(0, words.shape[1], size)]


class _Rows:
    """What the simple judges see of some rows."""

    def __init__(self, words: Array) -> None:
        self.cards = packed.grid(words, packed.longest(words))
        self.ranks, self.real = self.cards // 4, self.cards != 0
        self.sizes = count(self.real)
        places = np.arange(1, len(self.cards) + 1, dtype=np.uint8)[:, None]
        self.last = (self.ranks * (places == self.sizes)).max(0)
        self.sweeper = self.ranks == self.last

    def different_ranks(self) -> Array:
        ranks = np.arange(1, 14, dtype=np.uint8)[:, None, None]
        return count((self.ranks == ranks).any(1))

    def different_suits(self) -> Array:
        suits = np.arange(1, 5, dtype=np.uint8)[:, None, None]
        return count(((self.cards & 3) + self.real == suits).any(1))
