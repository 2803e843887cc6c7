"""Hides the table, and so stops the clock, until the next key or click."""

from textual import events
from textual.app import ComposeResult

from parlour.canvas import Canvas
from parlour.ui.base_screen import BaseScreen
from parlour.ui.widgets.canvas_widget import CanvasWidget


class Pause(BaseScreen[None]):
    DEFAULT_CSS = "Pause > CanvasWidget { height: 1fr; }"

    def __init__(self, disguised: bool = False) -> None:
        super().__init__()
        self._disguised = disguised

    def parts(self) -> ComposeResult:
        yield CanvasWidget(self._draw)

    def capture(self, event: events.Event) -> bool:
        if isinstance(event, events.Key | events.MouseUp):
            self.dismiss()
        return True

    def _draw(self, canvas: Canvas) -> None:
        if self._disguised:
            canvas.fill(0, 0, canvas.width, canvas.height, "on black")
            canvas.text(0, 0, "$ _", "white")
            return
        middle = canvas.height // 2
        canvas.centre(0, middle - 1, canvas.width, "Paused", "bold accent")
        how = "Tap" if self.touch else "Press a key or click"
        canvas.centre(0, middle + 1, canvas.width, f"{how} to go on.", "ink")
