"""Which table a hosted player is at, so that a dropped connection comes back to it."""

import contextlib
from pathlib import Path
from typing import Any

from parlour.api import Refused
from parlour.core import record
from parlour.core.faults import PluginFault
from parlour.core.session import Session
from parlour.play import dealing
from parlour.play.controller import GameController
from parlour.store import files
from parlour.store.player import Player


def remember(player: Player, session: Session[Any]) -> None:
    """Notes the game's opening, since a game with no move has no save."""
    with contextlib.suppress(OSError):
        files.write(_path(player), record.dump(session.at(0).record()), wait=False)


def forget(player: Player) -> None:
    with contextlib.suppress(OSError):
        _path(player).unlink(missing_ok=True)


def recall(player: Player) -> GameController | None:
    """None if the player left their table, or its game is over."""
    with contextlib.suppress(Refused, PluginFault):
        opening = record.read(_path(player))
        session = Session.replay(player.registry.game(opening.game), opening)
        for saved in dealing.waiting(player, session.game):
            if saved.record.id == session.id:
                return dealing.resume(player, saved)
        if not player.history.has(player.name, session):
            session.renew_id()
            return dealing.keep(player, session)
    return None


def _path(player: Player) -> Path:
    return player.home.cache(player.name).with_suffix(".table")
