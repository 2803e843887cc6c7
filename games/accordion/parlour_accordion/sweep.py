"""One pass over a position, from the end of its row to the start.

After taking in each card, a sweep finds every row that merges can make of the cards so far.
Merges that do not overlap can be made in either order, so the one further from the front goes
first. Then the new card is in the first merge, and after a merge that reaches place n only those
that start before n need to be tried.
"""

from __future__ import annotations

from copy import copy
from functools import cache
from typing import NamedTuple

import numpy as np

from parlour_accordion import connectivity, packed
from parlour_accordion.effort import Effort
from parlour_accordion.heuristics import Judge
from parlour_accordion.packed import Array
from parlour_accordion.search_space import Merge, SearchSpace

_SPREAD = 6
"""A sweep makes no more than about this many times its width of rows for each card."""
_MOST = 500_000
"""Nor more than this, or the record of how they were made would outgrow a solver's memory."""
_BATCH = 16_000
"""Rows are merged this many at a time, which stay in the processor's cache."""
_FEW = 100
"""A growing wave of more rows than this is searched for repeats before it is merged further."""


class _Wave(NamedTuple):
    """Rows that took the same number of merges since the last card came in."""

    words: Array
    sets: Array | None
    """Their cards, as `connectivity` wants them, once that can prove something."""
    parents: Array
    """Where each came from in the wave before."""
    merges: Array
    """The number of the merge that made each."""


class _Step(NamedTuple):
    """How the rows were made after one card. They are numbered through all the waves."""

    origins: Array | None
    """The number in the step before of each row of the first wave."""
    waves: list[tuple[Array, Array]]
    """The parents and merges of each later wave."""
    first: int
    """How many rows the first wave has."""


class _Merges:
    """Every merge that the offsets allow, numbered so that those nearest the front come first."""

    def __init__(self, offsets: tuple[int, ...]) -> None:
        self.places = [
            (low - offset, low) if offset < 0 else (low, low + offset)
            for low in range(51)
            for offset in offsets
        ]
        self.sources, self.targets = np.array(self.places).T.copy()
        self.starts = np.minimum(self.sources, self.targets).astype(np.uint8)[:, None]
        self.reaches = np.maximum(self.sources, self.targets).astype(np.uint8)
        self.at_target = packed.pack([bytes(target) + b"\1" for _, target in self.places])
        self.before_source = packed.pack(
            [b"\xff" * source for source, _ in self.places] + [bytes(56)]
        )
        self.each_start, self.span = len(offsets), max(map(abs, offsets))


_merges_for = cache(_Merges)


class Sweep:
    def __init__(self, space: SearchSpace, effort: Effort) -> None:
        packed.keep_freed_memory()
        self.space, self._effort = space, effort
        self.left = len(space.row)
        """How many cards are still to be taken in."""
        self.words = packed.pack([b""])
        self.whole = True
        """No row that could win has been dropped."""
        self._merges = _merges_for(space.offsets)
        self._sets: Array | None = None
        self._origins: Array | None = None
        self._steps: tuple[_Step, ...] = ()

    def __len__(self) -> int:
        return int(self.words.shape[1])

    def halves(self) -> list[Sweep]:
        """Two sweeps that share out the rows. Rows that end alike stay together, since those are
        the ones that merges turn into the same row.
        """
        self._effort.spend(100 * len(self))
        keys = packed.numbered(packed.tails(self.words, packed.lengths(self.words))[0])
        lower = keys < np.partition(keys, len(self) // 2)[len(self) // 2]
        halves = [copy(self), copy(self)]
        for half, flags in zip(halves, (lower, ~lower), strict=True):
            half.keep(flags.nonzero()[0])
        return halves

    def finish(self, judge: Judge, width: int, prune: bool, slack: int = 0) -> None:
        self.advance(0, judge, width, prune, slack)

    def advance(self, left: int, judge: Judge, width: int, prune: bool, slack: int) -> None:
        """Takes in cards until only `left` are waiting, keeping `width` rows before each.

        Up to `slack` rows more all stay, which for a few is quicker than to judge them.
        """
        while self.left > left:
            if len(self) > width + slack:
                self.narrow(judge, width)
            self.take_in(min(_SPREAD * width + 2 * slack + 200, _MOST), prune)

    def take_in(self, most: int, prune: bool) -> None:
        """Takes in the next card. It stops merging when it has made about `most` rows.

        With `prune` it drops rows that cannot win, though the fewest piles may be among them.
        """
        space, effort = self.space, self._effort
        effort.spend(40_000 + 10 * len(self))
        waiting = space.row[: self.left]
        if prune and self._sets is None and connectivity.can_split(space, waiting[:-1]):
            effort.spend(40 * len(self))
            self._sets = connectivity.card_sets(self.words, waiting)
        self.left -= 1
        words = packed.with_front(self.words, waiting[-1])
        nothing = np.zeros(0, np.uint8)
        waves, reaches = [_Wave(words, self._sets, nothing, nothing)], None
        room = most - len(self)
        while (wave := self._next_wave(waves[-1], reaches, room)) is not None:
            if len(wave.parents) > max(_FEW, waves[-1].words.shape[1]):
                wave = self._without_repeats(wave)
            waves.append(wave)
            reaches = self._merges.reaches.take(wave.merges)
            room -= len(reaches)
        trail = [(wave.parents, wave.merges) for wave in waves[1:]]
        self._steps += (_Step(self._origins, trail, len(self)),)
        self.words = np.concatenate([wave.words for wave in waves], 1)
        if self._sets is not None:
            self._sets = np.concatenate([wave.sets for wave in waves])
        del waves, words
        effort.spend(30 * len(self))
        self._origins = None
        self.keep(packed.distinct(self.words).nonzero()[0])
        effort.rows += len(self)

    def narrow(self, judge: Judge, width: int) -> None:
        """Keeps the `width` most promising rows. Of equals, the earlier stay."""
        costs = judge(self.space, self.space.row[: self.left], self.words, self._effort)
        bar = np.partition(costs, width)[width]
        chosen = costs < bar
        chosen[(costs == bar).nonzero()[0][: width - np.count_nonzero(chosen)]] = True
        self.keep(chosen.nonzero()[0])
        self.whole = False

    def line(self) -> list[Merge]:
        """The merges that make the shortest row."""
        index = int(packed.lengths(self.words).argmin())
        merges, origins = [], self._origins
        for left, step in enumerate(reversed(self._steps), self.left):
            if origins is not None:
                index = int(origins[index])
            depth, size = 0, step.first
            while index >= size:
                index -= size
                size = len(step.waves[depth][0])
                depth += 1
            for parents, numbers in reversed(step.waves[:depth]):
                source, target = self._merges.places[numbers[index]]
                merges.append((left + source, left + target))
                index = int(parents[index])
            origins = step.origins
        return merges[::-1]

    def keep(self, indices: Array) -> None:
        self.words = self.words.take(indices, 1)
        if self._sets is not None:
            self._sets = self._sets.take(indices)
        if self._origins is None:
            self._origins = indices.astype(np.int32)
        else:
            self._origins = self._origins.take(indices)

    def _without_repeats(self, wave: _Wave) -> _Wave:
        """Of equal rows, the one stays whose merge reached furthest: it leaves the most to try."""
        self._effort.spend(40_000 + 60 * len(wave.parents))
        order = np.argsort(~self._merges.reaches.take(wave.merges), kind="stable")
        kept = order[packed.distinct(wave.words.take(order, 1))]
        sets = None if wave.sets is None else wave.sets.take(kept)
        return _Wave(
            wave.words.take(kept, 1), sets, wave.parents.take(kept), wave.merges.take(kept)
        )

    def _next_wave(self, wave: _Wave, reaches: Array | None, room: int) -> _Wave | None:
        parts = []
        for start in range(0, wave.words.shape[1], _BATCH):
            if room <= 0:
                self.whole = False
                break
            if part := self._merge_batch(wave, reaches, start):
                parts.append(part)
                room -= len(part.parents)
        if len(parts) < 2:
            return parts[0] if parts else None
        words, sets, parents, merges = zip(*parts, strict=True)
        return _Wave(
            np.concatenate(words, 1),
            None if wave.sets is None else np.concatenate(sets),
            np.concatenate(parents),
            np.concatenate(merges),
        )

    def _merge_batch(self, wave: _Wave, reaches: Array | None, start: int) -> _Wave | None:
        table, batch = self._merges, slice(start, start + _BATCH)
        words = wave.words[:, batch]
        size = words.shape[1]
        reach = 1 if reaches is None else min(51, int(reaches[batch].max()))
        tried = reach * table.each_start
        self._effort.spend(65_000 + 35 * size)
        cards = packed.grid(words, reach + table.span)
        movers, covered = cards.take(table.sources[:tried], 0), cards.take(table.targets[:tried], 0)
        legal = self.space.matching(movers, covered)
        if reaches is not None:
            legal &= table.starts[:tried] < reaches[batch]
        found = legal.ravel().nonzero()[0]
        if not len(found):
            return None
        merges = found // size
        parents = found - merges * size
        sets = None
        if wave.sets is not None:
            sets = wave.sets[batch].take(parents) ^ connectivity.BITS.take(covered.take(found))
            hopeful = connectivity.joined(sets, self.space.line.rules).nonzero()[0]
            if not len(hopeful):
                return None
            sets, found, merges, parents = (a.take(hopeful) for a in (sets, found, merges, parents))
        parents += start
        rows = wave.words.take(parents, 1)
        front = min(len(rows), (len(cards) + 7) // 8)
        rows[:front] ^= table.at_target[:front].take(merges, 1) * (movers ^ covered).take(found)
        made = packed.without_front(rows)
        made[:front] ^= (made[:front] ^ rows[:front]) & table.before_source[:front].take(merges, 1)
        return _Wave(made, sets, parents.astype(np.int32), merges.astype(np.uint16))
