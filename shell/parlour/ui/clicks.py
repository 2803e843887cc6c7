"""Keeps the second half of a double click from landing on a screen that the first half opened."""

import time

from textual import events

_DOUBLE_CLICK_SECONDS = 0.5


class ClickGuard:
    def __init__(self) -> None:
        self._screen: object = None
        self._place, self._when = (0, 0), 0.0
        self._dropping = False

    def falls_through(self, event: events.Event, screen: object) -> bool:
        """True for a press, and its release, that were aimed at a screen which has gone."""
        if isinstance(event, events.Key):
            self._screen = None
        if isinstance(event, events.MouseUp):
            dropped, self._dropping = self._dropping, False
            return dropped
        if not isinstance(event, events.MouseDown) or event.button != 1:
            return False
        now, (x, y) = time.monotonic(), self._place
        again = now - self._when < _DOUBLE_CLICK_SECONDS and abs(event.x - x) <= 1 and event.y == y
        self._dropping = again and self._screen is not None and self._screen is not screen
        if not self._dropping:
            self._screen, self._place = screen, (event.x, event.y)
        self._when = now
        return self._dropping
