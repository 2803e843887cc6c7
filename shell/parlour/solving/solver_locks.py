"""Shares a fixed number of solvers among the processes of a host. A player who is waiting for an
answer goes before work in the background.
"""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable, Sequence
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from parlour.api import Refused

WAIT_SECONDS = 10.0
_POLL_SECONDS, _BACKGROUND_POLL_SECONDS = 0.02, 0.1
_PLAYERS_QUEUE, _BACKGROUND_QUEUE = "door.lock", "back.lock"


@contextlib.asynccontextmanager
async def slot(
    folder: Path, cap: int, hurry: asyncio.Event, *, background: bool = False
) -> AsyncIterator[bool]:
    """Holds one of `cap` locks in `folder`, which a process gives up even if it is killed.

    Gives False, and holds none, if `hurry` is set first. In the background it waits for as long
    as it takes, and sets `hurry` when a player wants the slot.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
        held = await _queue(folder, cap, hurry, background)
    except OSError as error:
        raise Refused("The solver is not available on this host just now.") from error
    if held is None:
        yield False
        return
    watch = asyncio.create_task(_give_way(folder, hurry)) if background else None
    try:
        yield True
    finally:
        if watch:
            watch.cancel()
        held.release()


async def _queue(
    folder: Path, cap: int, hurry: asyncio.Event, background: bool
) -> BaseFileLock | None:
    """Waits for a slot. Only the process that holds its queue's lock may take one, so that a
    process which frees a slot cannot take it again ahead of another that was waiting.

    Players have one queue, and work in the background has another.
    """
    deadline = time.monotonic() + WAIT_SECONDS
    slots = [folder / f"{number}.lock" for number in range(cap)]

    async def wait_for(take: Callable[[], BaseFileLock | None]) -> BaseFileLock | None:
        while not hurry.is_set():
            if lock := take():
                return lock
            if not background and time.monotonic() > deadline:
                raise Refused("The solver is busy with other players. Try again in a moment.")
            await asyncio.sleep(_BACKGROUND_POLL_SECONDS if background else _POLL_SECONDS)
        return None

    def take_slot() -> BaseFileLock | None:
        return None if background and _player_waits(folder) else _take(slots)

    queue = folder / (_BACKGROUND_QUEUE if background else _PLAYERS_QUEUE)
    first_in_line = await wait_for(lambda: _take([queue]))
    if first_in_line is None:
        return None
    try:
        return await wait_for(take_slot)
    finally:
        first_in_line.release()


async def _give_way(folder: Path, hurry: asyncio.Event) -> None:
    # It takes two sightings, since one may be of another process that is only looking.
    sightings = 0
    with contextlib.suppress(OSError):
        while sightings < 2:
            await asyncio.sleep(_BACKGROUND_POLL_SECONDS)
            sightings = sightings + 1 if _player_waits(folder) else 0
        hurry.set()


def _player_waits(folder: Path) -> bool:
    first_in_line = _take([folder / _PLAYERS_QUEUE])
    if first_in_line:
        first_in_line.release()
    return first_in_line is None


def _take(paths: Sequence[Path]) -> BaseFileLock | None:
    for path in paths:
        lock = FileLock(path)
        with contextlib.suppress(Timeout):
            lock.acquire(blocking=False)
            return lock
    return None
