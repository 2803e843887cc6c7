"""Rows of tall buttons, with a cursor. It scrolls if they do not all fit."""

import math
from collections.abc import Callable, Sequence

from rich.cells import cell_len
from textual.binding import Binding
from textual.geometry import Size

from parlour.canvas import Canvas
from parlour.ui.widgets.buttons import Button, draw_tall
from parlour.ui.widgets.canvas_widget import CanvasWidget

LEAST_WIDTH = 12
_PITCH = 3
"""A button is two rows high, with a row between it and the next."""


class ButtonGrid(CanvasWidget, can_focus=True):
    BINDINGS = [
        Binding("left", "step(-1)", show=False),
        Binding("right", "step(1)", show=False),
        Binding("up", "step_rows(-1)", show=False),
        Binding("down", "step_rows(1)", show=False),
        Binding("enter,space", "choose", show=False),
    ]
    DEFAULT_CSS = "ButtonGrid { height: auto; }"

    def __init__(self, buttons: Sequence[Button], choose: Callable[[int], object]) -> None:
        super().__init__()
        self._buttons, self._choose = buttons, choose
        self._cursor = self._top = 0

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return _PITCH * self._shape(width)[1] - 1

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(0, 0, canvas.width, canvas.height, "on panel")
        columns, rows = self._shape(canvas.width)
        room, row = max((canvas.height + 1) // _PITCH, 1), self._cursor // columns
        self._top = max(min(self._top, row, rows - room), row - room + 1, 0)
        width = (canvas.width + 1) // columns
        left = (canvas.width + 1 - width * columns) // 2
        for index, button in enumerate(self._buttons):
            row, column = divmod(index, columns)
            if self._top <= row < self._top + room:
                lit = self.has_focus and index == self._cursor
                x, y = left + column * width, (row - self._top) * _PITCH
                draw_tall(canvas, x, y, width - 1, button._replace(spot=str(index), lit=lit))
        if self._top + room < rows:
            canvas.text(canvas.width - 1, canvas.height - 1, "↓", "bold accent")

    def press(self, spot: str) -> None:
        self._choose(int(spot))

    def action_step(self, by: int) -> None:
        self._cursor = max(min(self._cursor + by, len(self._buttons) - 1), 0)
        self.redraw()

    def action_step_rows(self, by: int) -> None:
        self.action_step(by * self._shape(self.size.width)[0])

    def action_choose(self) -> None:
        if self._buttons:
            self._choose(self._cursor)

    def on_mouse_scroll_down(self) -> None:
        self.action_step_rows(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_step_rows(-1)

    def _shape(self, width: int) -> tuple[int, int]:
        """Columns and rows. A label with no key under it may take both of its button's rows."""
        labels = [cell_len(button.label) for button in self._buttons if button.key]
        columns = max((width + 1) // (max([LEAST_WIDTH, *labels]) + 1), 1)
        return columns, math.ceil(len(self._buttons) / columns)
