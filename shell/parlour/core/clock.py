"""A game's clock."""

import time


class Clock:
    """Counts time at the table. A change of the wall clock does not affect it."""

    def __init__(self, seconds: float = 0.0) -> None:
        self._banked = seconds
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def seconds(self) -> float:
        return self._banked + (0.0 if self._since is None else time.monotonic() - self._since)

    def run(self, running: bool) -> None:
        self._banked = self.seconds
        self._since = time.monotonic() if running else None
