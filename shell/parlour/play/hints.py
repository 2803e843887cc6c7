"""Puts the player's questions to the solver, and words its answers. Each of them is help."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from parlour.api import Refused, Verdict
from parlour.core import words
from parlour.core.session import Session
from parlour.play.controller import GameController
from parlour.solving.hints import HINT_SECONDS, hint_from

if TYPE_CHECKING:
    from parlour.solving.advisor import Advice, Advisor

REVIEW_SECONDS = 12.0
_VERDICTS = {
    "winnable": ("Yes: this game can still be won.", "good"),
    "unwinnable": ("No: this cannot be won.", "bad"),
    "unknown": ("The solver found neither a win nor a proof in time.", "text"),
}


@dataclass(frozen=True)
class Reply:
    text: str
    tone: str = "text"
    """A style of the palette."""
    move: str | None = None
    """A move to point out."""
    verdict: Verdict | None = None
    solution: Session[Any] | None = None
    """A game to watch from its cursor. `text` is then its title."""


class HintController:
    """`describe` spells a move for the player. A view drops a question if the position changes."""

    def __init__(
        self, controller: GameController, advisor: Advisor, describe: Callable[[str], str] = str
    ) -> None:
        self._controller, self._advisor, self._describe = controller, advisor, describe

    def known_hint(self) -> Reply | None:
        """A hint that needs no search, if there is one."""
        known = self._advisor.known(self._asked())
        if known and (known.verdict == "winnable" or not known.has_solver):
            return self._hint_from(known)
        return None

    async def hint(self) -> Reply:
        return self._hint_from(await self._advisor.advise(self._asked(), HINT_SECONDS))

    async def verdict(self) -> Reply:
        advice = await self._advisor.advise(self._asked(), HINT_SECONDS, verdict_only=True)
        return Reply(*_VERDICTS[advice.verdict], verdict=advice.verdict)

    async def go_back(self) -> Reply:
        """Takes the game back to the last position that is known to be winnable."""
        session = self._asked()
        review = await self._advisor.review(session, REVIEW_SECONDS)
        cursor = review.last_winnable
        if cursor is None and review.proved:
            return Reply("This deal could never be won under these rules.")
        if cursor is None:
            return Reply("The solver found no earlier position that can be won.")
        if cursor == session.cursor:
            return Reply("No need: this position can still be won.", "good")
        played = self._describe(session.steps[cursor][0])
        if self._controller.catch_up():
            return Reply("")
        self._controller.seek(cursor)
        lost = "lost the game" if review.proved else "may have lost it"
        better = f". Instead: {self._describe(review.better)}" if review.better else ""
        return Reply(f"Move {cursor + 1}, {played}, {lost}{better}.", "accent", review.better)

    async def solution(self) -> Reply:
        session = self._asked()
        advice = await self._advisor.advise(session, HINT_SECONDS)
        if not advice.moves:
            return self._hint_from(advice)
        shown = session.at()
        for move in advice.moves:
            shown.play([move])
        shown.seek(session.cursor)
        if advice.verdict == "winnable":
            return Reply("A solution", solution=shown)
        best = words.scored(session.game, advice.score or 0)
        return Reply(f"Best found: {best}", solution=shown)

    def _asked(self) -> Session[Any]:
        self._controller.take_help()
        return self._controller.session

    def _hint_from(self, advice: Advice) -> Reply:
        try:
            move, why = hint_from(advice, self._controller.session)
        except Refused as error:
            return Reply(str(error))
        return Reply(f"Hint: {self._describe(move)} ({why}).", "accent", move)
