"""A small neural network that judges rows under standard rules, where wins are hardest to find.

`scripts/accordion_network.py` fits its weights.
"""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from parlour_accordion.search_space import Row, SearchSpace

WEIGHTS = Path(__file__).with_name("network.txt")
_TAIL, _HEAD, _NEXT, _LAGS = 8, 5, 4, (1, 2, 3, 4)
_PAD, _BATCH = b"\xff", 4096

Array = NDArray[Any]


def ranked(
    puzzle: SearchSpace, waiting: Row, rows: Sequence[Row], layers: Sequence[Array] | None = None
) -> list[Row]:
    """The most promising first."""
    merits = [
        activations(layers or load(), features(puzzle, waiting, rows[at : at + _BATCH]))[-1][0]
        for at in range(0, len(rows), _BATCH)
    ]
    return [rows[index] for index in np.argsort(-np.concatenate(merits)).tolist()]


@cache
def load() -> list[Array]:
    """A matrix for each layer. Its last column is the bias."""
    blocks = WEIGHTS.read_text(encoding="ascii").split("\n\n")
    return [np.loadtxt(block.splitlines(), np.float32, ndmin=2) for block in blocks]


def activations(layers: Sequence[Array], inputs: Array) -> list[Array]:
    """The inputs, and then each layer's outputs. A column is one row of cards."""
    found = [inputs.astype(np.float32)]
    for layer in layers:
        sums = layer[:, :-1] @ found[-1] + layer[:, -1:]
        found.append(sums if layer is layers[-1] else np.maximum(sums, 0, out=sums))
    return found


def features(puzzle: SearchSpace, waiting: Row, rows: Sequence[Row]) -> Array:
    """Small counts, a column for each row. None depends on which rank or suit is which."""
    longest = max(_TAIL, *map(len, rows))
    tails = b"".join([row.rjust(longest, _PAD) for row in rows])
    next_cards = waiting[-_NEXT:].rjust(_NEXT, _PAD)
    heads = next_cards + next_cards.join([row[:_HEAD].ljust(_HEAD, _PAD) for row in rows])

    def grid(cards: bytes, table: bytes) -> Array:
        return np.frombuffer(cards.translate(table), np.uint8).reshape(len(rows), -1).T.copy()

    def count(flags: Array) -> Array:
        total: Array = flags.view(np.uint8).sum(0, np.uint8)
        return total

    ranks, suits = grid(tails, puzzle.ranks), grid(tails, puzzle.suits)
    real, last = suits < 4, ranks[-1]
    sweeper = ranks == last
    found: list[Array] = [count(real), count(sweeper), sweeper[-_TAIL:-1], real[-_TAIL:-1]]

    # Which cards match those near them: in all, at the far end, and where the next cards come in.
    head_ranks, head_suits = grid(heads, puzzle.ranks), grid(heads, puzzle.suits)
    lonely, immobile = real.copy(), real.copy()
    for lag in _LAGS:
        by_rank, by_suit = ((each[lag:] == each[:-lag]) & real[:-lag] for each in (ranks, suits))
        found += [count(by_rank), count(by_suit), by_rank[lag - _TAIL :], by_suit[lag - _TAIL :]]
        apart = ~(by_rank | by_suit)
        lonely[lag:] &= apart
        lonely[:-lag] &= apart
        immobile[lag:] &= apart
        found += [count(lonely), count(immobile), count(immobile & ~sweeper)]
        meets = (head_ranks[lag:] == head_ranks[:-lag]) | (head_suits[lag:] == head_suits[:-lag])
        found.append(meets & (head_suits[lag:] < 4) & (head_suits[:-lag] < 4))
    found.append(head_ranks == last)

    # Good play keeps one rank uncovered, to sweep up the rest.
    ahead = waiting[::-1].translate(puzzle.ranks)
    to_come = np.array([ahead.count(rank) for rank in range(14)], np.uint8)
    held = np.stack([count(ranks == rank) for rank in range(14)])
    for here in range(1, 5):
        found += [count(held[to_come == coming] == here) for coming in range(5 - here)]
    nearest = np.array([(ahead + bytes([rank])).find(rank) for rank in range(14)], np.uint8)
    furthest = np.array([ahead.rfind(rank) + 1 for rank in range(14)], np.uint8)
    behind, since = np.zeros_like(last, bool), np.zeros_like(last)
    for is_sweeper in sweeper:
        behind |= is_sweeper
        since += behind
    found += [to_come[last], nearest[last], np.minimum(nearest, 6)[last], furthest[last], since]
    by_suit = np.stack([count(suits == suit) for suit in range(4)])
    sweeps = np.stack([count(sweeper & (suits == suit)) for suit in range(4)])
    found += [by_suit.max(0), by_suit.min(0), count(by_suit > 0), count(suits == suits[-1])]

    # How the row suits the next cards, and the very last ones, which must be covered too.
    for card in (*waiting[:3].ljust(3, waiting[:1]), *waiting[-3:].rjust(3, waiting[:1])):
        rank, suit = puzzle.ranks[card], puzzle.suits[card]
        found += [held[rank], by_suit[suit], sweeps[suit], last == rank, suits[-1] == suit]
    for low, high in pairwise((0, 3, 8, 16)):
        span = waiting[::-1][low:high]
        friends = bytes(sum(row[card] for card in span) for row in puzzle.match).ljust(256, b"\0")
        found.append(grid(tails, friends).sum(0, np.uint8))
    found += [np.full_like(last, min(len(waiting), most)) for most in (3, 6, 12, 52)]
    return np.vstack(found, dtype=np.uint8)
