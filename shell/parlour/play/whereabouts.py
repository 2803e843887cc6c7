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


class Whereabouts:
    """`place` tells apart the windows of one player, such as a browser's tabs."""

    def __init__(self, player: Player, place: str) -> None:
        self._player, self._place = player, place

    def remember(self, session: Session[Any]) -> None:
        """Notes the game's opening, since a game with no move has no save."""
        with contextlib.suppress(OSError):
            files.write(self._path(), record.dump(session.at(0).record()), wait=False)

    def forget(self) -> None:
        with contextlib.suppress(OSError):
            files.remove(self._path())

    def recall(self) -> GameController | None:
        """None if the player left their table, or its game is over."""
        player = self._player
        with contextlib.suppress(Refused, PluginFault):
            opening = record.read(self._path())
            session = Session.replay(player.registry.game_of(opening), opening)
            for saved in dealing.waiting(player, session.game):
                if saved.record.id == session.id:
                    return dealing.resume(player, saved)
            if not player.history.has(player.name, session):
                session.renew_id()
                return dealing.keep(player, session)
        return None

    def _path(self) -> Path:
        suffix = f".{self._place}.table" if self._place else ".table"
        return self._player.home.cache(self._player.name).with_suffix(suffix)
