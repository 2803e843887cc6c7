"""The app as a browser gets it. It tells the page what a finger or a key means just now."""

import base64
import json
from typing import Any

from textual import events
from textual.widgets import Input

from parlour.host.visitor import VisitorApp
from parlour.ui.screens.lobby import Lobby

_SCENE = 7770
"""The number of our own escape sequence, which page/page.js reads."""
_ROWS_FOR_A_GAME = 4


class BrowserApp(VisitorApp):
    _scene: dict[str, Any] | None = None

    def post_display_hook(self) -> None:
        super().post_display_hook()
        if not self.screen_stack:
            return
        screen = self.screen
        field = screen.focused if isinstance(screen.focused, Input) else None
        table = getattr(screen, "table", None)
        scene: dict[str, object] = {
            "field": None if field is None else (*field.region, id(field)),
            "table": None if table is None else table.region,
            # How many rows a finger travels for one notch of the wheel.
            "notch": _ROWS_FOR_A_GAME if isinstance(screen, Lobby) else 1,
            "offer": getattr(screen, "copyable", None),
        }
        if scene != self._scene:
            self._scene = scene
            self._tell_page(scene)

    def on_resize(self, event: events.Resize) -> None:
        """On a phone, text follows the finger row for row."""
        self.scroll_sensitivity_y = 1 if event.size.width < 80 else 2

    def copy_text(self, text: str) -> str:
        """Only the page knows whether the browser let it copy, so it is the one to say."""
        self.copy_to_clipboard(text)
        return text

    def send_away(self, why: str) -> None:
        self._tell_page({"farewell": why})
        super().send_away(why)

    def _tell_page(self, facts: dict[str, Any]) -> None:
        self.write_raw(f"\x1b]{_SCENE};{base64.b64encode(json.dumps(facts).encode()).decode()}\a")
