"""Tells every player's process when too many move at once for all to be animated."""

import mmap
import time

MOVES_FOR_A_CORE = 35
"""In a second. Animation is more than half of what a move costs."""
_WINDOW_SECONDS = 0.3


class Crowd:
    """The times of the last few moves, in memory that a fork shares.

    It has no lock: at worst, two players overwrite one time, and one more move is animated.
    """

    def __init__(self, cores: int) -> None:
        count = round(MOVES_FOR_A_CORE * cores * _WINDOW_SECONDS)
        self._times = memoryview(mmap.mmap(-1, 8 * count)).cast("d")

    def note_move(self) -> None:
        times = self._times.tolist()
        self._times[times.index(min(times))] = time.monotonic()

    def is_busy(self) -> bool:
        return time.monotonic() - min(self._times) < _WINDOW_SECONDS
