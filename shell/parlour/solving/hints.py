"""Turns the solver's advice into a hint, with the reason to trust it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from parlour.api import Refused
from parlour.core import words
from parlour.core.faults import blame
from parlour.core.session import Session

if TYPE_CHECKING:
    from parlour.solving.advisor import Advice

HINT_SECONDS = 4.0


def hint_from(advice: Advice, session: Session[Any]) -> tuple[str, str]:
    """A move and why. Raises `Refused` with the reason that there is none."""
    game = session.game
    if advice.moves and advice.verdict == "winnable":
        return advice.moves[0], "wins"
    if advice.moves and advice.score is None:
        return advice.moves[0], "the bot's choice"
    if advice.moves:
        return advice.moves[0], f"best found: {words.scored(game, advice.score or 0)}"
    if advice.has_solver and (advice.verdict != "unknown" or not (game.can_win or game.mask)):
        raise Refused(f"The solver found nothing better than {words.scored(game, session.score)}.")
    # With nothing to go on, a move that repeats no position at least cannot cycle.
    with blame(game):
        past = set(session.states[: session.cursor + 1])
        for move in session.legal:
            if session.state.play(move) not in past:
                return move, "legal, but not weighed"
    raise Refused("Every move leads back to where you have been.")
