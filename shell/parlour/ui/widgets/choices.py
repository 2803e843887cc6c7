"""A labelled row of choices: one of several, or any combination."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rich.cells import cell_len
from textual.binding import Binding
from textual.geometry import Size

from parlour.canvas import Canvas
from parlour.drawing.cells import fitted
from parlour.ui.widgets.canvas_widget import LIT, CanvasWidget

_BESIDE = 50
"""In fewer columns than this, the label goes above the choices."""


class Choices(CanvasWidget, can_focus=True):
    """It keeps no value: `chosen` says what is on, and `choose` hears what the player pressed."""

    BINDINGS = [
        Binding("left", "step(-1)", show=False),
        Binding("right", "step(1)", show=False),
        Binding("enter,space", "choose", show=False),
    ]
    DEFAULT_CSS = "Choices { height: auto; }"

    def __init__(
        self,
        label: str,
        choices: Callable[[], Mapping[Any, str]],
        chosen: Callable[[], Iterable[Any]],
        choose: Callable[[Any], object],
        *,
        many: bool = False,
        indent: int = 15,
    ) -> None:
        super().__init__()
        self._label, self._choices, self._chosen, self._choose = label, choices, chosen, choose
        self._marks, self._indent = ("[ ]", "[x]") if many else ("( )", "(●)"), indent
        on = list(chosen())
        self._cursor = next((n for n, key in enumerate(choices()) if key in on and not many), 0)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max((y for _, y in self._places(width)), default=0) + self._pitch(width)

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(0, 0, canvas.width, canvas.height, "on panel")
        style = "bold accent" if self.has_focus else "muted"
        room = canvas.width if canvas.width < _BESIDE else self._indent - 1
        canvas.text(0, 0, fitted(self._label, room), style)
        chosen, choices = list(self._chosen()), self._choices()
        self._cursor = min(self._cursor, len(choices) - 1)
        places = zip(choices.items(), self._places(canvas.width), strict=True)
        for index, ((key, label), (x, y)) in enumerate(places):
            lit = self.has_focus and index == self._cursor
            style = LIT if lit else "bold text" if key in chosen else "muted"
            text = fitted(f"{self._marks[key in chosen]} {label}", canvas.width - x)
            end = canvas.text(x, y, f"{text} ", style)
            canvas.spot(str(index), x, y, end - x, self._pitch(canvas.width))

    def press(self, spot: str) -> None:
        self._cursor = int(spot)
        self.action_choose()

    def action_step(self, by: int) -> None:
        self._cursor = (self._cursor + by) % len(self._choices())
        self.redraw()

    def action_choose(self) -> None:
        keys = list(self._choices())
        if 0 <= self._cursor < len(keys):
            self._choose(keys[self._cursor])
        self.redraw()

    def _pitch(self, width: int) -> int:
        """The rows that a choice takes. An upright phone has room for a finger's two."""
        return 2 if self.touch and width < _BESIDE else 1

    def _places(self, width: int) -> list[tuple[int, int]]:
        indent, y = (0, 1) if width < _BESIDE else (self._indent, 0)
        places, x = [], indent
        for label in self._choices().values():
            size = cell_len(label) + 5
            if x + size > width and x > indent:
                x, y = indent, y + self._pitch(width)
            places.append((x, y))
            x += size + 1
        return places
