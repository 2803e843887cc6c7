"""The line under a table: a message, or else the table's keys."""

from collections.abc import Callable

from rich.cells import cell_len

from parlour.canvas import Canvas
from parlour.ui.widgets.bars import Items, draw_keys
from parlour.ui.widgets.canvas_widget import CanvasWidget, wrapped

_MAX_EXTRA_ROWS = 3


class StatusLine(CanvasWidget):
    """The start of a long message lies over the foot of the table, until the next message or a
    click on it. Growing instead would move every card.
    """

    def __init__(self, keys: Callable[[], Items]) -> None:
        super().__init__(id="status")
        self._keys = keys
        self._text, self._style = "", "text"
        self.extra = ExtraRows(self._draw_extra, lambda: self.set(""))
        """To be mounted in the same screen."""

    @property
    def is_blank(self) -> bool:
        return not self._text

    def has_room_for(self, text: str, width: int, rows: int) -> bool:
        extra = _MAX_EXTRA_ROWS if self.extra.is_attached else 0
        return len(_lines(text, width)) <= rows + extra

    def set(self, text: str, style: str = "text") -> None:
        self._text, self._style = text, style
        self.redraw()

    def clear(self) -> None:
        """Without drawing, so that a move's table is painted first."""
        self._text = ""

    def redraw(self) -> None:
        super().redraw()
        rows = len(self._split()[0])
        if rows or self.extra.display:
            self.extra.display = rows > 0
            self.extra.styles.height = rows
            self.extra.styles.offset = (0, self.region.y - rows)
            self.extra.redraw()

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(0, 0, canvas.width, canvas.height, "on panel")
        if self._text:
            self._draw_lines(canvas, self._split()[1])
        else:
            draw_keys(canvas, self._keys())

    def _split(self) -> tuple[list[str], list[str]]:
        """The lines that lie over the table, and those that fit here."""
        if not self._text or not self.size.area:
            return [], []
        lines = _lines(self._text, self.size.width)
        extra = min(max(len(lines) - self.size.height, 0), _MAX_EXTRA_ROWS)
        return lines[:extra], lines[extra:]

    def _draw_extra(self, canvas: Canvas) -> None:
        canvas.fill(0, 0, canvas.width, canvas.height, "on panel")
        self._draw_lines(canvas, self._split()[0])

    def _draw_lines(self, canvas: Canvas, lines: list[str]) -> None:
        for y, line in enumerate(lines):
            canvas.centre(0, y, canvas.width, line, self._style)


class ExtraRows(CanvasWidget):
    DEFAULT_CSS = "ExtraRows { display: none; layer: over; width: 100%; }"

    def __init__(self, draw: Callable[[Canvas], object], clicked: Callable[[], object]) -> None:
        super().__init__(draw)
        self._clicked = clicked

    def on_mouse_up(self) -> None:
        self._clicked()


def _lines(text: str, width: int) -> list[str]:
    return [text] if cell_len(text) <= width else wrapped(text, width)
