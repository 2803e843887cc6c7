"""Where Parlour keeps its files."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path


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
