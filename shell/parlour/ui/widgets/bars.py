"""The rows of keys and buttons at the foot of a screen."""

from collections.abc import Callable

from rich.cells import cell_len
from textual.binding import Binding

from parlour.canvas import Canvas
from parlour.drawing.cells import fitted
from parlour.ui.keymap import bindings, key_for
from parlour.ui.widgets.canvas_widget import CanvasWidget


class Buttons(CanvasWidget):
    """A button for each of the screen's shown bindings. It is also the footer of keys."""

    def __init__(self, label: Callable[[Binding], str | None]) -> None:
        super().__init__()
        self._label = label

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(0, 0, canvas.width, 1, "on bar")
        shown = []
        for binding in bindings(self.screen):
            label = self._label(binding)
            if label and (enabled := self.screen.check_action(binding.action, ())) is not False:
                shown.append((key_for(self.screen, binding), label, binding.action, enabled))
        spare = canvas.width - sum(cell_len(key + label) + 2 for key, label, _, _ in shown) + 1
        after = " " if spare >= len(shown) else ""
        before = " " if spare >= 2 * len(shown) else ""
        x = max(spare - len(shown) * len(before + after), 0) // 2
        for key, label, action, enabled in shown:
            paper = " on button" if enabled and before else ""
            styles = ("bold accent", "text") if enabled else ("dim muted", "dim muted")
            end = canvas.text(x, 0, before + key, styles[0] + paper)
            end = canvas.text(end, 0, f" {label}{after}", styles[1] + paper)
            canvas.spot(action, x, 0, end - x, 1)
            x = end + 1

    def press(self, spot: str) -> str:
        return spot


def draw_keys(canvas: Canvas, keys: list[tuple[str, str]]) -> None:
    """As many as fit, in the middle of one row."""
    while (width := sum(cell_len(key + label) + 3 for key, label in keys) - 2) > canvas.width:
        keys = keys[:-1]
    x = (canvas.width - width) // 2
    for key, label in keys:
        x = canvas.text(canvas.text(x, 0, key, "bold text"), 0, f" {label}  ", "muted")


def draw_ends(canvas: Canvas, left: list[tuple[str, str]], right: list[tuple[str, str]]) -> None:
    """A row with styled items at each end. Those on the left give way."""
    canvas.fill(0, 0, canvas.width, 1, "on bar")
    edge = canvas.width - sum(cell_len(text) + 2 for text, _ in right) + 1
    for x, items, limit in ((1, left, edge - 2), (edge, right, canvas.width)):
        for text, style in items:
            x = canvas.text(x, 0, fitted(text, max(limit - x, 0)), style) + 2
