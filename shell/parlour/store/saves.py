"""Games in progress.

Each write of a save makes a new version, `STEM~vN.toml`, and the one before goes once the new one
is safe on the disk. So a window can tell, without reading a file, whether it still has the latest.
"""

from __future__ import annotations

import contextlib
import os
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from parlour.api import Refused
from parlour.core import record
from parlour.core.bundled import storage_key_of
from parlour.core.record import Record
from parlour.core.safe_toml import TooNew
from parlour.store import files
from parlour.store.owner import Owner
from parlour.store.paths import Home, owned, record_entries, records

_VERSION = re.compile(r"(.+)~v(\d{1,9})")
_OUR_STEM = re.compile(r"(.+)-[0-9a-f]{16}(?:-[0-9a-f]{6})?")
_OUR_NAME = re.compile(rf"({_OUR_STEM.pattern})(?:~v\d{{1,9}})?\.toml")


class SaveFile(NamedTuple):
    """One version of a save, as its folder shows it."""

    path: Path
    stem: str
    version: int
    size: int
    played_ns: int
    """When its last move was made."""
    older: tuple[SaveFile, ...] = ()
    """Earlier versions that are still there, the latest first."""

    @classmethod
    def at(cls, path: Path) -> SaveFile:
        """Raises `OSError`."""
        about, stem = path.stat(), path.name.removesuffix(".toml")
        if numbered := _VERSION.fullmatch(stem):
            return cls(path, numbered[1], int(numbered[2]), about.st_size, about.st_mtime_ns)
        return cls(path, stem, 0, about.st_size, about.st_mtime_ns)

    def next_path(self) -> Path:
        return self.path.with_name(f"{self.stem}~v{self.version + 1}.toml")

    def is_same(self, other: SaveFile) -> bool:
        mine = self.stem, self.version, self.size, self.played_ns
        return mine == (other.stem, other.version, other.size, other.played_ns)


class Saved(NamedTuple):
    """A game that waits."""

    file: SaveFile
    record: Record

    @property
    def when(self) -> float:
        return self.file.played_ns / 1e9


class Saves:
    def __init__(self, home: Home, owner: Owner, tell: Callable[[str], object]) -> None:
        self._root, self._owner, self._tell = home.saves, owner, tell
        self._parsed: dict[Path, Saved] = {}

    @property
    def folder(self) -> Path:
        return owned(self._root, self._owner.name)

    def files(self) -> list[SaveFile]:
        """The latest version of each save, the last played first. None is read."""
        found = latest_versions(records(self._root, self._owner.name))
        return sorted(found, key=lambda file: -file.played_ns)

    def by_game(self) -> dict[str, list[SaveFile]]:
        """The same, under each game's storage key. A file is read only if its name lacks that."""
        found = defaultdict(list)
        for file in self.files():
            if ours := _OUR_STEM.fullmatch(file.stem):
                found[ours[1]].append(file)
            elif saved := self.read(file):
                found[storage_key_of(saved.record)].append(saved.file)
        return dict(found)

    def counts(self) -> dict[str, int]:
        """How many saves each storage key has. Where names tell, no file is even looked at."""
        stems = {}
        for entry in record_entries(self._root, self._owner.name):
            ours = _OUR_NAME.fullmatch(entry.name)
            if ours is None:
                return {key: len(found) for key, found in self.by_game().items()}
            stems[ours[1]] = ours[2]
        return Counter(stems.values())

    def read(self, file: SaveFile) -> Saved | None:
        """The latest version that is whole, if any."""
        known = self._parsed.get(file.path)
        if known and known.file.is_same(file):
            return Saved(file, known.record)
        try:
            saved = self._parsed[file.path] = Saved(file, record.read(file.path))
        except Refused as error:
            if not file.path.exists():  # Another window has just played on.
                later = self.latest(file)
                return self.read(later) if later and later.version > file.version else None
            if self._set_aside(file.path, error) and file.older:
                return self.read(file.older[0]._replace(older=file.older[1:]))
            return None
        return saved

    def latest(self, file: SaveFile) -> SaveFile | None:
        """The version that now stands for `file`. Its profile may have been renamed."""
        entries = record_entries(self._root, self._owner.name)
        alike = latest_versions(
            Path(entry) for entry in entries if entry.name.startswith(file.stem)
        )
        same = [each for each in alike if each.stem == file.stem]
        beside = [each for each in same if each.path.parent == file.path.parent]
        return next(iter(beside or same), None)

    def _set_aside(self, path: Path, error: Refused) -> bool:
        """Moves a damaged save away. One that a later release could open stays where it is."""
        if not isinstance(error, TooNew) and not isinstance(error.__cause__, OSError):
            with contextlib.suppress(OSError):
                kept = path.rename(files.aside(path, "damaged"))
                self._tell(f"A saved game is damaged. {error} It is kept as {kept}")
                return True
        self._tell(f"{path}: {error}")
        return False


class SaveSlot:
    """One window's hold on one game's save."""

    def __init__(self, saves: Saves, file: SaveFile | None = None) -> None:
        self._saves = saves
        self._file = file
        self._removed = False
        self._earlier = [each.path for each in file.older[::-1]] if file else []

    def holds_a_save(self) -> bool:
        return self._latest_file() is not None

    def is_current(self) -> bool:
        """No other window has written this save, or finished its game, since this one did."""
        file = self._file
        if file is None:
            return True
        if self._removed:  # Another window may have taken the finish back.
            return self._saves.latest(file) is None
        with contextlib.suppress(OSError):
            if SaveFile.at(file.path).is_same(file) and not file.next_path().exists():
                return True
        moved = self._saves.latest(file)
        if moved and moved.is_same(file):
            self._file = moved
            return True
        return False

    def latest(self) -> Saved | None:
        """What another window has made of this save. None if it is gone."""
        file = self._latest_file()
        return self._saves.read(file) if file else None

    def write(self, key: str, written: Record, *, played: bool) -> None:
        """Files the record under its game's storage `key`. Unless a move was `played`, the save
        keeps its turn under Continue. Raises `OSError`.
        """
        old = self._file
        if old is None:
            path = self._saves.folder / f"{key}-{written.id}~v1.toml"
        elif self._removed:
            path = self._saves.folder / old.next_path().name
        else:
            path = old.next_path()
        # The file system's own clock is too coarse to order two windows' moves.
        when = time.time_ns() if played or old is None else old.played_ns
        files.supersede(old.path if old else None, path, record.dump(written))
        with contextlib.suppress(OSError):
            os.utime(path, ns=(when, when))
        self._file, self._removed = SaveFile.at(path), False
        if old:
            for stale in self._earlier:
                files.remove(stale)
            self._earlier = []

    def remove(self) -> None:
        """The oldest version goes first, so a crash cannot turn the game back."""
        file = self._latest_file()
        if file:
            for version in (*file.older[::-1], file):
                files.remove(version.path)
        self.let_go()

    def let_go(self) -> None:
        """The game is over, and has no save. If it goes on, so do the versions."""
        self._removed = True

    def _latest_file(self) -> SaveFile | None:
        return self._saves.latest(self._file) if self._file else None


def latest_versions(paths: Iterable[Path]) -> list[SaveFile]:
    """One for each save among these files."""
    versions = defaultdict(list)
    for path in paths:
        with contextlib.suppress(OSError):
            file = SaveFile.at(path)
            versions[path.parent, file.stem].append(file)
    found = []
    for group in versions.values():
        latest, *older = sorted(group, key=lambda file: -file.version)
        found.append(latest._replace(older=tuple(older)) if older else latest)
    return found
