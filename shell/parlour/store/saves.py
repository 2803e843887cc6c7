"""Games in progress. Each window writes only to files that it has named itself."""

import contextlib
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from parlour.api import Refused
from parlour.core import record
from parlour.core.safe_toml import TooNew, read_text
from parlour.core.session import Session
from parlour.store import files
from parlour.store.paths import Home, owned, records


@dataclass(frozen=True)
class Saved:
    path: Path
    text: str
    record: record.Record
    when: float


class Saves:
    def __init__(self, home: Home, owner: str, tell: Callable[[str], object]) -> None:
        self._root, self._owner, self._tell = home.saves, owner, tell
        self._origins: dict[str, Saved] = {}
        self._paths: dict[str, Path] = {}
        self._last: tuple[str, Path] | None = None

    def all(self) -> list[Saved]:
        """The newest first."""
        found = []
        for path in records(self._root, self._owner):
            try:
                when, text = path.stat().st_mtime, read_text(path)
                found.append(Saved(path, text, record.parse(text), when))
            except OSError:
                continue
            except Refused as error:
                self.reject(path, error)
        return sorted(found, key=lambda saved: -saved.when)

    def reject(self, path: Path, error: Refused) -> None:
        """Sets a damaged save aside. One that a later release could open stays where it is."""
        if not isinstance(error, TooNew) and not isinstance(error.__cause__, OSError):
            with contextlib.suppress(OSError):
                kept = path.rename(files.aside(path, "damaged"))
                self._tell(f"A saved game is damaged. {error} It is kept as {kept}")
                return
        if path.exists():
            self._tell(f"{path}: {error}")

    def adopt(self, session: Session[Any], saved: Saved) -> None:
        self._origins[session.id] = saved
        self._paths.pop(session.id, None)

    def holds(self, session: Session[Any]) -> bool:
        return session.id in self._paths or session.id in self._origins

    def waiting(self) -> str | None:
        """The id of the game that this window last saved, while that save is there."""
        return self._last[0] if self._last and self._last[1].exists() else None

    def write(self, session: Session[Any]) -> None:
        path = self._path(session)
        files.write(path, record.dump(session.record()), wait=False)
        self._last = session.game.id, path

    def remove(self, session: Session[Any]) -> None:
        if self.holds(session):
            self._path(session).unlink(missing_ok=True)

    def hand_to(self, owner: str) -> None:
        """Gives every save to another profile."""
        folder = owned(self._root, owner)
        for path in list(records(self._root, self._owner)):
            folder.mkdir(parents=True, exist_ok=True)
            path.rename(folder / path.name)

    def _path(self, session: Session[Any]) -> Path:
        """The first call claims a resumed game's file, unless another window has played on."""
        if session.id not in self._paths:
            path, origin = self._fresh(session), self._origins.get(session.id)
            path.parent.mkdir(parents=True, exist_ok=True)
            if origin:
                try:
                    untouched = read_text(origin.path.rename(path)) == origin.text
                except (FileNotFoundError, Refused):
                    untouched = False
                if not untouched:
                    path = self._fresh(session)
                    session.assisted |= session.game.mask is not None
            self._paths[session.id] = path
        return self._paths[session.id]

    def _fresh(self, session: Session[Any]) -> Path:
        name = f"{session.game.id}-{session.id}-{os.urandom(3).hex()}.toml"
        return owned(self._root, self._owner) / name
