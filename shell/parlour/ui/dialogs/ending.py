"""The question that comes before a game is ended early."""

from collections.abc import Callable
from typing import Any

from textual import events

from parlour.core import words
from parlour.core.session import Session
from parlour.ui.dialogs.base import Question


class EndQuestion(Question):
    """Terminals also paste with the right button, so one right click only asks."""

    def __init__(
        self, session: Session[Any], end: Callable[[], object], *, has_mouse: bool
    ) -> None:
        score = words.scored(session.game, session.score)
        text = f"End the game here, with {score}?"
        if session.game.can_end and has_mouse:
            text += " A right click confirms."
        super().__init__("End the game", text, {"End it": end}, cancel="Play on")
        self._end = end

    def capture(self, event: events.Event) -> bool:
        if super().capture(event):
            return True
        if isinstance(event, events.MouseDown) and event.button == 3:
            self.close_then(self._end)
            return True
        return False
