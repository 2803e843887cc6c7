"""Markers of changes to the history that the score file has yet to take in.

A marker is made before its change and renamed after it, so a crash at any point leaves word of it.
"""

import contextlib
import json
import os
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from parlour.store.paths import Home

_CHANGING, _CHANGED = ".changing", ".changed"
_GIVEN_UP_SECONDS = 600


@contextlib.contextmanager
def changing(home: Home, paths: Iterable[Path] | None) -> Iterator[None]:
    """Surrounds a change to these records, or with None to any. Raises `OSError`."""
    names = None if paths is None else [p.relative_to(home.history).as_posix() for p in paths]
    marker = _folder(home) / f"{os.urandom(8).hex()}{_CHANGING}"
    marker.parent.mkdir(parents=True, exist_ok=True)
    # It has its name only once it is whole, since one that cannot be read calls for a rebuild.
    spare = marker.with_suffix(".tmp")
    try:
        spare.write_text(json.dumps(names), "ascii")
        spare.rename(marker)
    except OSError:
        with contextlib.suppress(OSError):
            spare.unlink()
        raise
    try:
        yield
    finally:
        with contextlib.suppress(OSError):
            marker.rename(marker.with_suffix(_CHANGED))


class Pending:
    """The markers that are there now. Make one before reading the history."""

    def __init__(self, home: Home) -> None:
        self.paths: set[Path] = set()
        self.everything = False
        self._done: list[Path] = []
        markers = [*_folder(home).glob("*.chang*"), home.lock("scores").with_suffix(".pending")]
        for marker in markers:
            with contextlib.suppress(FileNotFoundError, NotADirectoryError):
                self._take(home, marker)

    def __bool__(self) -> bool:
        return self.everything or bool(self.paths or self._done)

    def clear(self) -> None:
        """Call this once the score file has taken the changes in."""
        for marker in self._done:
            marker.unlink(missing_ok=True)

    def _take(self, home: Home, marker: Path) -> None:
        age, text = time.time() - marker.stat().st_mtime, marker.read_bytes()
        if marker.suffix != _CHANGING or abs(age) > _GIVEN_UP_SECONDS:
            self._done.append(marker)
        try:
            self.paths.update(home.history / name for name in json.loads(text))
        except (ValueError, TypeError):
            self.everything = True


def _folder(home: Home) -> Path:
    return home.lock("scores").with_name("pending")
