"""Facts about a player that would only clutter the profile. A fact is a line, and stays."""

import contextlib
import re
from pathlib import Path

from parlour.store.owner import Owner
from parlour.store.paths import Home


class Notes:
    """Windows only ever append, so they need no lock, and each sees what the others add."""

    def __init__(self, home: Home, owner: Owner) -> None:
        self._home, self._owner = home, owner
        self._text = b""
        self._read: tuple[Path, int, int] | None = None
        self._unwritten = b""

    def has(self, note: str) -> bool:
        return _line(note) in self._current()

    def after(self, start: str) -> list[str]:
        """The rest of each note that starts with these words, the oldest first."""
        pattern = re.escape(f"\n{start} ".encode()) + rb"([^\n]*)(?=\n)"
        return [rest.decode(errors="replace") for rest in re.findall(pattern, self._current())]

    def size(self) -> int:
        """It grows with each new note, from any window."""
        return len(self._current())

    @property
    def are_written(self) -> bool:
        return not self._unwritten

    def add(self, *notes: str) -> None:
        """A note that the disk will not take holds in this window, and is tried again later."""
        known = self._current()
        lines = dict.fromkeys(map(_line, notes))
        self._unwritten += b"".join(line for line in lines if line not in known)
        if self._unwritten:
            path = self._home.notes(self._owner.name)
            with contextlib.suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("ab") as file:
                    file.write(self._unwritten)
                self._unwritten = b""

    def _current(self) -> bytes:
        path = self._home.notes(self._owner.name)
        with contextlib.suppress(OSError):
            about = path.stat()
            version = (path, about.st_size, about.st_mtime_ns)
            if version != self._read:
                self._text = b"\n" + path.read_bytes().replace(b"\r", b"") + b"\n"
                self._read = version
        return self._text + self._unwritten if self._unwritten else self._text


def _line(note: str) -> bytes:
    # The first break ends any line that a full disk cut short.
    return f"\n{note}\n".encode()
