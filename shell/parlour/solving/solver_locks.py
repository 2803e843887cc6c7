"""Shares a fixed number of solvers among the processes of a host."""

import contextlib
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from parlour.api import Refused
from parlour.solving.process import POLL_SECONDS
from parlour.solving.search import Stop, timer

WAIT_SECONDS = 10.0


@contextlib.contextmanager
def slot(folder: Path, cap: int, cancelled: Stop) -> Iterator[None]:
    """Holds one of `cap` locks in `folder`, which a process gives up even if it is killed."""
    give_up = timer(WAIT_SECONDS, cancelled)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # The holder of the door is next, so that whoever frees a slot cannot snatch it back.
        door = _take([folder / "door.lock"], give_up)
        try:
            held = _take([folder / f"{number}.lock" for number in range(cap)], give_up)
        finally:
            door.release()
    except OSError as error:
        raise Refused("The solver is not available on this host just now.") from error
    try:
        yield
    finally:
        held.release()


def _take(paths: Sequence[Path], give_up: Stop) -> BaseFileLock:
    locks = [FileLock(path) for path in paths]
    while True:
        for lock in locks:
            with contextlib.suppress(Timeout):
                lock.acquire(blocking=False)
                return lock
        if give_up():
            raise Refused("The solver is busy with other players. Try again in a moment.")
        time.sleep(POLL_SECONDS)
