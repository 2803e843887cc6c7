"""What the shell and a table tell each other, out of reach of a subclass's own names."""

from collections.abc import Callable
from dataclasses import dataclass, field

from parlour.drawing.cells import Grid

PROMISED = (80, 20)
"""The size that every table gets, unless its game declares a narrow one."""


@dataclass
class Hooks:
    say: Callable[[str], object] = lambda text: None
    ask_end: Callable[[], object] = lambda: None
    mark: Callable[[frozenset[str]], object] = lambda names: None
    """Must show the table a frame with these marks before it returns."""
    frame_rate: int = 40
    narrow: tuple[int, int] | None = None
    """The game's."""
    grid: Grid = field(default_factory=lambda: Grid(0, 0))
    """From a board: what it last drew."""
    motion_seconds: float = 0.0
    """From a board: how long it animates the frame that it was last shown."""

    def edge(self) -> int | None:
        """The column where the playing area ends, if the table has spots."""
        return max((spot.x + spot.width for spot in self.grid.spots.values()), default=None)

    def canvas_size(self, width: int, height: int) -> tuple[int, int]:
        """A widget's size, grown as little as it takes to reach a size that the table expects."""
        floors = [PROMISED, self.narrow] if self.narrow else [PROMISED]
        sizes = [(max(width, across), max(height, down)) for across, down in floors]
        return min(sizes, key=lambda size: size[0] * size[1])


def hooks_of(table: object) -> Hooks:
    attributes = vars(table)
    if "_parlour_hooks" not in attributes:
        attributes["_parlour_hooks"] = Hooks()
    hooks: Hooks = attributes["_parlour_hooks"]
    return hooks
