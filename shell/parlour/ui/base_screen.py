"""What every screen has: a way to its shell, and a notice when the terminal is too small."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from parlour.canvas import Canvas
from parlour.ui.widgets.canvas_widget import CanvasWidget, wrapped

if TYPE_CHECKING:
    from parlour.store.player import Player
    from parlour.ui.app import ParlourApp

WIDTH, HEIGHT = 80, 23
"""The smallest terminal: 80x24, less a row for tmux's status line."""

T = TypeVar("T")


class BaseScreen(Screen[T]):
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDTH, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (HEIGHT, "-bare"), (HEIGHT + 1, "-tall")]
    DEFAULT_CSS = """
    BaseScreen { layers: below default cover; overflow: hidden hidden; background: $parlour-felt; }
    BaseScreen > #small { display: none; layer: cover; dock: top; width: 100%; height: 100%; }
    BaseScreen.-narrow > #small, BaseScreen.-short > #small { display: block; }
    """

    @property
    def shell(self) -> ParlourApp:
        return cast("ParlourApp", self.app)

    @property
    def player(self) -> Player:
        return self.shell.player

    def parts(self) -> ComposeResult:
        yield from ()

    def compose(self) -> ComposeResult:
        yield from self.parts()
        yield CanvasWidget(self._draw_small, id="small")

    def redraw(self) -> None:
        """Called when the player's choices have changed."""
        for surface in self.query(CanvasWidget):
            surface.redraw()

    def closing(self) -> None:
        """Called just before the shell takes this screen away."""

    def on_screen_resume(self) -> None:
        self.shell.tell_notices()

    def capture(self, event: events.Event) -> bool:
        """Sees all input first, and says whether that is the end of it."""
        small = self.app.size.width < WIDTH or self.app.size.height < HEIGHT
        if small and isinstance(event, events.Key) and event.key in ("q", "ctrl+q", "ctrl+c"):
            self.app.exit()
        return small

    def unbound(self, key: str) -> None:
        """Called with a key that no action has taken."""

    def _draw_small(self, canvas: Canvas) -> None:
        lines = wrapped(
            f"Parlour needs {WIDTH}x{HEIGHT + 1}. This terminal is {canvas.width}x{canvas.height}. "
            "Make it larger or its text smaller, or press q to quit.",
            min(canvas.width, 44),
        )
        for y, line in enumerate(lines, max((canvas.height - len(lines)) // 2, 0)):
            canvas.centre(0, y, canvas.width, line, "bold ink")
