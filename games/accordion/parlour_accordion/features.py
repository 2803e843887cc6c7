"""What the network sees of a row: small counts. None depends on which rank or suit is which."""

from itertools import pairwise

import numpy as np

from parlour_accordion import packed
from parlour_accordion.packed import Array, count

_TAIL, _HEAD, _NEXT, _LAGS = 8, 5, 4, (1, 2, 3, 4)
_RANKS = np.arange(1, 14, dtype=np.uint8)[:, None, None]
_SUITS = np.arange(1, 5, dtype=np.uint8)[:, None, None]


def _pairs(first: int, size: int) -> list[tuple[int, int]]:
    return [(at, at + lag) for lag in _LAGS for at in range(first, first + size - lag)]


# Places in a grid of the next cards, a row's first cards, and its last.
_TAIL_PAIRS, _HEAD_PAIRS = _pairs(_NEXT + _HEAD, _TAIL), _pairs(0, _NEXT + _HEAD)
_NEARER, _FURTHER = np.array(_TAIL_PAIRS + _HEAD_PAIRS).T.copy()


class Features:
    """The features of rows that have the same cards `waiting`."""

    def __init__(self, waiting: bytes) -> None:
        self._next = np.frombuffer(waiting[-_NEXT:].rjust(_NEXT, b"\0"), np.uint8)[:, None]
        ahead = bytes(card >> 2 for card in reversed(waiting))
        to_come = bytes(map(ahead.count, range(14)))
        nearest = [(ahead + bytes([rank])).find(rank) for rank in range(14)]
        furthest = [ahead.rfind(rank) + 1 for rank in range(14)]
        self._by_last_rank = np.array(
            [list(to_come), nearest, [min(each, 6) for each in nearest], furthest], np.uint8
        )
        self._ranks_by_coming = [
            [rank - 1 for rank in range(1, 14) if to_come[rank] == coming] for coming in range(4)
        ]
        # The next cards, and the very last ones, which must be covered too.
        watched = waiting[:3].ljust(3, waiting[:1]) + waiting[-3:].rjust(3, waiting[:1])
        codes = np.frombuffer(watched, np.uint8)
        self._watched_ranks, self._watched_suits = codes >> 2, (codes & 3) + 1
        coming = np.frombuffer(waiting[::-1], np.uint8)
        spans = [coming[low:high, None, None] for low, high in pairwise((0, 3, 8, 16))]
        self._coming_ranks = np.array([count(span // 4 == _RANKS[:, 0]) for span in spans])
        self._coming_suits = np.array([count((span & 3) + 1 == _SUITS[:, 0]) for span in spans])
        self._stage = np.array([[min(len(waiting), most)] for most in (3, 6, 12, 52)], np.uint8)

    def of(self, words: Array) -> Array:
        """A column for each row."""
        cards = packed.grid(words, max(_HEAD, packed.longest(words)))
        real = cards != 0
        ranks, suits, sizes = cards // 4, (cards & 3) + real.view(np.uint8), count(real)
        ends = np.empty((_NEXT + _HEAD + _TAIL, len(sizes)), np.uint8)
        ends[:_NEXT], ends[_NEXT:-_TAIL] = self._next, cards[:_HEAD]
        ends[-_TAIL:] = packed.grid(packed.tails(words[: (len(cards) + 7) // 8], sizes), _TAIL)
        last, last_suit = ends[-1] // 4, (ends[-1] & 3) + 1
        sweeper = ranks == last
        found = [sizes[None], *_at_the_ends(ends, last), *_neighbours(cards, real, sweeper)]

        # Good play keeps one rank uncovered, to sweep up the rest.
        held = count(ranks == _RANKS, 1)
        here = np.arange(1, 5, dtype=np.uint8)[:, None, None]
        for coming, which in enumerate(self._ranks_by_coming):
            found.append(count(held.take(which, 0) == here[: 4 - coming], 1))
        countdown = np.arange(len(cards), 0, -1, dtype=np.uint8)[:, None]
        since = (countdown * sweeper.view(np.uint8)).max(0) + sizes - np.uint8(len(cards))
        in_suit = suits == _SUITS
        by_suit, sweeps = count(in_suit, 1), count(in_suit & sweeper, 1)
        singles = (count(sweeper), since, by_suit.max(0), by_suit.min(0), count(by_suit > 0))
        found += [self._by_last_rank.take(last, 1), np.array([*singles, count(suits == last_suit)])]

        # How the row suits the waiting cards. No two cards share both rank and suit.
        rank, suit = self._watched_ranks, self._watched_suits
        found += [held.take(rank - 1, 0), by_suit.take(suit - 1, 0), sweeps.take(suit - 1, 0)]
        found += [last == rank[:, None], last_suit == suit[:, None]]
        found.append(count(held * self._coming_ranks, 1) + count(by_suit * self._coming_suits, 1))
        found.append(self._stage.repeat(len(sizes), 1))
        return np.concatenate([each.view(np.uint8) for each in found])


def _comparable(cards: Array) -> tuple[Array, Array]:
    """Two recodings, in which a card has three bits of suit. No blank of one matches anything in
    the other: the xor of two codes is under 8 for a rank's match, and ends in 000 for a suit's.
    """
    blank = (cards == 0).view(np.uint8)
    codes = cards + (cards & 0xFC) + 1
    codes -= blank
    return codes, codes - blank


def _at_the_ends(ends: Array, last: Array) -> list[Array]:
    """Which cards match those near them: at the far end, and where the next cards come in."""
    nearer, further = _comparable(ends)
    difference = nearer.take(_NEARER, 0) ^ further.take(_FURTHER, 0)
    by_rank, by_suit = difference < 8, difference & 7 == 0
    tail = len(_TAIL_PAIRS)
    meets = by_rank[tail:] | by_suit[tail:]
    return [ends[:-1] // 4 == last, ends[-_TAIL:-1] != 0, by_rank[:tail], by_suit[:tail], meets]


def _neighbours(cards: Array, real: Array, sweeper: Array) -> list[Array]:
    """For each distance: the matches, and the cards that have none so near, or none in front."""
    nearer, further = _comparable(cards)
    flags = np.empty((5, *cards.shape), bool)
    by_rank, by_suit, lonely, immobile, stranded = flags
    lonely[:], immobile[:] = real, real
    counts = np.empty((5, len(_LAGS), cards.shape[1]), np.uint8)
    for lag in _LAGS:
        difference: Array = further[lag:] ^ nearer[:-lag]
        flags[:2, :lag] = False
        np.less(difference, 8, out=by_rank[lag:])
        difference &= 7
        np.equal(difference, 0, out=by_suit[lag:])
        apart = ~(by_rank | by_suit)
        flags[2:4] &= apart
        lonely[:-lag] &= apart[lag:]
        np.greater(immobile, sweeper, out=stranded)
        counts[:, lag - 1] = count(flags, 1)
    return [counts.reshape(-1, cards.shape[1])]
