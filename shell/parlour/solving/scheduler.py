"""Gives questions their turns at one solver's process. A player's question cuts short any that
is asked in the background.
"""

import asyncio
import contextlib
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic

from parlour.api import Refused
from parlour.core.session import Session
from parlour.solving.messages import Question, R_co
from parlour.solving.process import SolverProcess

IDLE_SECONDS, HOSTED_IDLE_SECONDS = 120.0, 5.0


@dataclass(frozen=True)
class Turn(Generic[R_co]):
    reply: R_co | None
    """None if the solver had to be killed, or was never reached."""
    seconds: float
    """How long the process was held. Waiting for it is not counted."""
    cut_short: bool
    """It gave way to a player's question."""


class Scheduler:
    """All processes that name one `slots` folder share `cap` solvers."""

    def __init__(self, slots: Path | None = None, cap: int = 1) -> None:
        self._slots, self._cap = slots, cap
        self._process = SolverProcess()
        self._turn = asyncio.Lock()
        self._exchanges: set[asyncio.Task[Any]] = set()
        self._in_background: set[asyncio.Event] = set()
        self._idle: asyncio.TimerHandle | None = None

    async def ask(
        self,
        session: Session[Any],
        question: Question[R_co],
        *,
        background: bool = False,
        fresh: bool = False,
    ) -> Turn[R_co]:
        """Cancelling this stops the solver. A `fresh` process has answered nothing before."""
        if session.game.solver is None:
            raise Refused(f"{session.game.title} has no solver.")
        hurry = asyncio.Event()
        if background:
            self._in_background.add(hurry)
        else:
            for other in self._in_background:
                other.set()
        # The exchange outlives a caller who is cancelled, so that the process can be used again.
        exchange = asyncio.create_task(
            self._exchange(session.at(), question, hurry, background, fresh)
        )
        self._exchanges.add(exchange)
        exchange.add_done_callback(self._forget)
        try:
            return await asyncio.shield(exchange)
        finally:
            hurry.set()
            self._in_background.discard(hurry)

    def close(self) -> None:
        """Cancels every question, and ends the process."""
        for exchange in self._exchanges:
            exchange.cancel()
        if self._idle:
            self._idle.cancel()
        self._process.close()

    async def _exchange(
        self,
        session: Session[Any],
        question: Question[R_co],
        hurry: asyncio.Event,
        background: bool,
        fresh: bool,
    ) -> Turn[R_co]:
        async with self._turn, self._slot(hurry, background) as granted:
            if hurry.is_set() or not granted:
                return Turn(None, 0.0, cut_short=True)
            if self._idle:
                self._idle.cancel()
            if fresh:
                self._process.close()
            began = time.monotonic()
            try:
                reply = await self._process.ask(session, question, hurry)
            finally:
                idle = HOSTED_IDLE_SECONDS if self._slots else IDLE_SECONDS
                self._idle = asyncio.get_running_loop().call_later(idle, self._process.close)
            return Turn(reply, time.monotonic() - began, hurry.is_set())

    def _slot(
        self, hurry: asyncio.Event, background: bool
    ) -> contextlib.AbstractAsyncContextManager[bool]:
        if self._slots is None:
            return contextlib.nullcontext(True)
        from parlour.solving.solver_locks import slot

        return slot(self._slots, self._cap, hurry, background=background)

    def _forget(self, exchange: asyncio.Task[Any]) -> None:
        self._exchanges.discard(exchange)
        if not exchange.cancelled():
            exchange.exception()  # Its caller may have gone, and asyncio would log it as unseen.
