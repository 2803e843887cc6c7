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
_MERIT_STEP = 2**15
"""In steps of this size, a row that the network finds e times as likely to win costs 1024 less."""
_CROWDING = 355
"""How many such steps a row pays when its place among its kind doubles."""


def learned(space: SearchSpace, waiting: bytes, words: Array, effort: Effort) -> Array:
    """The strongest under standard rules, and the slowest."""
    features, costs = Features(waiting), np.empty(words.shape[1])
    # Every row of a batch takes as long as its longest, so rows of a length go together.
    order = np.argsort(packed.lengths(words), kind="stable")
    for start in range(0, len(order), 4000):
        batch = order[start : start + 4000]
        effort.spend(400_000 + 480 * len(batch))
        costs[batch] = -network.merits(features.of(words.take(batch, 1)))
    return costs


def varied(space: SearchSpace, waiting: bytes, words: Array, effort: Effort) -> Array:
    """The network, but a row costs more for each better one that ends alike, or is as long.

    Left alone, the network fills a sweep with rows that are much the same, and fail together.
    """
    costs = (learned(space, waiting, words, effort) // _MERIT_STEP).astype(np.int64)
    effort.spend(100_000 + 70 * len(costs))
    sizes = packed.lengths(words)
    last_three = packed.tails(words, sizes)[0] >> np.uint64(40)
    for kinds in (last_three, sizes):
        costs += _crowding(kinds, costs)
    return costs


def _crowding(kinds: Array, costs: Array) -> Array:
    """Grows with the logarithm of each row's place among its kind. A kind has up to 24 bits."""
    keys = kinds.astype(np.uint64) << np.uint64(40)
    keys |= np.minimum(costs - costs.min(), 2**18 - 1).astype(np.uint64) << np.uint64(22)
    packed.numbered(keys).sort()
    starts = np.diff(keys >> np.uint64(40), prepend=np.uint64(0)) != 0
    places = np.arange(len(keys), dtype=np.int32)
    places -= np.maximum.accumulate(places * starts)
    # A float's bits are close to its logarithm, and unlike `log` are the same on every machine.
    logarithms = (places + 1).astype(np.float32).view(np.int32) >> 15
    found = np.empty(len(keys), np.int32)
    found[(keys & np.uint64(2**22 - 1)).view(np.int64)] = logarithms * _CROWDING >> 8
    return found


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
