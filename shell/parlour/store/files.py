"""Writes files so that a reader, or a crash, finds the old one or the new one and never half."""

import atexit
import contextlib
import errno
import os
import threading
import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

LOCK_SECONDS = 30.0
_SYNC_SECONDS = 0.25

_unsynced: set[Path] = set()
_wake = threading.Event()
_syncer: threading.Thread | None = None


def write(path: Path, text: str, *, wait: bool = True, mode: int = 0o666) -> None:
    """Replaces `path`. Unless `wait`, it reaches the disk a moment later, in the background."""
    if path.is_symlink():
        path = path.resolve()
    spare = path.with_name(f".{os.getpid()}-{threading.get_ident()}.tmp")
    flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC | getattr(os, "O_BINARY", 0)
    try:
        try:
            descriptor = os.open(spare, flags, mode)
        except FileNotFoundError:
            path.parent.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(spare, flags, mode)
        with os.fdopen(descriptor, "wb") as file:
            file.write(text.encode())
            if wait:
                file.flush()
                os.fsync(descriptor)
        spare.replace(path)
    except BaseException:
        with contextlib.suppress(OSError):
            spare.unlink()
        raise
    if wait:
        _sync(path.parent)
    else:
        _sync_soon(path)


def aside(path: Path, why: str) -> Path:
    """An unused name beside `path` for its old bytes. Nothing reads a file of such a name."""
    stem = f"{path.name}.{why}-{datetime.now():%Y%m%d-%H%M%S}"
    names = (path.with_name(stem + (f"-{number}" if number else "")) for number in range(10**6))
    return next(name for name in names if not name.exists())


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Waits for every other process. Raises `OSError` if the lock cannot be had."""
    from filelock import FileLock, Timeout

    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(path).acquire(timeout=LOCK_SECONDS, poll_interval=0.005)
    except Timeout as error:
        raise OSError(errno.EBUSY, "Another Parlour is holding the lock") from error
    with held:
        yield


def reason(error: OSError) -> str:
    return (error.strerror or type(error).__name__).lower()


def _sync(path: Path) -> None:
    # A save may be gone by now, and Windows cannot open a folder.
    with contextlib.suppress(OSError):
        descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _sync_soon(path: Path) -> None:
    global _syncer
    _unsynced.add(path)
    _wake.set()
    if _syncer is None or not _syncer.is_alive():
        _syncer = threading.Thread(target=_keep_syncing, name="sync", daemon=True)
        _syncer.start()


def _keep_syncing() -> None:
    while _wake.wait():
        time.sleep(_SYNC_SECONDS)
        _wake.clear()
        sync_all()


@atexit.register
def sync_all() -> None:
    with contextlib.suppress(KeyError):
        while path := _unsynced.pop():
            _sync(path)
            _sync(path.parent)
