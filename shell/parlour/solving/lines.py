"""Finds the best line from a position, and searches only when what is remembered will not do."""

import asyncio
import math
from collections.abc import Sequence
from typing import Any

from parlour.core.session import Session
from parlour.solving.cache import LineCache, Node
from parlour.solving.messages import Solve, Solved
from parlour.solving.scheduler import Scheduler
from parlour.solving.search import after

_LOOK_BACK = 64


class LineFinder:
    """A masked game's line is one move long, and has no verdict."""

    def __init__(self, scheduler: Scheduler) -> None:
        self.cache = LineCache()
        self._scheduler = scheduler
        self._searching = asyncio.Lock()
        self._closings = 0

    async def find(self, session: Session[Any], seconds: float, verdict_only: bool) -> Node:
        """What is known of the position, after a search if that could add to it."""
        if node := self._settled(session, seconds, verdict_only):
            return node
        closings = self._closings
        async with self._searching:
            if closings != self._closings:
                raise asyncio.CancelledError
            # The search before this one may have answered it.
            node = self._settled(session, seconds, verdict_only)
            return node or await self._search(session, seconds, verdict_only)

    async def learn(self, session: Session[Any], moves: Sequence[str], lost: bool = False) -> Node:
        """Gives each position on a line its remainder, and returns the first."""
        states = [session.state]
        for move in moves:
            states.append(after(session.game, states[-1], move))
            await asyncio.sleep(0)
        node = self.cache.node(session, states.pop())
        node.lost |= lost
        for move in reversed(moves):
            node, following = self.cache.node(session, states.pop()), node
            node.lost |= lost
            node.offer(move, following)
        return node

    def close(self) -> None:
        """Cancels the searches that are waiting for their turn."""
        self._closings += 1

    def _settled(self, session: Session[Any], seconds: float, verdict_only: bool) -> Node | None:
        if verdict_only and self._history(session)[0]:
            self.cache.node(session, session.state).lost = True
        node = self.cache.find(session, session.masked())
        return node if node and node.settled(seconds, verdict_only) else None

    async def _search(self, session: Session[Any], seconds: float, verdict_only: bool) -> Node:
        lost, moves_since, earlier_line = self._history(session)
        question = Solve(
            seconds=seconds,
            verdict_only=verdict_only,
            earlier_line=earlier_line,
            moves_since=moves_since,
        )
        turn = await self._scheduler.ask(session, question)
        reply = turn.reply or Solved(moves=[], verdict="unknown", score=session.score)
        lost = lost or reply.verdict == "unwinnable"
        if session.game.mask:
            node = self.cache.node(session, session.masked())
            node.move = node.move or next(iter(reply.moves), None)
            if reply.plan:
                self._keep_plan(session, [*reply.moves, *reply.plan])
        else:
            await self.learn(session, reply.kept, lost)
            node = await self.learn(session, reply.moves, lost)
        node.chance, node.exact = reply.chance, node.exact or reply.exact
        node.judged = max(node.judged, seconds)
        if not verdict_only or session.game.mask:
            node.searched = max(node.searched, seconds)
            # The rest of a lost game's line is as good as this search could make it.
            rest = node
            while lost and rest.next and rest.next.next:
                rest = rest.next
                rest.searched = max(rest.searched, seconds)
        return node

    def _keep_plan(self, session: Session[Any], moves: Sequence[str]) -> None:
        """Each later hint on the way is the plan's next move."""
        state = session.state
        for move in moves:
            node = self.cache.node(session, session.masked(state))
            node.move, node.judged, node.searched = move, math.inf, math.inf
            state = after(session.game, state, move)

    def _history(self, session: Session[Any]) -> tuple[bool, int, list[str]]:
        """Whether this game has lately been proved lost; and the last line that it left, with
        the number of moves since.
        """
        since = 0
        line: list[str] = []
        if session.game.mask:
            return False, since, line
        for cursor in range(session.cursor, max(-1, session.cursor - _LOOK_BACK), -1):
            if node := self.cache.find(session, session.states[cursor]):
                if not line and node.next and cursor < session.cursor:
                    since = sum(map(len, session.steps[cursor : session.cursor]))
                    line = list(node.line()[0])
                if node.verdict != "unknown":
                    return node.verdict == "unwinnable", since, line
        return False, since, line
