"""Where Parlour keeps its files."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

DEFAULT = "default"
"""The first profile."""
_PLAYERS = "players"


@dataclass(frozen=True)
class Home:
    config: Path
    data: Path
    logs: Path

    @classmethod
    def at(cls, root: Path) -> Home:
        return cls(root, root, root / "logs")

    @classmethod
    def default(cls) -> Home:
        """Under `PARLOUR_HOME` if it is set, else in the platform's usual directories."""
        if root := os.environ.get("PARLOUR_HOME"):
            return cls.at(Path(root).expanduser().absolute())
        if sys.platform == "darwin":
            return cls._on_macos()
        from platformdirs import PlatformDirs

        dirs = PlatformDirs("parlour", appauthor=False)
        return cls(dirs.user_config_path, dirs.user_data_path, dirs.user_log_path)

    @classmethod
    def _on_macos(cls) -> Home:
        """There, only some versions of platformdirs follow the XDG variables. So that an upgrade
        moves nothing, they count only if Parlour's files are there already.
        """

        def folder(variable: str) -> Path:
            base = os.environ.get(variable, "").strip()
            if base and Path(base, "parlour").is_dir():
                return Path(base, "parlour")
            return library / "Application Support/parlour"

        library = Path.home() / "Library"
        return cls(folder("XDG_CONFIG_HOME"), folder("XDG_DATA_HOME"), library / "Logs/parlour")

    @property
    def profiles(self) -> Path:
        return self.config / "profiles"

    @property
    def saves(self) -> Path:
        return self.data / "saves"

    @property
    def history(self) -> Path:
        return self.data / "history"

    @property
    def scores(self) -> Path:
        return self.data / "scores.toml"

    def profile(self, owner: str) -> Path:
        return self.profiles / f"{owner}.toml"

    def notes(self, owner: str) -> Path:
        return self.data / "notes" / f"{owner}.txt"

    def cache(self, owner: str) -> Path:
        return self.data / "cache" / f"{owner}.json"

    def help_noted(self, owner: str) -> Path:
        return self.data / "cache" / f"{owner}.noted"

    @property
    def days(self) -> Path:
        return self.data / "cache" / "days"

    def lock(self, name: str) -> Path:
        return self.data / "locks" / f"{name}.lock"


def owned(root: Path, owner: str) -> Path:
    """The folder of `saves/` or `history/` that holds one profile's records."""
    return root / _PLAYERS / owner


def owner_of(root: Path, path: Path) -> str:
    """A record outside every player's folder is the default profile's."""
    parts = path.relative_to(root).parts
    return parts[1] if len(parts) > 2 and parts[0] == _PLAYERS else DEFAULT


def owners(root: Path) -> list[str]:
    """The profiles that have a folder in `saves/` or `history/`."""
    return [entry.name for entry in _listing(root / _PLAYERS) if _is_folder(entry)]


def records(root: Path, owner: str | None = None) -> Iterator[Path]:
    """Every record under `root`, at any depth, or just those of `owner`."""
    return map(Path, record_entries(root, owner))


def record_entries(root: Path, owner: str | None = None) -> Iterator[os.DirEntry[str]]:
    """As `records`. Links are followed, but never round a loop or to another player's folder."""
    real_root = Path(os.path.realpath(root))
    tops = [owned(root, name) for name in (owners(root) if owner is None else [owner])]
    if owner in (None, DEFAULT):
        tops.append(root)
    waiting = tops[::-1]
    players = root / _PLAYERS
    seen = set()
    while waiting:
        folder = waiting.pop()
        try:
            about = folder.stat()
        except OSError:
            continue
        identity = (about.st_dev, about.st_ino) if about.st_ino else os.path.realpath(folder)
        if identity in seen:
            continue
        seen.add(identity)
        for entry in _listing(folder):
            if _is_record(entry):
                yield entry
            elif folder != players and _leads_on(entry, real_root):
                waiting.append(Path(entry))


def records_in(folder: Path) -> list[Path]:
    """The records in one folder, and none from below it."""
    return [Path(entry) for entry in _listing(folder) if _is_record(entry)]


def _listing(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(os.fspath(folder)) as entries:
            return sorted(entries, key=lambda entry: entry.name)
    except OSError:
        return []


def _is_record(entry: os.DirEntry[str]) -> bool:
    """macOS writes a file's attributes to `._NAME` on disks that cannot hold them."""
    try:
        return entry.name.endswith(".toml") and not entry.name.startswith("._") and entry.is_file()
    except OSError:
        return False


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False


def _leads_on(entry: os.DirEntry[str], real_root: Path) -> bool:
    if not _is_folder(entry):
        return False
    if not entry.is_symlink():
        return True
    target = Path(os.path.realpath(entry))
    if entry.name == _PLAYERS or target.is_relative_to(real_root):
        return False
    here = Path(os.path.realpath(Path(entry).parent))
    return not real_root.is_relative_to(target) and not here.is_relative_to(target)
