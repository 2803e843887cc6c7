"""Solves many deals, a process to a core, and gives the outcomes in the order asked."""

import math
import os
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from parlour.api import Game
from parlour.core.session import Session
from parlour.solving.process import SolverProcess

_AHEAD = 64


@dataclass(frozen=True)
class Outcome:
    session: Session[Any]
    verdict: str
    score: int
    moves: list[str]
    """From the opening."""
    seconds: float


def has_bot(game: Game[Any]) -> bool:
    """Its solver plays the game out, and gives no verdict."""
    return game.mask is not None or not game.can_win


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(sessions: Iterable[Session[Any]], seconds: float, jobs: int) -> Iterator[Outcome]:
    stop, mine = threading.Event(), threading.local()
    remotes: list[SolverProcess] = []

    def solve(session: Session[Any]) -> Outcome:
        if not hasattr(mine, "remote"):
            mine.remote = SolverProcess(nice=False)
            remotes.append(mine.remote)
        bot, began = has_bot(session.game), time.monotonic()
        reply = mine.remote.call("play" if bot else "solve", session, seconds, stop.is_set) or {
            "verdict": "unknown",
            "score": session.score,
            "moves": [],
            "seconds": time.monotonic() - began,
        }
        moves = [*session.moves, *reply["moves"]]
        verdict = reply.get("verdict", "played")
        return Outcome(session, verdict, reply["score"], moves, reply["seconds"])

    waiting: deque[Future[Outcome]] = deque()
    pool = ThreadPoolExecutor(jobs)
    try:
        for session in sessions:
            waiting.append(pool.submit(solve, session))
            while waiting and (len(waiting) >= _AHEAD * jobs or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        stop.set()
        for remote in remotes:
            remote.kill()
        pool.shutdown(cancel_futures=True)
        for remote in remotes:
            remote.close()


def wilson(hits: int, tries: int, z: float = 1.96) -> tuple[float, float]:
    """Wilson's 95% interval for a proportion."""
    middle = (hits + z * z / 2) / (tries + z * z)
    half = z * math.sqrt(hits * (tries - hits) / tries + z * z / 4) / (tries + z * z)
    return max(middle - half, 0.0), min(middle + half, 1.0)
