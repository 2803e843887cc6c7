"""Shows canvases in a widget, sending the terminal only the cells that changed."""

from itertools import groupby

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from parlour.canvas import Canvas
from parlour.kit.palette import style

_Row = tuple[list[str], list[str], list[str]]
_GAP = 8
"""Changes that are fewer cells apart than this go as one run."""


class Painter:
    def __init__(self, widget: Widget) -> None:
        self._widget = widget
        self.canvas = Canvas(0, 0)
        self._scheme: tuple[str, str | None, bool] = ("", None, True)
        self._strips: list[Strip] = []

    def show(self, canvas: Canvas) -> None:
        """Raises `ValueError` for a bad style, and then shows what it showed before."""
        app, old = self._widget.app, self.canvas
        scheme = (app.theme, app.console.color_system, canvas.look.colour)
        if (old.width, old.height, self._scheme) != (canvas.width, canvas.height, scheme):
            self._strips = [_strip(row, scheme) for row in canvas._rows]
            self.canvas, self._scheme = canvas, scheme
            self._widget.refresh()
            return
        strips, regions = self._strips.copy(), []
        for y, (was, now) in enumerate(zip(old._rows, canvas._rows, strict=True)):
            if was != now:
                strips[y] = _strip(now, scheme)
                regions += [Region(x, y, end - x, 1) for x, end in _changes(was, now)]
        self.canvas, self._strips = canvas, strips
        if regions:
            self._widget.refresh(*regions)

    def line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.canvas.width)


def check_styles(canvas: Canvas) -> None:
    """Raises `ValueError` for a bad style."""
    for _, inks, papers in canvas._rows:
        for ink, paper in set(zip(inks, papers, strict=True)):
            style(ink, paper, "dark", None, True)


def _strip(row: _Row, scheme: tuple[str, str | None, bool]) -> Strip:
    chars, inks, papers = row
    segments, x = [], 0
    for (ink, paper), run in groupby(zip(inks, papers, strict=True)):
        end = x + len(list(run))
        segments.append(Segment("".join(chars[x:end]), style(ink, paper, *scheme)))
        x = end
    return Strip(segments, len(chars))


def _changes(was: _Row, now: _Row) -> list[list[int]]:
    runs: list[list[int]] = []
    for x, (a, b) in enumerate(zip(zip(*was, strict=True), zip(*now, strict=True), strict=True)):
        if a != b:
            # Take in the other half of a wide character.
            start, end = x - (not b[0]), x + 1 + (now[0][x + 1 : x + 2] == [""])
            if runs and start - runs[-1][1] < _GAP:
                runs[-1][1] = end
            else:
                runs.append([start, end])
    return runs
