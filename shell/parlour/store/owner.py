"""Whose files a window writes. A profile can be renamed while another window plays it."""

import contextlib
import json
from pathlib import Path

from parlour.store.paths import Home


class Owner:
    """A profile's name, which follows every rename made since this object was."""

    def __init__(self, home: Home, name: str) -> None:
        self._journal, self._name = _journal(home), name
        self._read = self._size()

    @property
    def name(self) -> str:
        if self._size() > self._read:
            self._follow()
        return self._name

    def _size(self) -> int:
        try:
            return self._journal.stat().st_size
        except OSError:
            return 0

    def _follow(self) -> None:
        try:
            added = self._journal.read_bytes()[self._read :]
        except OSError:
            return
        whole = added[: added.rfind(b"\n") + 1]
        self._read += len(whole)
        for line in whole.splitlines():
            with contextlib.suppress(ValueError, TypeError):
                old, new = json.loads(line)
                if old == self._name and isinstance(new, str):
                    self._name = new


def record_rename(home: Home, old: str, new: str) -> None:
    """Tells every open window. Call it before moving the files, so that none is left behind."""
    path = _journal(home)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") as file:
        file.write(f"\n{json.dumps([old, new])}\n".encode())


def _journal(home: Home) -> Path:
    return home.lock("renames").with_suffix(".txt")
