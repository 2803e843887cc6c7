"""Shows canvases in a widget, sending the terminal only the cells that changed."""

import contextlib
from functools import lru_cache
from itertools import compress, count, groupby
from operator import ne

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment
from textual.color import TRANSPARENT
from textual.filter import LineFilter
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from parlour.canvas import Canvas
from parlour.compat.paint import send_cells
from parlour.drawing.cells import Row
from parlour.drawing.palette import is_unseen, style

_Piece = tuple[str, str, str]
"""A text, its ink and its paper."""
_Scheme = tuple[str, str | None, bool]
_GAP = 3
"""Changes that are fewer cells apart than this go as one run."""


class Painter:
    def __init__(self, widget: Widget) -> None:
        self._widget = widget
        self.canvas = Canvas(0, 0)
        self._scheme: _Scheme = ("", None, True)
        self._drawing_early = False

    def show(self, canvas: Canvas) -> None:
        """Raises `ValueError` for a bad style, and then shows what it showed before."""
        app, old = self._widget.app, self.canvas
        scheme = (app.theme, app.console.color_system, canvas.look.colour)
        if (old.width, old.height, self._scheme) != (canvas.width, canvas.height, scheme):
            check_styles(canvas)
            self.canvas, self._scheme = canvas, scheme
            if not self._drawing_early:
                self._widget.refresh()
            return
        filters = tuple(self._widget.get_line_filters())
        runs = {
            Region(x, y, end - x, 1): "".join(
                [_rendered(piece, scheme, filters, app.console) for piece in _pieces(now, x, end)]
            )
            for y, (was, now) in enumerate(zip(old.grid.rows, canvas.grid.rows, strict=True))
            if was != now
            for x, end in _changes(was, now)
        }
        self.canvas = canvas
        if runs and not send_cells(self._widget, runs):
            self._widget.refresh(*runs)

    def line(self, y: int) -> Strip:
        if y == 0 and not self.canvas.height:
            self._draw_early()
        canvas = self.canvas
        if y >= canvas.height:
            return Strip.blank(canvas.width)
        pieces = _pieces(canvas.grid.rows[y], 0, canvas.width)
        return Strip([_segment(piece, self._scheme) for piece in pieces], canvas.width)

    def _draw_early(self) -> None:
        """Textual paints a new widget before telling it its size, so it would flash blank.

        A table that is not ready may fail here. If it is broken, it fails again once told.
        """
        self._drawing_early = True
        with contextlib.suppress(Exception, SystemExit):
            getattr(self._widget, "redraw", self._widget.refresh)()
        self._drawing_early = False


def check_styles(canvas: Canvas) -> None:
    """Raises `ValueError` for a bad style."""
    for _, inks, papers in canvas.grid.rows:
        for ink, paper in set(zip(inks, papers, strict=True)):
            style(ink, paper, "dark", None, True)


def _pieces(row: Row, start: int, stop: int) -> list[_Piece]:
    chars, inks, papers = row
    pieces, x = [], start
    for (ink, paper), run in groupby(zip(inks[start:stop], papers[start:stop], strict=True)):
        end = x + len(list(run))
        pieces.append(("".join(chars[x:end]), ink, paper))
        x = end
    return pieces


def _segment(piece: _Piece, scheme: _Scheme) -> Segment:
    text, ink, paper = piece
    if is_unseen(ink, paper, scheme[0]):
        text = " " * cell_len(text)
    return Segment(text, style(ink, paper, *scheme))


@lru_cache(1024)
def _rendered(
    piece: _Piece, scheme: _Scheme, filters: tuple[LineFilter, ...], console: Console
) -> str:
    """With its escape codes, as the compositor would send it."""
    strip = Strip([_segment(piece, scheme)])
    for each in filters:
        strip = strip.apply_filter(each, TRANSPARENT)
    return strip.render(console)


def _changes(was: Row, now: Row) -> list[list[int]]:
    runs: list[list[int]] = []
    chars, differ = now[0], map(ne, zip(*was, strict=True), zip(*now, strict=True))
    for x in compress(count(), differ):
        # Take in the other half of a wide character.
        start = x if chars[x] else x - 1
        end = x + 2 if chars[x + 1 : x + 2] == [""] else x + 1
        if runs and start - runs[-1][1] < _GAP:
            runs[-1][1] = end
        else:
            runs.append([start, end])
    return runs
