"""A row that turns through named pages."""

from collections.abc import Callable, Mapping
from typing import Any

from parlour.canvas import Canvas
from parlour.ui.widgets.canvas_widget import CanvasWidget


class Stepper(CanvasWidget):
    def __init__(self, pressed: Callable[[int], object]) -> None:
        super().__init__()
        self.pages: Mapping[Any, str] = {None: ""}
        self._pressed, self._index = pressed, 0

    @property
    def page(self) -> Any:
        return list(self.pages)[self._index]

    def turn(self, by: int) -> None:
        self._index = (self._index + by) % len(self.pages)
        self.redraw()

    def press(self, spot: str) -> None:
        self._pressed(int(spot))

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(0, 0, canvas.width, 1, "on panel")
        where = f"  ({self._index + 1} of {len(self.pages)})" * (len(self.pages) > 1)
        left = canvas.width // 2 - 32
        canvas.centre(left + 4, 0, 56, self.pages[self.page] + where, "bold text")
        if where:
            canvas.button("-1", left, 0, "←")
            canvas.button("1", left + 61, 0, "→")
