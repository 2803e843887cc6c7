"""Par: the solver's result from a fixed amount of work, and so the same on every machine.

Work is counted in calls of `Job.stop`. Nothing that the shell remembers of the deal is used.
"""

import asyncio
from typing import Any

from parlour.api import Game, Refused
from parlour.core.capabilities import capabilities
from parlour.core.deals import Deal
from parlour.core.session import Session
from parlour.solving.advice import Par
from parlour.solving.messages import Play
from parlour.solving.scheduler import Scheduler

SEARCH_WORK = 2000
"""For a whole search for a win."""
MOVE_WORK = 200
"""For each move of a bot that plays to win."""
SCORING_WORK = 1_000_000
"""For each answer in a game that is played for its score, whose solver sets its own work."""
PAR_SECONDS = 300.0
_TURN_SECONDS = 0.5
_REMEMBERED = 32


class Pars:
    """Works out each deal's par once, in the background, however many ask for it."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._tasks: dict[str, asyncio.Task[Par]] = {}

    def start(self, deal: Deal) -> asyncio.Task[Par]:
        code = deal.code()
        task = self._tasks.get(code)
        if task is None or _failed(task):
            task = self._tasks[code] = asyncio.create_task(self._play(deal))
            task.add_done_callback(_failed)
        if len(self._tasks) > _REMEMBERED:
            self._tasks.pop(next(iter(self._tasks))).cancel()
        return task

    def drop(self, deal: Deal) -> None:
        if task := self._tasks.get(deal.code()):
            task.cancel()

    def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    async def _play(self, deal: Deal) -> Par:
        session: Session[Any] = Session(deal)
        left, work = PAR_SECONDS, _work(deal.game)
        # A solver that has met this deal before might get further on the same count of work.
        fresh = not capabilities(deal.game).bot
        while left > 0:
            question = Play(seconds=left, work=work, turn=_TURN_SECONDS)
            turn = await self._scheduler.ask(session, question, background=True, fresh=fresh)
            reply = turn.reply
            if reply and reply.over:
                return Par(reply.score, reply.won, (*session.moves, *reply.moves))
            if not turn.cut_short:
                left -= turn.seconds
            if reply:
                for move in reply.moves:
                    session.play([move])
        raise Refused("The solver took too long over this deal to set a par.")


def _work(game: Game[Any]) -> int:
    if not game.can_win:
        return SCORING_WORK
    return MOVE_WORK if capabilities(game).bot else SEARCH_WORK


def _failed(task: asyncio.Task[Par]) -> bool:
    """Looking at a task's exception also keeps asyncio from logging it."""
    return task.done() and (task.cancelled() or task.exception() is not None)
