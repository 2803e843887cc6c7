"""A game that was opened from a code with a result to beat."""

from typing import Any

from parlour.api import Game
from parlour.core import words
from parlour.core.deals import Deal
from parlour.core.session import Session
from parlour.core.targets import Target
from parlour.store.paths import DEFAULT
from parlour.store.player import Player

_KEY = "target"


def accept(session: Session[Any], deal: Deal) -> None:
    """Gives the game its deal's target, if there is one. It is saved with the game."""
    if deal.target:
        session.extra[_KEY] = deal.target.table()


def target_of(session: Session[Any]) -> Target | None:
    return Target.from_table(session.extra.get(_KEY))


def as_target(player: Player, session: Session[Any]) -> Target:
    """A finished game, for somebody else to beat."""
    name = "" if player.title == DEFAULT else player.title
    seconds = int(session.clock.seconds)
    return Target(session.score, seconds, session.status == "won", session.assisted, name)


def badge(session: Session[Any]) -> str | None:
    """A few words to show throughout the game."""
    target = target_of(session)
    if target is None:
        return None
    if target.won:
        return f"beat {words.clock(target.seconds)} win"
    return f"beat {target.score}"


def announcement(session: Session[Any]) -> str | None:
    target = target_of(session)
    if target is None:
        return None
    result = _result(session.game, target)
    return f"To beat: {result}, says {target.name or 'the sender'}. It is not checked."


def comparison(player: Player, session: Session[Any]) -> list[str]:
    """Both results, and whose is better."""
    theirs = target_of(session)
    if theirs is None:
        return []
    game, mine, name = session.game, as_target(player, session), theirs.name or "Target"
    if _merit(game, mine) == _merit(game, theirs):
        verdict = "A tie."
    elif _merit(game, mine) > _merit(game, theirs):
        verdict = "The target stands."
    elif mine.assisted and not theirs.assisted:
        verdict = "Beaten, but assisted."
    else:
        verdict = "You beat it!"
    return [
        f"You: {_result(game, mine)}",
        f"{name}: {_result(game, theirs)}",
        "The target is the sender's word.",
        verdict,
    ]


def _result(game: Game[Any], target: Target) -> str:
    text = "a win" if target.won else words.scored(game, target.score)
    text += f" in {words.clock(target.seconds)}"
    return f"{text}, assisted" if target.assisted else text


def _merit(game: Game[Any], result: Target) -> tuple[bool, int, int]:
    """Less is better, in the order of the high scores."""
    return not result.won, result.score if game.best == "low" else -result.score, result.seconds
