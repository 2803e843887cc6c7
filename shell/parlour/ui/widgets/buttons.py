"""Draws buttons: one row high beside their keys, or two rows high for a finger."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

from parlour.canvas import Canvas
from parlour.ui.widgets.canvas_widget import LIT, wrapped

_FINGER = 4
"""A tall button is as wide as if its label had at least this many letters."""


class Button(NamedTuple):
    spot: str
    key: str
    label: str
    enabled: bool = True
    lit: bool = False

    def width(self, *, tall: bool) -> int:
        """The least that it can have."""
        if tall:
            return max(cell_len(self.label), cell_len(self.key), _FINGER) + 2
        return cell_len(f"{self.key} {self.label}".lstrip())

    def styles(self) -> tuple[str, str, str]:
        """Its key's ink, its label's, and the paper that makes it stand out."""
        if self.lit:
            return LIT.removeprefix("bold "), LIT, ""
        if self.enabled:
            return "bold accent", "text", " on button"
        return "dim muted", "dim muted", ""


def row_width(buttons: Sequence[Button], *, tall: bool) -> int:
    return sum(button.width(tall=tall) + 1 for button in buttons) - 1


def draw_flat_row(canvas: Canvas, y: int, buttons: Sequence[Button]) -> None:
    """In the middle of the row, with as much padding as there is room for."""
    spare = canvas.width - row_width(buttons, tall=False)
    after = " " if spare >= len(buttons) else ""
    before = " " if spare >= 2 * len(buttons) else ""
    x = max(spare - len(buttons) * len(before + after), 0) // 2
    for button in buttons:
        key_ink, label_ink, paper = button.styles()
        paper = paper if before else ""
        label = f" {button.label}" if button.key else button.label
        end = canvas.text(x, y, before + button.key, key_ink + paper)
        end = canvas.text(end, y, label + after, label_ink + paper)
        canvas.spot(button.spot, x, y, end - x, 1)
        x = end + 1


def draw_tall_row(canvas: Canvas, x: int, y: int, width: int, buttons: Sequence[Button]) -> None:
    """Stretched to fill `width`."""
    spare = max(width - row_width(buttons, tall=True), 0)
    for index, button in enumerate(buttons):
        size = button.width(tall=True) + (spare + index) // len(buttons)
        draw_tall(canvas, x, y, size, button)
        x += size + 1


def draw_tall(canvas: Canvas, x: int, y: int, width: int, button: Button) -> None:
    key_ink, label_ink, paper = button.styles()
    canvas.fill(x, y, width, 2, label_ink + paper)
    if button.key:
        canvas.centre(x, y, width, button.label, label_ink)
        canvas.centre(x, y + 1, width, button.key, key_ink)
    else:
        for row, line in enumerate(wrapped(button.label, width)[:2], y):
            canvas.centre(x, row, width, line, label_ink)
    canvas.spot(button.spot, x, y, width, 2)
