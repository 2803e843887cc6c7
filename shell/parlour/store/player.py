"""One player's things, and a game's way through them. A failure to write never stops play."""

from __future__ import annotations

import contextlib
import hashlib
import re
from typing import Any

from parlour.api import Game, Refused
from parlour.core.deals import Deal, daily
from parlour.core.registry import Registry
from parlour.core.session import Session
from parlour.core.words import printable, quote, suggest
from parlour.store import files, names
from parlour.store.history import History
from parlour.store.paths import Home, owned
from parlour.store.profile import Profile
from parlour.store.saves import Saved, Saves
from parlour.store.scores import Placing, Scores

_BLOCK = 4096


class Player:
    """`title` is a hosted player's public name. Such a player is never shown a path. `quota`
    is a pattern of profiles, and the bytes that their games may take together.
    Without `profile`, every choice is its default.
    """

    def __init__(
        self,
        home: Home,
        name: str,
        registry: Registry,
        *,
        title: str | None = None,
        quota: tuple[str, int] | None = None,
        profile: bool = True,
    ) -> None:
        self.home, self.name, self.registry = home, name, registry
        self._title, self._quota = title, quota
        self._told: list[str] = []
        self._taken = 0
        self._unkept: set[str] = set()
        self._begun: set[str] = set()
        self.profile = Profile(home, name, self.tell, read=profile)
        self.profile.doubt_games(registry.ids)
        self.saves = Saves(home, name, self.tell)
        self.history = History(home, registry, self.tell)
        self.scores = Scores(home, self.history, self.tell)

    @classmethod
    def named(cls, home: Home, name: str | None, registry: Registry) -> Player:
        """The profile that was asked for, made if it is new; or the one last chosen."""
        if found := names.last_used(home) if name is None else names.find(home, name):
            return cls(home, found, registry)
        assert name is not None
        near = suggest(name, names.profile_names(home))
        player = cls(home, names.checked_name(name), registry)
        player.profile.create()
        player.tell(f"{quote(player.name)} is a new profile.{near}")
        return player

    @property
    def title(self) -> str:
        return self._title or printable(self.name)

    def tell(self, text: str) -> None:
        """Keeps a notice for the player, unless they have had it."""
        if (text := self.redact_paths(text)) not in self._told:
            self._told.append(text)

    def redact_paths(self, text: str) -> str:
        for root in (self.home.data, self.home.config) if self._title else ():
            text = re.sub(re.escape(str(root)) + r"[^\s:]*", "a file on the host", text)
        return printable(text)

    def take_notices(self) -> list[str]:
        notices, self._taken = self._told[self._taken :], len(self._told)
        return notices

    def begin(self, deal: Deal) -> Session[Any]:
        """A new game. Nothing is written until its first move."""
        session: Session[Any] = Session(deal)
        session.assisted = self._seen(session)
        if deal.number == daily():
            session.extra["daily"] = True
        return session

    def saved(self, game: Game[Any] | None = None) -> list[Saved]:
        """The games that can be continued, the newest first."""
        found = []
        for saved in self.saves.all():
            name = saved.record.game.strip().casefold()
            if name not in self.registry.ids:
                self.tell(f"A saved game waits for the plugin {quote(name)}, which is not here.")
            elif game is None or name == game.id:
                found.append(saved)
        return found

    def resume(self, saved: Saved) -> Session[Any]:
        """Raises `Refused`, and leaves the file alone: another version of its game may read it."""
        try:
            session = Session.replay(self.registry.game(saved.record.game), saved.record)
        except Refused as error:
            raise Refused(
                self.redact_paths(f"{saved.path} cannot be continued. {error}")
            ) from error
        self.saves.adopt(session, saved)
        self._begun.add(session.id)
        return session

    def save(self, session: Session[Any]) -> None:
        if not self._keeps(session):
            return
        try:
            self.saves.write(session)
        except OSError as error:
            self.tell(f"The game cannot be saved: {files.reason(error)}. You can play on.")

    def finish(self, session: Session[Any]) -> Placing | None:
        """Records the game as it stands. A stuck one stays saved, since undo may yet win it."""
        if not self._keeps(session):
            return None
        if session.status == "playing" and not self._counted(session):
            session.extra.pop("daily", None)  # Giving up earns no day of a streak.
        try:
            path = self.history.path_for(self.name, session)
            placing = self.scores.add(path, self.history.stamped(session, self._title))
            if session.status != "stuck" or session.abandoned:
                self.saves.remove(session)
        except OSError as error:
            self.tell(f"The result cannot be recorded: {files.reason(error)}.")
            self.save(session)
            return None
        return placing

    def give_up(self, session: Session[Any]) -> None:
        """Counts a game that was begun as played, and forgets its save."""
        session.abandoned = True
        self.finish(session)

    def has_note(self, note: str) -> bool:
        try:
            return f"\n{note}\n".encode() in self.home.notes(self.name).read_bytes()
        except OSError:
            return False

    def note(self, note: str) -> None:
        """Remembers a fact that would only clutter the profile."""
        path = self.home.notes(self.name)
        if not self.has_note(note):
            with contextlib.suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("ab") as file:
                    file.write(f"\n{note}\n".encode())

    def mark_seen(self, session: Session[Any]) -> None:
        """The order of this deal is no longer a secret."""
        if session.game.mask:
            self.note(_sighting(session))

    def _seen(self, session: Session[Any]) -> bool:
        return session.game.mask is not None and self.has_note(_sighting(session))

    def _counted(self, session: Session[Any]) -> bool:
        return self.history.path_for(self.name, session).exists()

    def _keeps(self, session: Session[Any]) -> bool:
        if session.begun and session.id not in self._begun:
            self._begun.add(session.id)
            if self._quota and self._used(self._quota[0]) >= self._quota[1]:
                self._unkept.add(session.id)
                self.tell(
                    f"Your {round(self._quota[1] / 2**20, 4):g} MB on this host are full. "
                    "You can play, but new games are not saved or scored."
                )
            else:
                session.assisted |= self._seen(session)
                self.mark_seen(session)
        return session.begun and session.id not in self._unkept

    def _used(self, profiles: str) -> int:
        total = 0
        for root in (self.home.saves, self.home.history):
            for path in owned(root, "").glob(f"{profiles}/**/*.toml"):
                with contextlib.suppress(OSError):
                    total += -(-path.stat().st_size // _BLOCK) * _BLOCK
        return total


def _sighting(session: Session[Any]) -> str:
    return f"seen {session.game.id} {hashlib.sha256(session.layout.encode()).hexdigest()[:16]}"
