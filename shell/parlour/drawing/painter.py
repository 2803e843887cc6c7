"""Shows canvases in a widget, sending the terminal only the cells that changed."""

import time
from functools import lru_cache
from itertools import compress, count, groupby
from operator import ne

from rich.console import Console
from rich.segment import Segment
from textual._compositor import CompositorUpdate
from textual.color import TRANSPARENT
from textual.filter import LineFilter
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from parlour.canvas import Canvas
from parlour.drawing.palette import style

_Row = tuple[list[str], list[str], list[str]]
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

    def show(self, canvas: Canvas) -> None:
        """Raises `ValueError` for a bad style, and then shows what it showed before."""
        app, old = self._widget.app, self.canvas
        scheme = (app.theme, app.console.color_system, canvas.look.colour)
        if (old.width, old.height, self._scheme) != (canvas.width, canvas.height, scheme):
            check_styles(canvas)
            self.canvas, self._scheme = canvas, scheme
            self._widget.refresh()
            return
        filters = tuple(self._widget.get_line_filters())
        runs = {
            Region(x, y, end - x, 1): "".join(
                [_rendered(piece, scheme, filters, app.console) for piece in _pieces(now, x, end)]
            )
            for y, (was, now) in enumerate(zip(old._rows, canvas._rows, strict=True))
            if was != now
            for x, end in _changes(was, now)
        }
        self.canvas = canvas
        if runs and not self._send(runs):
            self._widget.refresh(*runs)

    def line(self, y: int) -> Strip:
        canvas = self.canvas
        if y >= canvas.height:
            return Strip.blank(canvas.width)
        pieces = _pieces(canvas._rows[y], 0, canvas.width)
        return Strip([_segment(piece, self._scheme) for piece in pieces], canvas.width)

    def _send(self, runs: dict[Region, str]) -> bool:
        """Writes the runs at once, if they are in plain view.

        Textual's compositor would wait for its timer, and send each row from its left edge.
        """
        widget, app = self._widget, self._widget.app
        if not widget.is_attached or not (screen := widget.screen).is_active or app._batch_count:
            return False
        if screen._layout_required or screen._repaint_required:
            return False
        corner, layers = widget.content_region.offset, screen._compositor.layers_visible
        patch, inset = "", widget.gutter.top_left
        for region, text in runs.items():
            place = region.translate(corner)
            row = layers[place.y] if 0 <= place.y < len(layers) else ()
            top = next((each for each in row if each[1].overlaps(place)), None)
            if top is None or top[0] is not widget or not top[1].contains_region(place):
                return False
            patch += f"\x1b[{place.y + 1};{place.x + 1}H{text}"
        widget._styles_cache.set_dirty(*(run.translate(inset) for run in runs))
        app._display(screen, _Patch(patch))  # type: ignore[arg-type]
        time.sleep(0)  # Lets the driver's thread write it before we draw anything else.
        return True


class _Patch(CompositorUpdate):
    def __init__(self, text: str) -> None:
        self._text = text

    def render_segments(self, console: Console) -> str:
        return self._text


def check_styles(canvas: Canvas) -> None:
    """Raises `ValueError` for a bad style."""
    for _, inks, papers in canvas._rows:
        for ink, paper in set(zip(inks, papers, strict=True)):
            style(ink, paper, "dark", None, True)


def _pieces(row: _Row, start: int, stop: int) -> list[_Piece]:
    chars, inks, papers = row
    pieces, x = [], start
    for (ink, paper), run in groupby(zip(inks[start:stop], papers[start:stop], strict=True)):
        end = x + len(list(run))
        pieces.append(("".join(chars[x:end]), ink, paper))
        x = end
    return pieces


def _segment(piece: _Piece, scheme: _Scheme) -> Segment:
    text, ink, paper = piece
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


def _changes(was: _Row, now: _Row) -> list[list[int]]:
    runs: list[list[int]] = []
    chars, differ = now[0], map(ne, zip(*was, strict=True), zip(*now, strict=True))
    for x in compress(count(), differ):
        # Take in the other half of a wide character.
        start, end = x - (not chars[x]), x + 1 + (chars[x + 1 : x + 2] == [""])
        if runs and start - runs[-1][1] < _GAP:
            runs[-1][1] = end
        else:
            runs.append([start, end])
    return runs
