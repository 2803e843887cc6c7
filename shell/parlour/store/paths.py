"""Where Parlour keeps its files."""

from __future__ import annotations

import os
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
        from platformdirs import PlatformDirs

        dirs = PlatformDirs("parlour", appauthor=False)
        return cls(dirs.user_config_path, dirs.user_data_path, dirs.user_log_path)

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

    def notes(self, owner: str) -> Path:
        return self.data / "notes" / f"{owner}.txt"

    def cache(self, owner: str) -> Path:
        return self.data / "cache" / f"{owner}.json"

    def lock(self, name: str) -> Path:
        return self.data / "locks" / f"{name}.lock"


def owned(root: Path, owner: str) -> Path:
    """The folder of `saves/` or `history/` that holds one profile's records."""
    return root / _PLAYERS / owner


def owner_of(root: Path, path: Path) -> str:
    """A record outside every player's folder is the default profile's."""
    parts = path.relative_to(root).parts
    return parts[1] if len(parts) > 2 and parts[0] == _PLAYERS else DEFAULT


def records(root: Path, owner: str | None = None) -> Iterator[Path]:
    """Every record under `root`, at any depth, or just those of `owner`."""
    top = root if owner in (None, DEFAULT) else owned(root, str(owner))
    for folder, below, names in os.walk(top):
        if owner and Path(folder) == root / _PLAYERS:
            below[:] = [name for name in below if name == owner]
        yield from (Path(folder, name) for name in sorted(names) if name.endswith(".toml"))
