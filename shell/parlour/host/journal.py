"""The server's log on standard error: a line for each arrival, departure and refusal."""

import contextlib
import os
import queue
import threading
import time
from datetime import datetime

from parlour.core.words import printable

_BACKLOG = 10_000
_QUIET_SECONDS = 60


class Journal:
    """A thread does the writing, so a log that nobody reads never holds up a game."""

    def __init__(self) -> None:
        self._lines: queue.Queue[str | None] = queue.Queue(_BACKLOG)
        self._warned: dict[str, float] = {}
        self._writer = threading.Thread(target=self._keep_writing, name="log", daemon=True)
        self._writer.start()

    def write(self, text: str) -> None:
        with contextlib.suppress(queue.Full):
            self._lines.put_nowait(f"{datetime.now():%Y-%m-%d %H:%M:%S} {printable(text)}\n")

    def event(self, kind: str, origin: str, text: str) -> None:
        """`origin` is a door and an address."""
        self.write(f"{kind} {origin} {text}")

    def warn(self, text: str) -> None:
        """Says the same thing at most once a minute."""
        now = time.monotonic()
        self._warned = {
            each: when for each, when in self._warned.items() if now - when < _QUIET_SECONDS
        }
        if text not in self._warned:
            self._warned[text] = now
            self.write(f"warning {text}")

    def close(self) -> None:
        with contextlib.suppress(queue.Full):
            self._lines.put_nowait(None)
        self._writer.join(1)

    def _keep_writing(self) -> None:
        while line := self._lines.get():
            with contextlib.suppress(OSError):
                os.write(2, line.encode(errors="backslashreplace"))
