"""Solves a patience with every card known."""

from collections.abc import Callable
from typing import Any

from parlour.api import Answer, Job
from parlour.patience.position import Position
from parlour.patience.search import alternating, spread
from parlour.patience.search.any_piles import AnyPiles
from parlour.patience.search.best_first import Found, Space, search
from parlour.patience.search.costs import weights_for
from parlour.patience.search.detours import shortened
from parlour.patience.state import Move, State

_LOST_POSITIONS = 20_000
"""How far to look for a good score, once the game is known to be lost."""


def solve(job: Job[Position]) -> Answer:
    state = job.state
    found = find(state, job.stop)
    if found.verdict == "unwinnable" and not job.verdict_only:
        played_on = search(_space(state, to_win=False), job.stop, _LOST_POSITIONS)
        if played_on.score < found.score:
            found = played_on._replace(verdict=found.verdict)
    return Answer(moves=spelt(state, found.moves), verdict=found.verdict)


def find(state: State, stop: Callable[[], bool]) -> Found:
    found = search(_space(state, to_win=True), stop)
    return found._replace(moves=shortened(state, found.moves))


def spelt(state: Position, line: list[Move]) -> tuple[str, ...]:
    texts = []
    for move in line:
        texts.append(state.spell(move))
        state = state.after(move)
    return tuple(texts)


def _space(state: State, *, to_win: bool) -> Space[Any, Any]:
    if alternating.suits(state):
        return alternating.Alternating(state, to_win=to_win)
    if spread.suits(state):
        return spread.SpreadSpace(state, to_win=to_win)
    return AnyPiles(state, weights_for(state.rules))
