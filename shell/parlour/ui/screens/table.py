"""A screen with a game's table in it, for playing, learning or watching."""

from __future__ import annotations

import traceback
from collections.abc import Sequence
from typing import Any

from rich.cells import cell_len
from textual.app import ComposeResult

from parlour.canvas import Canvas
from parlour.core.faults import PluginFault, blame, summary
from parlour.core.registry import import_part
from parlour.core.session import Session
from parlour.core.words import printable
from parlour.table import Frame, Table
from parlour.ui.base_screen import BaseScreen
from parlour.ui.widgets.bars import Buttons, bindings, draw_ends, draw_keys, key_for
from parlour.ui.widgets.canvas_widget import CanvasWidget

Items = list[tuple[str, str]]


class TableScreen(BaseScreen[None]):
    AUTO_FOCUS = ""

    def __init__(self, session: Session[Any]) -> None:
        super().__init__()
        self.session = session
        self.hint: str | None = None
        self.broken = False
        self._message = ("", "text")
        kind = import_part(session.game, session.game.table)
        if not isinstance(kind, type) or not issubclass(kind, Table):
            raise PluginFault(session.game, f"{session.game.table} is not a subclass of Table.")
        with blame(session.game):
            self.table: Table[Any] = kind(self._frame(), self.submit)
        self.table._parlour_say = self.say
        self.header = CanvasWidget(self.draw_header, id="header")
        self._bars = (self.header, CanvasWidget(self._draw_status, id="status"), Buttons())

    @property
    def live(self) -> bool:
        return self.session.status == "playing"

    def submit(self, moves: Sequence[str]) -> bool:
        return False

    def heading(self) -> tuple[Items, Items]:
        """The header's texts and their styles, at its left and its right."""
        return [], []

    def keys(self) -> Items:
        """What the status line shows when it has no message."""
        shown = [(key_for(self, b), b.description) for b in bindings(self.table) if b.show]
        return [("←↑↓→", "Move"), *shown] if self.live else []

    def parts(self) -> ComposeResult:
        yield from (self.header, self.table, *self._bars[1:])

    def on_mount(self) -> None:
        if self.shell.hosted:  # Animation is most of what a player costs a host.
            self.table._parlour_frame_rate = 20
        self.set_focus(self.table)

    def show(self, before: object = None, moves: Sequence[str] = ()) -> None:
        """Brings the table and the bars up to date. `before` is a true position."""
        frame = self._frame(before, moves)
        with blame(self.session.game):
            self.table.show(frame)
        for bar in self._bars:
            bar.redraw()

    def redraw(self) -> None:
        self.show()

    def say(self, text: str, style: str = "text") -> None:
        text = printable(str(text))
        if cell_len(text) > max(self.size.width, 80):
            self.shell.say(text, 8)
            text = ""
        self._message = text, style
        self._bars[1].redraw()

    def spoken(self, move: str) -> str:
        with blame(self.session.game):
            return str(self.table.describe(move))

    def key(self, action: str) -> str:
        return next(key_for(self, each) for each in bindings(self) if each.id == action)

    def fault_of(self, error: Exception) -> PluginFault | None:
        """`error` as the game's own fault, if it arose in the game's code or its table's."""
        if isinstance(error, PluginFault):
            return error
        package = type(self.table).__module__.partition(".")[0]
        for frame, _ in traceback.walk_tb(error.__traceback__):
            inside = frame.f_globals.get("__name__", "").partition(".")[0] == package
            if inside or frame.f_locals.get("self") is self.table:
                fault = PluginFault(self.session.game, summary(error))
                fault.__cause__ = error
                return fault
        return None

    def action_help(self) -> None:
        from parlour.ui.dialogs.help import HelpPage

        self.app.push_screen(HelpPage(self.session.game, [self.table, self]))

    def draw_header(self, canvas: Canvas) -> None:
        left, right = self.heading()
        draw_ends(canvas, [(self.session.game.title, "bold accent"), *left], right)

    def _draw_status(self, canvas: Canvas) -> None:
        canvas.fill(0, 0, canvas.width, 1, "on panel")
        if self._message[0]:
            canvas.centre(0, 0, canvas.width, *self._message)
        else:
            draw_keys(canvas, self.keys())

    def _frame(self, before: object = None, moves: Sequence[str] = ()) -> Frame[Any]:
        return Frame(
            state=self.session.masked(),
            before=None if before is None else self.session.masked(before),
            moves=tuple(moves),
            hint=self.hint,
            live=self.live,
            look=self.shell.look,
        )
