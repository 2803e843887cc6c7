"""Counts the search's work, so that it stops at the same point on every machine."""

from collections.abc import Callable

_BETWEEN_ASKS = 1_000_000


class Stopped(Exception):
    """The job's time is up."""


class Effort:
    """Work is charged by fixed prices, each about a nanosecond on the machine that set them."""

    def __init__(self, stop: Callable[[], bool]) -> None:
        self._stop = stop
        self._credit = 0
        self.asks = 0
        """How often `stop` has been asked: about once for each millisecond of work."""
        self.rows = 0
        """How many different rows the sweeps have made."""

    def spend(self, work: int) -> None:
        self._credit -= work
        while self._credit < 0:
            self._credit += _BETWEEN_ASKS
            self.asks += 1
            if self._stop():
                raise Stopped
