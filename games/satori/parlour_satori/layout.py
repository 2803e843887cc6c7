"""Where the board, the drawn tile and the tray go on a table of any size."""

from dataclasses import dataclass
from functools import lru_cache

from parlour_satori.rules import SIDE

LABELS = 3
"""The width of the row numbers."""
TRAY_WIDTH = 26
_GAP, _PANEL, _MAX_ROWS = 4, 28, 6


@dataclass(frozen=True)
class Layout:
    left: int
    top: int
    rows: int
    """How tall a square is."""
    drawn: tuple[int, int]
    """The corner of the drawn tile's heading."""
    big: int
    """How tall the drawn tile is."""
    tray: tuple[int, int]
    """The corner of the tray's heading."""
    pitch: int
    """From one colour of the tray to the next."""
    beside: bool
    """The panel is beside the board, and not below it."""

    @property
    def width(self) -> int:
        """How wide a square is."""
        return max(2 * self.rows, 3)

    def corner(self, square: int) -> tuple[int, int]:
        row, column = divmod(square, SIDE)
        return self.left + column * self.width, self.top + row * self.rows


@lru_cache(16)
def lay_out(width: int, height: int) -> Layout:
    """Whichever way gives the larger board."""
    beside = min(height // SIDE, (width - LABELS - _GAP - _PANEL) // (2 * SIDE), _MAX_ROWS)
    below = min((height - 8) // SIDE, (width - LABELS) // (2 * SIDE), _MAX_ROWS)
    if beside >= max(below, 2):
        return _beside(width, height, beside)
    return _below(width, height, max(below, 1))


def _beside(width: int, height: int, rows: int) -> Layout:
    left = (width - 2 * rows * SIDE - _GAP - _PANEL + LABELS) // 2
    top = (height - rows * SIDE + 1) // 2
    big = 4 if rows < 3 else 6
    x, y = left + 2 * rows * SIDE + _GAP, top + (rows * SIDE - big - 15) // 2
    return Layout(left, top, rows, (x, y), big, (x, y + big + 2), 2, True)


def _below(width: int, height: int, rows: int) -> Layout:
    across, spare = max(2 * rows, 3) * SIDE, height - 1 - rows * SIDE
    pitch, panel = (2, 12) if spare >= 12 else (1, 7)
    gap = min(max(spare - panel, 0), 1)
    top = 1 + max(spare - panel - gap, 0) // 2
    left, y = (width - across + LABELS) // 2, top + rows * SIDE + gap
    span = min(width, max(across, 40))
    x = min(left, width - span)
    big = 4 if pitch == 2 else 2
    return Layout(left, top, rows, (x, y), big, (x + span - TRAY_WIDTH, y), pitch, False)
