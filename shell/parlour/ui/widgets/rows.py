"""A list in columns. Only the rows in view are worded and drawn, so it may be any length."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from rich.cells import cell_len
from textual.binding import Binding

from parlour.api import Refused
from parlour.canvas import Canvas
from parlour.drawing.cells import fitted
from parlour.ui.widgets.canvas_widget import LIT, CanvasWidget

T = TypeVar("T")


class Rows(CanvasWidget, Generic[T], can_focus=True):
    """`columns` gives each title its width: negative to align right, and 0 for what is left."""

    BINDINGS = [
        Binding("up", "step(-1)", show=False),
        Binding("down", "step(1)", show=False),
        Binding("pageup", "step(-10)", show=False),
        Binding("pagedown", "step(10)", show=False),
        Binding("home", "step(-1000000)", show=False),
        Binding("end", "step(1000000)", show=False),
        Binding("enter", "choose", show=False),
    ]
    DEFAULT_CSS = "Rows { height: 1fr; }"

    def __init__(
        self,
        columns: Mapping[str, int],
        cells: Callable[[T], Sequence[str]],
        choose: Callable[[], object],
        empty: str = "",
    ) -> None:
        super().__init__()
        self._columns, self._cells, self._choose, self.empty = columns, cells, choose, empty
        self.items: Sequence[T] = ()
        self._cursor = self._top = 0

    @property
    def current(self) -> T:
        if not self.items:
            raise Refused("There is nothing in the list.")
        return self.items[self._cursor]

    def fill(self, items: Sequence[T], cursor: int = 0) -> None:
        self.items, self._cursor = items, cursor
        self.action_step(0)

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(0, 0, canvas.width, canvas.height, "on panel")
        room = max(canvas.height - 1, 1)
        self._top = max(
            min(self._top, self._cursor, len(self.items) - room), self._cursor - room + 1, 0
        )
        self._row(canvas, 0, list(self._columns), "muted on bar")
        if not self.items:
            canvas.centre(0, min(2, room), canvas.width, self.empty, "muted")
        for y, item in enumerate(self.items[self._top : self._top + room], 1):
            index = self._top + y - 1
            lit = LIT if self.has_focus else "bold underline text on button"
            self._row(canvas, y, self._cells(item), lit if index == self._cursor else "text")
            canvas.spot(str(index), 0, y, canvas.width, 1)
        for y, more, arrow in (
            (1, self._top, "↑"),
            (room, len(self.items) > self._top + room, "↓"),
        ):
            if more:
                canvas.text(canvas.width - 1, y, arrow, "bold accent on panel")

    def press(self, spot: str) -> None:
        self.action_step(int(spot) - self._cursor)
        if self.clicks == 2:
            self.action_choose()

    def action_step(self, by: int) -> None:
        self._cursor = max(min(self._cursor + by, len(self.items) - 1), 0)
        self.redraw()

    def action_choose(self) -> None:
        if self.items:
            self._choose()

    def on_mouse_scroll_down(self) -> None:
        self.action_step(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_step(-1)

    def _row(self, canvas: Canvas, y: int, cells: Sequence[str], style: str) -> None:
        canvas.fill(0, y, canvas.width, 1, style)
        x, rest = 1, canvas.width - sum(abs(width) + 2 for width in self._columns.values())
        for text, width in zip(cells, self._columns.values(), strict=True):
            size = abs(width) or max(rest, 1)
            text = fitted(text, size)
            canvas.text(x + (size - cell_len(text)) * (width < 0), y, text, style)
            x += size + 2
