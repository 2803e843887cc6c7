"""The search of every line that could win. It runs a little at a time, between other sweeps."""

from parlour_accordion.effort import Effort
from parlour_accordion.search_space import Merge, SearchSpace
from parlour_accordion.sweep import Sweep

_PART = 150_000
"""A sweep with more rows than this goes on in halves, one after the other, to bound its memory."""
_MOST = 1_500_000
"""If one card makes more rows than this, the proof is given up."""
_LAST_CARDS = 12
"""Rows multiply with each card, until about this many are left and most new rows are hopeless."""


class Proof:
    def __init__(self, space: SearchSpace, effort: Effort) -> None:
        self._effort = effort
        self._parts = [Sweep(space, effort)]
        self._whole = True
        self.line: list[Merge] = []
        """The longest line found, which wins if any does."""

    @property
    def complete(self) -> bool:
        return self._whole and not self._parts

    def advance(self, asks: int, rows: int) -> None:
        """Works for about `asks`, unless it seems that one card will make more than `rows`."""
        until = self._effort.asks + asks
        while self._parts and self._effort.asks < until and self._forecast() <= rows:
            sweep = self._parts.pop()
            if not sweep.left:
                self.line = max(self.line, sweep.line(), key=len)
                if len(self.line) == len(sweep.space.row) - 1:
                    self._parts.clear()
            elif len(sweep) > _PART:
                self._parts += sweep.halves()
            else:
                sweep.take_in(_MOST, prune=True)
                self._parts.append(sweep)
                if not sweep.whole:
                    self._parts, self._whole = [], False

    def _forecast(self) -> int:
        total = 0
        for sweep in self._parts:
            growing = max(0, sweep.left - _LAST_CARDS)
            total += len(sweep) * 4**growing // 3**growing
        return total
