"""Keeps one game: its save, its result, and its place among other windows' games."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from parlour.api import Game, Refused
from parlour.core.bundled import storage_key
from parlour.core.session import Session
from parlour.play.assistance import DealMemory
from parlour.store import files
from parlour.store.player import Player
from parlour.store.saves import Saved, SaveSlot

if TYPE_CHECKING:
    from parlour.store.result import Result


class Elsewhere(NamedTuple):
    """What another window has made of this game."""

    session: Session[Any]
    saved: Saved


class Keeper:
    """A failure to write is told to the player, and never stops play."""

    def __init__(self, player: Player, session: Session[Any], saved: Saved | None = None) -> None:
        self.player, self.was_resumed = player, saved is not None
        self.memory = DealMemory(player.notes, session)
        self._slot = SaveSlot(player.saves, saved.file if saved else None)
        self._admitted: bool | None = True if saved else None
        self._behind_play = False

    @property
    def is_saved(self) -> bool:
        """The disk has a save of this game, with every move."""
        return not self._behind_play and self._slot.holds_a_save()

    @property
    def is_losing_moves(self) -> bool:
        return self._behind_play

    def is_current(self) -> bool:
        """This window is the last that wrote the game."""
        return self._slot.is_current()

    def elsewhere(self, game: Game[Any]) -> Elsewhere | None:
        """The game as another window left it. None if it was finished or given up there."""
        saved = self._slot.latest()
        if saved is None:
            return None
        try:
            return Elsewhere(Session.replay(game, saved.record), saved)
        except Refused:
            return None

    def adopt(self, saved: Saved) -> None:
        self._slot = SaveSlot(self.player.saves, saved.file)

    def branch(self, session: Session[Any]) -> None:
        """Makes this a game of its own, and leaves the save to the other window."""
        session.renew_id()
        self._slot = SaveSlot(self.player.saves)

    def save(self, session: Session[Any], *, played: bool) -> None:
        if not session.begun:
            return
        if not self._admits():
            self._behind_play = True
            return
        try:
            key = storage_key(session.game)
            self._slot.write(key, session.record(), played=played or self._behind_play)
        except OSError as error:
            self._behind_play |= played
            reason = files.reason(error)
            self.player.notices.tell(f"The game cannot be saved: {reason}. You can play on.")
        else:
            self._behind_play = False

    def finish(self, session: Session[Any]) -> Result | None:
        """Records the game as it stands. A stuck one stays saved, since undo may yet win it."""
        if not session.begun or not self._admits():
            return None
        player = self.player
        try:
            result = player.history.add(player.name, session, player.public_name)
            if session.status != "stuck" or session.abandoned:
                files.sync_all()  # The save goes only once the result is on the disk.
                self._slot.remove()
                self._behind_play = False
        except OSError as error:
            player.notices.tell(f"The result cannot be recorded: {files.reason(error)}.")
            return None
        return result

    def _admits(self) -> bool:
        """A game that there was room to begin is kept to its end."""
        quota = self.player.quota
        if self._admitted is None:
            self._admitted = quota is None or not quota.is_full()
            if quota and not self._admitted:
                self.player.notices.tell(
                    f"Your {round(quota.limit / 2**20, 4):g} MB on this host are full. "
                    "You can play, but new games are not saved or scored."
                )
        return self._admitted
