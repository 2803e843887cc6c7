"""Where the line and the stock go on a table of any size."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from parlour import cardart

MIN_COLUMNS, MAX_COLUMNS = 7, 13
WIDE = 80
"""On a narrower table the buttons beside the stock take a row each."""
_SIZES = (*reversed(cardart.SIZES), (4, 3), (4, 2))


@dataclass(frozen=True)
class Layout:
    size: tuple[int, int]
    columns: int
    left: int
    top: int
    pitch: tuple[int, int]
    stock_top: int
    stock_size: tuple[int, int]

    @cached_property
    def corners(self) -> list[tuple[int, int]]:
        """Of each place in the line."""
        return [self.at(place)[0] for place in range(52)]

    def at(self, place: float) -> list[tuple[int, int]]:
        """The corner of a card. Between two rows it shows in both: leaving one, entering one."""
        row, column = divmod(place, self.columns)
        corners = [(column, row)]
        if column > self.columns - 1:
            corners.append((column - self.columns, row + 1))
        return [
            (self.left + round(across * self.pitch[0]), self.top + int(down) * self.pitch[1])
            for across, down in corners
        ]


@lru_cache(16)
def lay_out(width: int, height: int, cards: int) -> Layout:
    """The largest cards that let the whole deal lie on the table, so their size never changes."""
    for size in _SIZES:
        columns = max(min((width - 1) // (size[0] + 1), MAX_COLUMNS), 1)
        rows = -(-cards // columns)
        foot = max(size[1], 3)
        spare = height - rows * (size[1] + 1) - foot
        if spare >= 1 and columns >= MIN_COLUMNS:
            break
    if width < WIDE:
        foot = min(foot + max(spare, 0), max(foot, 5))
    across = min((width - 1) // columns, size[0] + 2)
    down = size[1] + 1
    if height - rows * down - foot > 2 * rows + 2:
        down += 1
    spare = max(height - rows * down - foot, 0)
    top = max(spare // 3, min(spare, 1))
    left = (width - (columns - 1) * across - size[0]) // 2
    stock_size = (size[0], max(size[1], 3))
    return Layout(size, columns, left, top, (across, down), height - foot - spare // 3, stock_size)
