"""Rows of tall buttons, with a cursor. It scrolls if they do not all fit."""

from collections.abc import Callable, Sequence

from textual.binding import Binding
from textual.geometry import Size

from parlour.canvas import Canvas
from parlour.ui.widgets.buttons import Button, draw_tall
from parlour.ui.widgets.canvas_widget import CanvasWidget

_COLUMNS = 3


class ButtonGrid(CanvasWidget, can_focus=True):
    BINDINGS = [
        Binding("left", "step(-1)", show=False),
        Binding("right", "step(1)", show=False),
        Binding("up", f"step(-{_COLUMNS})", show=False),
        Binding("down", f"step({_COLUMNS})", show=False),
        Binding("enter,space", "choose", show=False),
    ]
    DEFAULT_CSS = "ButtonGrid { height: auto; }"

    def __init__(self, buttons: Sequence[Button], choose: Callable[[int], object]) -> None:
        super().__init__()
        self._buttons, self._choose = buttons, choose
        self._rows = -(-len(buttons) // _COLUMNS)
        self._cursor = self._top = 0

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return 3 * self._rows - 1

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(0, 0, canvas.width, canvas.height, "on panel")
        pitch = 3 if 3 * self._rows - 1 <= canvas.height else 2
        room, row = max((canvas.height + pitch - 2) // pitch, 1), self._cursor // _COLUMNS
        self._top = max(min(self._top, row, self._rows - room), row - room + 1, 0)
        width = (canvas.width + 1) // _COLUMNS
        left = (canvas.width + 1 - width * _COLUMNS) // 2
        for index, button in enumerate(self._buttons):
            row, column = divmod(index, _COLUMNS)
            if self._top <= row < self._top + room:
                shown = button._replace(
                    spot=str(index), lit=self.has_focus and index == self._cursor
                )
                draw_tall(
                    canvas, left + column * width, (row - self._top) * pitch, width - 1, shown
                )
        if self._top + room < self._rows:
            canvas.text(canvas.width - 1, canvas.height - 1, "↓", "bold accent")

    def press(self, spot: str) -> None:
        self._choose(int(spot))

    def action_step(self, by: int) -> None:
        self._cursor = max(min(self._cursor + by, len(self._buttons) - 1), 0)
        self.redraw()

    def action_choose(self) -> None:
        if self._buttons:
            self._choose(self._cursor)

    def on_mouse_scroll_down(self) -> None:
        self.action_step(_COLUMNS)

    def on_mouse_scroll_up(self) -> None:
        self.action_step(-_COLUMNS)
