"""The line that a player pastes to a friend. It gives away no card and no move."""

from typing import Any

from parlour.core import words
from parlour.core.deals import daily
from parlour.core.session import Session
from parlour.store.player import Player


def share_line(player: Player, session: Session[Any]) -> str:
    """The share code, and before it the result if there is one."""
    game, code = session.game, session.deal.code()
    if session.status == "playing":
        return code
    result = "won" if session.status == "won" else words.scored(game, session.score)
    result += f" in {words.clock(session.clock.seconds)}"
    if session.assisted:
        result += ", assisted"
    if session.number == daily():
        days, _ = player.history.streak(player.name, game)
        return f"{game.title} daily: {result}, streak {days}. {code}"
    return f"{game.title}: {result}. {code}"
