"""Hints, verdicts, reviews and par for a running app, from a solver in another process."""

import asyncio
import contextlib
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from parlour.api import Game, Refused, Settings, Verdict
from parlour.core.deals import Deal, any_deal
from parlour.core.session import Session
from parlour.solving.cache import LineCache, Node
from parlour.solving.process import SolverProcess
from parlour.solving.search import after

IDLE_SECONDS, HOSTED_IDLE_SECONDS = 120.0, 5.0
PAR_SECONDS = 300.0
_TURN_SECONDS = 0.5
_LOOK_BACK = 64


@dataclass(frozen=True)
class Advice:
    moves: tuple[str, ...]
    """The best line known; one move for a masked game; none if nothing would improve the score."""
    verdict: Verdict
    """`"unwinnable"` only with a proof. A masked game is `"unknown"` until it is over."""
    score: int | None
    """Where the line ends. None for a masked game, and where there is no solver."""
    has_solver: bool
    """False if the game has no solver."""


@dataclass(frozen=True)
class Review:
    last_winnable: int | None
    """The greatest cursor, up to the session's, that is known to be winnable."""
    proved: bool
    """The position one step later is proved lost; or, with None, the opening is."""
    better: str | None
    """A winning move from there."""


class Advisor:
    """Calls may overlap, and take turns. Cancelling one stops its work. Each answers for the
    position that the session had when it began, and may raise `PluginFault`, or `Refused` if
    the host is too busy. All processes that name one `slots` folder share `cap` solvers.
    """

    def __init__(self, slots: Path | None = None, cap: int = 1) -> None:
        self._slots, self._cap = slots, cap
        self._lines = LineCache()
        self._pars: dict[str, int] = {}
        self._remote = SolverProcess()
        self._thread = ThreadPoolExecutor(1, "advisor")
        self._searching = asyncio.Lock()
        self._closings = 0
        self._calls: set[threading.Event] = set()
        self._idle: asyncio.TimerHandle | None = None

    def known(self, session: Session[Any]) -> Advice | None:
        """What the cache holds. If only a verdict was asked for, its line may be poor or
        empty, so take hints from `advise`, which is as quick when the cache will do.
        """
        game = session.game
        if session.status != "playing":
            lost: Verdict = "unwinnable" if game.can_win else "unknown"
            verdict = "winnable" if session.status == "won" else lost
            return Advice((), verdict, None if game.mask else session.score, bool(game.solver))
        if game.solver is None:
            return Advice((), "unknown", None, has_solver=False)
        node = self._lines.find(session, session.masked())
        return _advice(game, node) if node else None

    async def advise(
        self, session: Session[Any], seconds: float, *, verdict_only: bool = False
    ) -> Advice:
        if session.game.solver and session.status == "playing":
            return _advice(session.game, await self._search(session.at(), seconds, verdict_only))
        advice = self.known(session)
        assert advice
        return advice

    async def review(self, session: Session[Any], seconds: float) -> Review:
        """Finds where the win slipped away. Positions are winnable up to one step and lost from
        the next, so this bisects, and comes back with more time to those it could not decide.
        """
        game, session = session.game, session.at()
        if game.solver is None or game.mask or not game.can_win:
            return Review(None, False, None)
        deadline, allowance = time.monotonic() + seconds, seconds / 16
        won, lost, better = -1, session.cursor + 1, None
        doubt = lost
        self._lines.node(session, session.state)
        while True:
            for cursor in range(won + 1, lost):
                node = self._lines.find(session, session.states[cursor])
                if node and node.verdict == "winnable":
                    won, better = cursor, node.move
                elif node and node.lost:
                    lost = cursor
                    break
            left = deadline - time.monotonic()
            if won + 1 == lost or left <= 0 or (doubt <= won + 1 and allowance >= left):
                return Review(None if won < 0 else won, won + 1 == lost <= session.cursor, better)
            if doubt <= won + 1:
                doubt, allowance = lost, allowance * 3
            probe = (won + 1 + min(doubt, lost)) // 2
            node = await self._search(session.at(probe), min(allowance, left), True)
            if node.verdict == "unknown":
                doubt = probe
            await asyncio.sleep(0)

    async def par(self, session: Session[Any]) -> int:
        """The bot's score on this deal, from the opening. Other calls get turns meanwhile."""
        code = session.deal.code()
        if code not in self._pars:
            reply = await self._play(session.deal, PAR_SECONDS)
            if reply is None:
                raise Refused("The bot took too long over this deal to set a par.")
            self._pars[code] = reply["score"]
        return self._pars[code]

    async def winnable_deal(
        self, game: Game[Any], settings: Settings, seconds: float
    ) -> int | None:
        """A random deal that is proved winnable, if one turns up in time."""
        deadline = time.monotonic() + seconds
        while game.solver and game.can_win and (left := deadline - time.monotonic()) > 0:
            deal = Deal(game, settings, any_deal())
            if game.mask:
                reply = await self._play(deal, left)
                won = reply is not None and reply["won"]
            else:
                node = await self._search(Session(deal), min(left, seconds / 4), True)
                won = node.verdict == "winnable"
            if won:
                return deal.number
            await asyncio.sleep(0)
        return None

    def close(self) -> None:
        """Cancels every call, and ends the solver's process."""
        self._closings += 1
        for cancelled in self._calls:
            cancelled.set()
        self._remote.kill()
        if self._idle:
            self._idle.cancel()
        if self._idle or self._calls:
            self._idle = None
            self._thread.submit(self._remote.close)

    async def _search(self, session: Session[Any], seconds: float, verdict_only: bool) -> Node:
        """What is known of the position, after a search if that could add to it."""
        if node := self._settled(session, seconds, verdict_only):
            return node
        closings = self._closings
        async with self._searching:
            if closings != self._closings:
                raise asyncio.CancelledError
            # The search before this one may have answered it.
            node = self._settled(session, seconds, verdict_only)
            return node or await self._solve(session, seconds, verdict_only)

    def _settled(self, session: Session[Any], seconds: float, verdict_only: bool) -> Node | None:
        if verdict_only and self._history(session)[0]:
            self._lines.node(session, session.state).lost = True
        node = self._lines.find(session, session.masked())
        return node if node and node.settled(seconds, verdict_only) else None

    async def _solve(self, session: Session[Any], seconds: float, verdict_only: bool) -> Node:
        game, state = session.game, session.masked()
        lost, earlier = self._history(session)
        reply = await self._call(
            "solve", session, seconds, verdict_only=verdict_only, earlier=earlier
        ) or {"moves": (), "verdict": "unknown"}
        lost = lost or reply["verdict"] == "unwinnable"
        if game.mask:
            node = self._lines.node(session, state)
            node.move = node.move or next(iter(reply["moves"]), None)
        else:
            await self._learn(session, reply.get("kept", ()), lost)
            node = await self._learn(session, reply["moves"], lost)
        node.judged = max(node.judged, seconds)
        if not verdict_only or game.mask:
            node.searched = max(node.searched, seconds)
            # The rest of a lost game's line is as good as this search could make it.
            rest = node
            while lost and rest.next and rest.next.next:
                rest = rest.next
                rest.searched = max(rest.searched, seconds)
        return node

    def _history(self, session: Session[Any]) -> tuple[bool, tuple[int, Sequence[str]] | None]:
        """Whether this game has lately been proved lost, and the last line that it left."""
        if session.game.mask:
            return False, None
        earlier = None
        for cursor in range(session.cursor, max(-1, session.cursor - _LOOK_BACK), -1):
            if node := self._lines.find(session, session.states[cursor]):
                if earlier is None and node.next and cursor < session.cursor:
                    earlier = cursor, node.line()[0]
                if node.verdict != "unknown":
                    return node.verdict == "unwinnable", earlier
        return False, earlier

    async def _learn(self, session: Session[Any], moves: Sequence[str], lost: bool) -> Node:
        """Gives each position on a line its remainder, and returns the first."""
        states = [session.state]
        for move in moves:
            states.append(after(session.game, states[-1], move))
            await asyncio.sleep(0)
        node = self._lines.node(session, states.pop())
        node.lost |= lost
        for move in reversed(moves):
            node, following = self._lines.node(session, states.pop()), node
            node.lost |= lost
            node.offer(move, following)
        return node

    async def _play(self, deal: Deal, seconds: float) -> dict[str, Any] | None:
        """The last reply of the bot's game, or None if it needs more than `seconds`."""
        session: Session[Any] = Session(deal)
        while reply := await self._call("play", session, seconds, turn=_TURN_SECONDS):
            seconds -= reply["seconds"]
            if seconds <= 0:
                break
            if reply["over"]:
                return reply
            for move in reply["moves"]:
                session.play([move])
                await asyncio.sleep(0)
        return None

    async def _call(
        self, task: str, session: Session[Any], seconds: float, **options: object
    ) -> dict[str, Any] | None:
        if session.game.solver is None:
            raise Refused(f"{session.game.title} has no solver.")
        loop, cancelled = asyncio.get_running_loop(), threading.Event()

        def work() -> dict[str, Any] | None:
            with contextlib.ExitStack() as stack:
                if self._slots:
                    from parlour.solving.solver_locks import slot

                    stack.enter_context(slot(self._slots, self._cap, cancelled.is_set))
                return self._remote.call(task, session, seconds, cancelled.is_set, **options)

        self._calls.add(cancelled)
        try:
            return await loop.run_in_executor(self._thread, work)
        finally:
            self._calls.remove(cancelled)
            if cancelled.is_set():
                raise asyncio.CancelledError
            cancelled.set()
            if self._idle:
                self._idle.cancel()
            idle = HOSTED_IDLE_SECONDS if self._slots else IDLE_SECONDS
            self._idle = loop.call_later(idle, self._thread.submit, self._remote.close)


def _advice(game: Game[Any], node: Node) -> Advice:
    if game.mask:
        return Advice(() if node.move is None else (node.move,), "unknown", None, has_solver=True)
    moves, end = node.line()
    return Advice(moves, node.verdict, end.score, has_solver=True)
