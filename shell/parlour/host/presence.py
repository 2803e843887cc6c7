"""Lets `parlour players` wait until no session still plays under a name that it has changed.

A session holds a shared lock for its player's profile and name together. It lets go within a
second or two of its login being changed, and the system lets go for it if it dies.
"""

import contextlib
import fcntl
import os
import time
from pathlib import Path

from parlour.host.accounts import Person, login_of
from parlour.store.paths import Home

CHECK_SECONDS = 2.0
_PATIENCE = 20.0


class Presence:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._held: int | None = None

    def hold(self, person: Person) -> None:
        """Lets go of the last. A full disk does not keep a player out."""
        last, self._held = self._held, None
        with contextlib.suppress(OSError):
            self._held = _open(_path(self._home, person))
            fcntl.flock(self._held, fcntl.LOCK_SH)
        if last is not None:
            os.close(last)


def wait_until_gone(home: Home, person: Person) -> bool:
    """False if a session of theirs is stuck."""
    path, deadline = _path(home, person), time.monotonic() + _PATIENCE
    descriptor = _open(path)
    try:
        while time.monotonic() < deadline:
            with contextlib.suppress(BlockingIOError):
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                path.unlink(missing_ok=True)
                return True
            time.sleep(0.05)
        return False
    finally:
        os.close(descriptor)


def _path(home: Home, person: Person) -> Path:
    return home.lock(login_of(person.profile, person.name.encode())[:32])


def _open(path: Path) -> int:
    path.parent.mkdir(parents=True, exist_ok=True)
    return os.open(path, os.O_RDONLY | os.O_CREAT, 0o666)
