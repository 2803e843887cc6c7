"""What every screen has: its context, and a notice when the terminal is too small."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import Any, Protocol, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen

from parlour.canvas import Canvas
from parlour.store.player import Player
from parlour.ui.context import Context
from parlour.ui.navigator import Navigator
from parlour.ui.widgets.canvas_widget import CanvasWidget, wrapped

WIDTH, HEIGHT = 80, 23
"""The smallest terminal: 80x24, less a row for tmux's status line."""

T = TypeVar("T")
Chosen = TypeVar("Chosen")


class _HasNavigator(Protocol):
    navigator: Navigator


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
    def context(self) -> Context:
        return cast(Context, self.app)

    @property
    def go(self) -> Navigator:
        return cast(_HasNavigator, self.app).navigator

    @property
    def player(self) -> Player:
        return self.context.player

    @property
    def too_small(self) -> bool:
        return self.app.size.width < WIDTH or self.app.size.height < HEIGHT

    def parts(self) -> ComposeResult:
        yield from ()

    def compose(self) -> ComposeResult:
        yield from self.parts()
        yield CanvasWidget(self._draw_small, id="small")

    def redraw(self) -> None:
        """Called when the player's choices have changed."""
        for widget in self.query(CanvasWidget):
            widget.redraw()

    def closing(self) -> None:
        """Called just before this screen is taken away, or the program ends."""

    def set_away(self, away: bool) -> None:
        """Called when the program is suspended, and when it goes on."""

    def refocused(self) -> None:
        """Called when the player comes back to this window."""

    def ask(self, dialog: Screen[Chosen | None], then: Callable[[Chosen], object]) -> None:
        """Opens a dialog, and hands on its choice unless it is closed without one."""

        def answered(choice: Chosen | None) -> None:
            if choice is not None:
                self.context.attempt(lambda: then(choice))

        self.app.push_screen(dialog, answered)

    def work(self, job: Callable[[], Awaitable[object]], group: str) -> None:
        """Runs `job` beside the screen, in place of any other of its group."""
        self.run_worker(cast(Any, job), group=group, exclusive=True)

    def button_label(self, binding: Binding) -> str | None:
        """What the row of buttons calls an action now. None leaves it out."""
        return binding.description if binding.show else None

    def on_screen_resume(self) -> None:
        self.context.tell_notices()

    def capture(self, event: events.Event) -> bool:
        """Sees all input first, and says whether that is the end of it."""
        if not self.too_small:
            return False
        if isinstance(event, events.Key) and event.key in ("q", "ctrl+q", "ctrl+c"):
            self.app.exit()
        return True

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
