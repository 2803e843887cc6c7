"""A grid of cells to draw on, and the spots on it that a player can choose."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from typing import Literal, NamedTuple

__all__ = ["Canvas", "Look", "Mark"]

Mark = Literal["picked", "target", "hint", "marked"]
"""Why a piece stands out."""


@dataclass(frozen=True, kw_only=True)
class Look:
    """What the terminal can show, and what the player has asked for."""

    colour: bool = True
    ascii: bool = False
    four_colour: bool = False
    animation: bool = True
    letters: bool = True
    """Pieces that differ only in colour also carry a letter. Always true without colour."""


class _Spot(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    cursor: bool


class Canvas:
    """A style is words such as `"bold accent on shade"`. Without `on`, the background stays.

    Whatever falls outside the canvas is cut off, and text is never read as markup.
    """

    def __init__(self, width: int, height: int, look: Look | None = None) -> None:
        self.width, self.height, self.look = max(width, 0), max(height, 0), look or Look()
        # Three lists to a row: characters, inks and papers. Rows compare and splice at C speed.
        self._rows = [
            ([" "] * self.width, ["ink"] * self.width, ["felt"] * self.width)
            for _ in range(self.height)
        ]
        self._spots: dict[str, _Spot] = {}

    def text(self, x: int, y: int, text: str, style: str = "") -> int:
        """Writes from (x, y), and returns the x just past the last line."""
        cells: tuple[str, ...] = ()
        for row, line in enumerate(text.split("\n"), y):
            cells = _cells(line)
            self._put(x, row, cells, style)
        return x + len(cells)

    def centre(self, x: int, y: int, width: int, text: str, style: str = "") -> None:
        """Writes one line in the middle of the `width` cells from x, shortened to fit."""
        cells = _cells(text)
        if len(cells) > width:
            cells = _cells(_fitted(text, width))
        self._put(x + (width - len(cells)) // 2, y, cells, style)

    def fill(self, x: int, y: int, width: int, height: int, style: str, char: str = " ") -> None:
        cells = _cells(char * width)[:width]
        for row in range(y, y + height):
            self._put(x, row, cells, style)

    def box(self, x: int, y: int, width: int, height: int, style: str = "") -> None:
        """An outline with round corners."""
        across = "─" * (width - 2)
        self.text(x, y, f"╭{across}╮", style)
        self.fill(x, y + 1, 1, height - 2, style, "│")
        self.fill(x + width - 1, y + 1, 1, height - 2, style, "│")
        self.text(x, y + height - 1, f"╰{across}╯", style)

    def pixels(self, x: int, y: int, rows: Sequence[Sequence[str]]) -> None:
        """Square pixels, two to a cell. Each is a colour, or `""` for what is behind it."""
        for row, (upper, lower) in enumerate(zip_longest(rows[::2], rows[1::2], fillvalue=()), y):
            for column, (top, bottom) in enumerate(zip_longest(upper, lower, fillvalue=""), x):
                if top and bottom and not self.look.colour:
                    self._put(column, row, ("█",), top)
                elif top and top == bottom:
                    self._put(column, row, (" ",), f"on {top}")
                elif top:
                    self._put(column, row, ("▀",), f"{top} on {bottom}" if bottom else top)
                elif bottom:
                    self._put(column, row, ("▄",), bottom)

    def paste(self, x: int, y: int, other: Canvas) -> None:
        """Copies another canvas's cells. Pasting a cached one is quicker than drawing it."""
        start, end = max(x, 0), min(x + other.width, self.width)
        here, there = slice(start, end), slice(start - x, end - x)
        rows = zip(self._rows[max(y, 0) :], other._rows[max(-y, 0) :], strict=False)
        for (chars, inks, papers), patch in rows if start < end else ():
            chars[here], inks[here], papers[here] = (
                patch[0][there],
                patch[1][there],
                patch[2][there],
            )

    def spot(
        self, name: str, x: int, y: int, width: int, height: int, *, cursor: bool = True
    ) -> None:
        """Makes an area that can be clicked and, if `cursor`, reached with the arrows."""
        self._spots[name] = _Spot(x, y, width, height, cursor)

    def button(self, name: str, x: int, y: int, label: str, *, enabled: bool = True) -> int:
        """A label that is a spot for the mouse. Returns the x just past it."""
        text = f" {label} " if self.look.colour or not enabled else f"[{label}]"
        end = self.text(x, y, text, "text on button" if enabled else "faint")
        self.spot(name, x, y, end - x, 1, cursor=False)
        return end

    def lines(self) -> list[str]:
        """What has been drawn, as plain text."""
        return ["".join(chars) for chars, _, _ in self._rows]

    def _spot_at(self, x: int, y: int) -> str | None:
        for name, spot in reversed(self._spots.items()):
            if 0 <= x - spot.x < spot.width and 0 <= y - spot.y < spot.height:
                return name
        return None

    def _put(self, x: int, y: int, cells: Sequence[str], style: str) -> None:
        end = x + len(cells)
        if not 0 <= y < self.height or end <= max(x, 0) or x >= self.width:
            return
        if x < 0 or end > self.width:
            cut = [*cells[max(-x, 0) : self.width - x]]
            cut[0] = cut[0] or " "
            if end > self.width and not cells[self.width - x]:
                cut[-1] = " "
            x, end, cells = max(x, 0), min(end, self.width), cut
        chars, inks, papers = self._rows[y]
        # A wide character is followed by an empty cell, and neither half survives the other.
        if not chars[x]:
            chars[x - 1] = " "
        if end < self.width and not chars[end]:
            chars[end] = " "
        ink, paper = _split(style)
        chars[x:end] = cells
        inks[x:end] = (ink,) * (end - x)
        if paper:
            papers[x:end] = (paper,) * (end - x)


@lru_cache(1024)
def _split(style: str) -> tuple[str, str]:
    ink, _, paper = f" {style}".partition(" on ")
    return ink.strip() or "ink", paper.strip()


@lru_cache(4096)
def _cells(text: str) -> tuple[str, ...]:
    if text.isascii() and text.isprintable():
        return tuple(text)
    from rich.cells import get_character_cell_size

    cells: list[str] = []
    for char in text:
        kind = unicodedata.category(char)
        if kind == "Cf" or char in "\ufe0e\ufe0f":
            continue
        if kind in ("Cc", "Cs", "Zl", "Zp"):
            cells.append("?")
        elif size := get_character_cell_size(char):
            cells += [char, ""][:size]
        elif cells:
            cells[-1 if cells[-1] else -2] += char
    return tuple(cells)


def _fitted(text: str, width: int) -> str:
    cells = _cells(text)
    if len(cells) <= width:
        return text
    keep = max(width - 1, 0)
    return "".join(cells[: keep - (not cells[keep])]) + "…" * (width > 0)
