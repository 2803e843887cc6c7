"""Runs the player's questions to the solver beside the table, and shows the replies."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

from parlour.api import Refused, Verdict
from parlour.core.capabilities import capabilities
from parlour.core.faults import PluginFault
from parlour.ui.screens.table import TableScreen
from parlour.ui.widgets.bars import Items

if TYPE_CHECKING:
    from parlour.play.hints import HintController, Reply

_THINKING = ("thinking…", "muted")


class SolverQuestions:
    """Every question is dropped as soon as the position changes."""

    def __init__(self, screen: TableScreen) -> None:
        self._screen = screen
        self._verdict: Verdict | None = None
        self._asking: str | None = None

    def stop(self) -> None:
        self._verdict = self._asking = None
        self._screen.workers.cancel_node(self._screen)

    def badge(self) -> Items:
        if not self._always_judged():
            return []
        from parlour.solving.wording import BADGES

        return [BADGES[self._verdict] if self._verdict else _THINKING]

    def keep_watch(self) -> None:
        """Finds the verdict unasked, if the player always wants it."""
        if self._always_judged() and self._verdict is None:
            self._screen.work(self._watch, "watch")

    def hint(self) -> None:
        def ask() -> None:
            if reply := self._hints().known_hint():
                self._show("hint", reply)
            else:
                self._ask("hint", self._hints().hint)

        self._agree("Take a hint", ask)

    def verdict(self) -> None:
        self._agree("Get the verdict", lambda: self._ask("verdict", self._hints().verdict))

    def go_back(self) -> None:
        from parlour.play.hints import REVIEW_SECONDS

        waiting = f"Looking back through the game, for up to {REVIEW_SECONDS:g} seconds…"
        self._agree("Review", lambda: self._ask("back", self._hints().go_back, waiting))

    def solution(self) -> None:
        self._agree("Show the solution", lambda: self._ask("solution", self._hints().solution))

    def _hints(self) -> HintController:
        from parlour.play.hints import HintController

        screen = self._screen
        return HintController(screen.controller, screen.context.advisor, screen.spoken)

    def _always_judged(self) -> bool:
        screen = self._screen
        wanted = screen.live and screen.player.profile.prefs.verdict
        return wanted and capabilities(screen.session.game).verdicts

    def _agree(self, verb: str, then: Callable[[], object]) -> None:
        screen = self._screen
        if not screen.controller.catch_up():
            screen.go.with_help(screen.session, verb, then, at_table=screen.controller)

    def _ask(
        self, name: str, question: Callable[[], Awaitable[Reply]], waiting: str = "Thinking…"
    ) -> None:
        if self._asking != name:
            self._asking = name
            self._screen.controller.take_help()
            self._screen.say(waiting, "muted")
            self._screen.work(partial(self._answer, name, question), "question")

    async def _answer(self, name: str, question: Callable[[], Awaitable[Reply]]) -> None:
        reply = await self._guarded(question)
        self._asking = None
        if reply:
            self._show(name, reply)
        else:
            self._screen.say("")

    async def _watch(self) -> None:
        if reply := await self._guarded(self._hints().verdict):
            self._verdict = reply.verdict
            self._screen.header.redraw()

    async def _guarded(self, question: Callable[[], Awaitable[Reply]]) -> Reply | None:
        """A solver that fails costs the player an answer, not the table."""
        try:
            return await question()
        except (Refused, PluginFault) as error:
            self._screen.context.complain(error)
            return None

    def _show(self, name: str, reply: Reply) -> None:
        screen, text = self._screen, reply.text
        if reply.solution:
            screen.say("")
            if screen.is_active:
                screen.go.watch([reply.solution], text)
            return
        if reply.move:
            screen.point_out(reply.move)
        if reply.move and name != "back":
            key = screen.key("hint")
            text += f" Tap {key} to play it." if screen.touch else f" {key} plays it."
        if reply.verdict == "unwinnable" and screen.session.cursor:
            text += f" {screen.key('back')} looks back for where it could be."
        screen.say(text, reply.tone)
