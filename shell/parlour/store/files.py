"""Writes files so that a reader, or a crash, finds the old one or the new one and never half."""

import atexit
import contextlib
import errno
import os
import stat
import sys
import threading
import time
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path

LOCK_SECONDS = 30.0
BUSY_SECONDS = 5.0 if os.name == "nt" else 0.0
"""How long to try again. Windows will not replace or remove a file that anything has open."""
_SYNC_SECONDS = 0.25


def write(path: Path, text: str, *, wait: bool = True, mode: int = 0o666) -> None:
    """Replaces `path`, which keeps its mode. Unless `wait`, it is synced in the background."""
    path = _replace(path, text, wait, mode)
    if wait:
        _sync(path.parent)
    else:
        _syncer.add(path, None)


def rewrite(path: Path, text: str) -> None:
    """Replaces a record, keeping its time, which orders games that finished in the same second."""
    about = path.stat()
    write(path, text)
    os.utime(path, ns=(about.st_atime_ns, about.st_mtime_ns))


def supersede(old: Path | None, new: Path, text: str) -> None:
    """Writes `new` without waiting for the disk. `old` goes once `new` is safely there."""
    _replace(new, text, wait=False, mode=0o666)
    _syncer.add(new, old)


def retire(old: Path, *, after: Path) -> None:
    """Removes `old` in the background, once `after` is safely on the disk."""
    _syncer.add(after, old)


def remove(path: Path) -> None:
    _patiently(lambda: path.unlink(missing_ok=True))


@atexit.register
def sync_all() -> None:
    """Does now whatever was left to the background."""
    _syncer.flush()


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


def _replace(path: Path, text: str, wait: bool, mode: int) -> Path:
    """Returns the file that was written, which is not `path` if that is a link."""
    if path.is_symlink():
        path = Path(os.path.realpath(path))
    replacing = False
    with contextlib.suppress(FileNotFoundError):
        mode, replacing = mode & stat.S_IMODE(path.stat().st_mode), True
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
                _flush_to_disk(descriptor)
        if replacing:
            with contextlib.suppress(OSError):  # Some file systems have no modes.
                spare.chmod(mode)
        _patiently(lambda: spare.replace(path))
    except BaseException:
        with contextlib.suppress(OSError):
            spare.unlink()
        raise
    return path


def _patiently(step: Callable[[], object]) -> None:
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            step()
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.005)
        else:
            return


def _flush_to_disk(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's cache. Not every file system has the stronger call.
        with contextlib.suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync(path: Path) -> bool:
    """False if `path` is there and may not be on the disk. Windows cannot sync a folder."""
    try:
        descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
        try:
            _flush_to_disk(descriptor)
        finally:
            os.close(descriptor)
    except OSError as error:
        return error.errno in (errno.ENOENT, errno.EINVAL, errno.ENOTSUP)
    return True


class _Syncer:
    """Syncs files in a thread, and then removes the older versions that each stands for."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._older: dict[Path, list[Path]] = {}
        self._changing, self._flushing = threading.Lock(), threading.Lock()
        self._wake = threading.Event()
        self._thread: threading.Thread | None = None

    def add(self, path: Path, old: Path | None) -> None:
        with self._changing:
            older = self._older.setdefault(path, [])
            if old is not None and old != path:
                # A version that was never synced is no safeguard, so it need not be synced now.
                older += [*self._older.pop(old, []), old]
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="sync", daemon=True)
                self._thread.start()
        self._wake.set()

    def flush(self) -> None:
        with self._flushing:
            with self._changing:
                work, self._older = self._older, {}
            for path, older in work.items():
                if _sync(path):
                    _sync(path.parent)
                    for old in older:
                        with contextlib.suppress(OSError):
                            remove(old)

    def _run(self) -> None:
        while self._wake.wait():
            time.sleep(_SYNC_SECONDS)
            self._wake.clear()
            self.flush()


_syncer = _Syncer()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_syncer.reset)
