"""What makes a game assisted. Help belongs to the deal, so the profile's notes remember it."""

import contextlib
import hashlib
from typing import Any

from parlour.api import Refused
from parlour.core.bundled import storage_key, storage_key_of
from parlour.core.faults import PluginFault, blame
from parlour.core.session import Session
from parlour.store import earlier_help
from parlour.store.notes import Notes
from parlour.store.player import Player

HELPED = "You have had a hint or the like on this deal, so the game counts as assisted."
SEEN = "You have seen this deal's hidden cards, so the game counts as assisted."


class DealMemory:
    """What one profile knows of one deal, from any game of it, in any window, under any rules."""

    def __init__(self, notes: Notes, session: Session[Any]) -> None:
        self._notes, self._keys = notes, _keys_of(session)
        self._hides = session.game.mask is not None
        self._found_nothing: tuple[int, str] | None = None
        """Spares a search of the same notes, for the same game, at every key."""

    def note_help(self) -> None:
        self._notes.add(*(f"help {key}" for key in self._keys))

    def note_play(self, session: Session[Any]) -> None:
        """A move may show what the mask hid, which every other game of the deal can then use."""
        if self._hides:
            self._notes.add(*(f"played {key} {session.id}" for key in self._keys))

    def has_had_help(self) -> bool:
        return any(self._notes.has(f"help {key}") for key in self._keys)

    def mark_assisted(self, session: Session[Any]) -> str | None:
        """Marks a game that is assisted by what happened outside it. Says why, if that is news."""
        if session.assisted:
            return None
        search = (self._notes.size(), session.id)
        if search == self._found_nothing:
            return None
        if self._hides and any(self._seen_elsewhere(key, session) for key in self._keys):
            session.assisted = True
            return SEEN
        if self.has_had_help():
            session.assisted = True
            return HELPED
        self._found_nothing = search
        return None

    def _seen_elsewhere(self, key: str, session: Session[Any]) -> bool:
        # Release 1.0's note names no game, so it may be about any game that has been begun.
        if not session.begun and self._notes.has(f"seen {key}"):
            return True
        return any(other != session.id for other in self._notes.after(f"played {key}"))


def note_earlier_help(player: Player) -> None:
    """Once for each profile, notes the deals that had help under release 1.0."""
    if earlier_help.is_noted(player.home, player.name):
        return
    keys = []
    for found in earlier_help.assisted_records(player.home, player.name):
        layouts = [] if found.layout is None else [found.layout]
        keys += _keys(storage_key_of(found), layouts, found.deal)
    player.notes.add(*(f"help {key}" for key in keys))
    if player.notes.are_written:
        earlier_help.set_noted(player.home, player.name)


def _keys_of(session: Session[Any]) -> list[str]:
    """A deal is known by its cards, which can be typed, and by its number, which outlasts a
    change of rules that changes the cards.
    """
    game, layouts = session.game, [session.layout]
    with contextlib.suppress(Refused, PluginFault), blame(game):
        layouts.append(game.tidy(session.layout))
    return _keys(storage_key(game), layouts, session.number)


def _keys(game: str, layouts: list[str], number: int | None) -> list[str]:
    names = [hashlib.sha256(str(layout).encode()).hexdigest()[:16] for layout in layouts]
    if number:
        names.append(f"#{number}")
    return [f"{game} {name}" for name in dict.fromkeys(names)]
