"""The end of a game: how it went, where it ranks, and what to do next."""

from __future__ import annotations

import random
import time
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from parlour.api import Refused
from parlour.canvas import Canvas
from parlour.core import words
from parlour.core.faults import PluginFault
from parlour.store.scores import Placing
from parlour.ui.dialogs.base import Actions, Dialog, Line
from parlour.ui.share import share_line
from parlour.ui.widgets.canvas_widget import CanvasWidget
from parlour.ui.widgets.cascade import FRAMES, Cascade
from parlour.ui.widgets.lettering import letter

if TYPE_CHECKING:
    from parlour.ui.screens.play import PlayScreen

_FRAME_SECONDS = 1 / 20
_DEAF_SECONDS = 0.6
"""Enter and Space also make moves, so one that comes this soon was meant for the table."""
_CONFETTI = ("red", "yellow", "green", "blue", "violet")
_PASSED_ON = ("undo", "new", "restart", "back", "leave")
"""The table's keys that work here too."""


class GameOverDialog(Dialog):
    BINDINGS = [
        *(
            Binding(key, f"table('{action}')", id=action, show=False)
            for key, action in zip("unRbq", _PASSED_ON, strict=True)
        ),
        Binding("y", "share", id="share", show=False),
        Binding("s", "scores", id="scores", show=False),
    ]
    DEFAULT_CSS = """
    GameOverDialog.-wide > #panel { width: 62; padding: 0 2; }
    GameOverDialog #banner { height: 7; }
    GameOverDialog.-stuck { background: black 15%; }
    GameOverDialog.-stuck.-wide > #panel { width: 70; margin-top: 2; }
    GameOverDialog.-stuck #banner { height: 5; }
    GameOverDialog Line { text-align: center; }
    GameOverDialog .headline { text-style: bold; }
    GameOverDialog.-aside { align: right middle; background: black 0%; }
    GameOverDialog.-aside.-wide > #panel { width: 35; padding: 0; }
    GameOverDialog.-aside #buttons { layout: grid; grid-size: 2; grid-gutter: 1; height: 5; }
    GameOverDialog.-aside #buttons { padding: 0 2; }
    GameOverDialog.-aside #panel Button { width: 100%; margin: 0; }
    """

    def __init__(self, room: PlayScreen, placing: Placing | None) -> None:
        self._room, self._session, self._placing = room, room.session, placing
        self._status = room.session.status
        super().__init__("No moves left" if self._status == "stuck" else room.session.game.title)
        # A finished board is worth a look, so the dialog stands beside it.
        self.set_class(self._status == "finished", "-aside")
        self.set_class(self._status == "stuck", "-stuck")
        self._deaf_until = time.monotonic() + _DEAF_SECONDS
        self._shared = Line(classes="gap")
        self._shared.display = False
        self._banner = CanvasWidget(self._draw_banner, id="banner")
        self._par = Line(classes="muted")
        self._cascade = Cascade()
        self._cheer = self._status == "won" or (
            not room.session.ended
            and self._status == "finished"
            and bool(placing and placing.place == 1)
        )

    def parts(self) -> ComposeResult:
        yield from [self._cascade] * (self._status == "won")
        yield from super().parts()

    def body(self) -> ComposeResult:
        session, game = self._session, self._session.game
        yield self._banner
        yield self._shared
        won = self._status == "won"
        effort = (
            f"{words.count(len(session.moves), 'move')} in {words.clock(session.clock.seconds)}"
        )
        yield Line("You won!" if won else words.scored(game, session.score), "headline")
        yield Line(effort + ", assisted" * session.assisted)
        yield Line(self._standing(), "muted")
        if session.extra.get("daily") and self._placing:
            days, _ = self.player.history.streak(self.player.name, game)
            yield Line(f"Daily streak: {words.count(days, 'day')}", "muted")
        if game.solver and not game.can_win:
            self._par.set("Working out par…")
            yield self._par

    def buttons(self) -> Actions:
        def table(action: str) -> partial[None]:
            return partial(self.action_table, action)

        steps: Actions = {"Same deal": table("restart"), "Scores": self.action_scores}
        if self._status == "stuck":
            review = {"Review": table("back")} if self._room.counsel.can_judge else {}
            steps = {
                "Undo": table("undo"),
                "Restart": table("restart"),
                **review,
                "Look": self.action_close,
            }
        elif self._status == "finished":
            steps = {**steps, "Look": self.action_close}
        return {
            "New deal": table("new"),
            **steps,
            "Share": self.action_share,
            "Lobby": table("lobby"),
        }

    def on_mount(self) -> None:
        if self._cheer and self.shell.look.animation:
            self.set_interval(_FRAME_SECONDS, self._fall, repeat=FRAMES)
        if self._par.is_attached:
            self.run_worker(self._find_par())

    def capture(self, event: events.Event) -> bool:
        if isinstance(event, events.Key) and event.key not in ("enter", "space"):
            self._deaf_until = 0
        early = isinstance(event, events.Key) and time.monotonic() < self._deaf_until
        return super().capture(event) or early

    def on_resize(self) -> None:
        if self.has_class("-aside"):
            self.call_after_refresh(self._stand_aside)

    def _stand_aside(self) -> None:
        panel, spare = self.query_one("#panel"), self.size.width - self._room.table._parlour_edge()
        self._banner.styles.height = 8 if self.size.height < 30 else 11
        panel.styles.margin = (0, max(spare - panel.outer_size.width - 2, 0), 0, 0)

    def action_table(self, action: str) -> None:
        if self._room.check_action(action, ()):
            self.close_then(getattr(self._room, f"action_{action}"))

    def action_share(self) -> None:
        line = share_line(self.player, self._session)
        self.app.copy_to_clipboard(line)
        self._shared.set(f"Copied: {line}\n")
        self._shared.display, self._banner.display = True, False

    def action_scores(self) -> None:
        self._room.action_scores()

    def _standing(self) -> str:
        placing, game = self._placing, self._session.game
        if placing is None:
            return "This game is not recorded."
        if not placing.result.ranked:
            return "Typed deals are not ranked."
        score = placing.result.score
        earlier = f", with your earlier {words.scored(game, score)}" * (
            score != self._session.score
        )
        if placing.place is None:
            return "Outside the top ten."
        return f"Place {placing.place} in the high scores{earlier}."

    async def _find_par(self) -> None:
        try:
            par = await self.shell.advisor.par(self._session)
            self._par.set(f"Par (the bot's score): {par}")
        except (Refused, PluginFault) as error:
            self._par.set("No par.")
            self.shell.complain(error)

    def _fall(self) -> None:
        self._cascade.frame += 1
        self._cascade.redraw()
        self._banner.redraw()

    def _draw_banner(self, canvas: Canvas) -> None:
        canvas.fill(0, 0, canvas.width, canvas.height, "on panel")
        draw = random.Random(0)
        for x in range(0, canvas.width, 2) if self._cheer else ():
            y = int(draw.uniform(0, 12) + self._cascade.frame * draw.uniform(0.2, 0.6)) % 12
            piece, colour = draw.choice("♠♥♦♣★●"), draw.choice(_CONFETTI)
            canvas.text(x, y, piece, colour)
        text = "YOU WIN" if self._status == "won" else str(self._session.score)
        letter(
            canvas,
            canvas.height // 2 - 1,
            text,
            "accent" if self._status != "stuck" else "text",
            "panel",
        )
