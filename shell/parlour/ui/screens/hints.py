"""Puts the player's questions to the solver, and words its answers."""

from __future__ import annotations

from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any

from parlour.api import Refused
from parlour.core import words
from parlour.core.faults import PluginFault
from parlour.core.session import Session
from parlour.solving.hints import HINT_SECONDS, hint_from

if TYPE_CHECKING:
    from parlour.solving.advisor import Advice
    from parlour.ui.screens.play import PlayScreen

REVIEW_SECONDS = 12.0
_BADGES = {
    "winnable": ("✓ can win", "good"),
    "unwinnable": ("× cannot win", "bad"),
    "unknown": ("? not known", "muted"),
}
_VERDICTS = {
    "winnable": ("Yes: this game can still be won.", "good"),
    "unwinnable": ("No: this cannot be won. {back} goes back to where it could be.", "bad"),
    "unknown": ("Don't know: the solver found neither a win nor a proof in time.", "text"),
}


class HintController:
    """Every question is dropped as soon as the position changes."""

    def __init__(self, room: PlayScreen) -> None:
        self._room, self._session = room, room.session
        self._verdict: str | None = None
        self._asking: str | None = None
        game = room.session.game
        self.can_judge = bool(game.solver) and game.can_win and not game.mask

    @property
    def _watching(self) -> bool:
        return self.can_judge and self._room.live and self._room.player.profile.prefs.verdict

    def stop(self) -> None:
        self._verdict = self._asking = None
        self._room.workers.cancel_node(self._room)

    def badge(self) -> list[tuple[str, str]]:
        return [_BADGES.get(self._verdict or "", ("thinking…", "muted"))] * self._watching

    def keep_watch(self) -> None:
        """Finds the verdict unasked, if the player always wants it."""
        if self._watching and self._verdict is None:
            self._room.mark_assisted()
            self._room.run_worker(self._guarded(self._judge), group="watch", exclusive=True)

    def hint(self) -> None:
        known = self._room.shell.advisor.known(self._session)
        if known and (known.verdict == "winnable" or not known.has_solver):
            self._room.mark_assisted()
            self._give_hint(known)
        else:
            self._ask("hint", self._hint)

    def verdict(self) -> None:
        self._ask("verdict", self._say_verdict)

    def go_back(self) -> None:
        if self._session.status != "won":
            self._ask("back", self._go_back)

    def show_solution(self) -> None:
        self._ask("solution", self._show_solution)

    def _ask(self, name: str, question: Callable[[], Coroutine[Any, Any, None]]) -> None:
        if self._asking != name:
            self._asking = name
            self._room.mark_assisted()
            self._room.say("Thinking…", "muted")
            self._room.run_worker(self._guarded(question), group="question", exclusive=True)

    def _guarded(self, question: Callable[[], Coroutine[Any, Any, None]]) -> Any:
        """A solver that fails costs the player an answer, not the table."""

        async def run() -> None:
            try:
                await question()
            except (Refused, PluginFault) as error:
                self._room.say("")
                self._room.shell.complain(error)
            if question != self._judge:
                self._asking = None

        return run

    async def _judge(self) -> None:
        advice = await self._room.shell.advisor.advise(
            self._session, HINT_SECONDS, verdict_only=True
        )
        self._verdict = advice.verdict
        self._room.header.redraw()

    async def _say_verdict(self) -> None:
        await self._judge()
        text, style = _VERDICTS[self._verdict or "unknown"]
        self._room.say(text.format(back=self._room.key("back")), style)

    async def _hint(self) -> None:
        self._give_hint(await self._room.shell.advisor.advise(self._session, HINT_SECONDS))

    def _give_hint(self, advice: Advice) -> None:
        room = self._room
        try:
            room.hint, why = hint_from(advice, self._session)
        except Refused as error:
            room.say(str(error))
            return
        room.show()
        room.say(f"Hint: {room.spoken(room.hint)} ({why}). {room.key('hint')} plays it.", "accent")

    async def _go_back(self) -> None:
        room, session = self._room, self._session
        room.say(f"Looking back through the game, for up to {REVIEW_SECONDS:g} seconds…", "muted")
        review = await room.shell.advisor.review(session, REVIEW_SECONDS)
        cursor = review.last_winnable
        if cursor is None and review.proved:
            room.say("This deal could never be won under these rules.")
        elif cursor is None:
            room.say("Don't know: the solver found no earlier position that can be won.")
        elif cursor == session.cursor:
            room.say("No need: this position can still be won.", "good")
        else:
            played = room.spoken(session.steps[cursor][0])
            room.change(lambda: session.seek(cursor))
            room.hint = review.better
            room.show()
            lost = "lost the game" if review.proved else "may have lost it"
            better = f". Instead: {room.spoken(review.better)}" if review.better else ""
            room.say(f"Move {len(session.moves) + 1}, {played}, {lost}{better}.", "accent")

    async def _show_solution(self) -> None:
        room, game = self._room, self._session.game
        advice = await room.shell.advisor.advise(self._session, HINT_SECONDS)
        if not advice.moves:
            self._give_hint(advice)
            return
        room.say("")
        shown: Session[Any] = self._session.at()
        start = shown.cursor
        for move in advice.moves:
            shown.play([move])
        shown.seek(start)
        won = advice.verdict == "winnable"
        title = "A solution" if won else f"Best found: {words.scored(game, advice.score or 0)}"
        if room.is_active:
            room.shell.watch_games([shown], title)
