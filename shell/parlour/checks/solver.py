"""The check on a game's solver."""

import threading
from concurrent.futures import Future
from dataclasses import replace
from itertools import islice
from typing import Any

from parlour.api import Game
from parlour.checks.search import deals, fault, walk
from parlour.core.faults import PluginFault, crash
from parlour.solving import search

SECONDS, PATIENCE = 0.1, 10.0
_POSITIONS = 3000


def check_solver(game: Game[Any]) -> None:
    """It stops when told, its lines replay, and no win exists where it says that none does."""
    if game.solver:
        _check_answers(game)
    if game.mask and game.open_solver:
        _check_answers(replace(game, solver=game.open_solver, mask=None, open_solver=None))


def _check_answers(game: Game[Any]) -> None:
    for deal in islice(deals(game), 6):
        line = [each for each in walk(deal) if each[1].legal()]
        for moves, state in line[:1] + line[len(line) // 2 :][:1] + line[-5:-4] + line[-1:]:
            try:
                solution = _solved(game, state).result(PATIENCE)
            except TimeoutError:
                why = f"The solver was still running {PATIENCE:g} s after job.stop() came true."
                raise fault(why, deal, moves) from None
            except PluginFault as error:
                why = f"The solver raised {crash(error)}." if error.__cause__ else str(error)
                raise fault(why, deal, moves) from error
            if solution.verdict == "unwinnable" and _can_win(state):
                raise fault('The solver said "unwinnable", but there is a win.', deal, moves)


def _solved(game: Game[Any], state: Any) -> Future[search.Solution]:
    """In a thread that nothing waits for, since the solver may never return."""
    future: Future[search.Solution] = Future()

    def solve() -> None:
        try:
            future.set_result(search.solve(game, state, search.timer(SECONDS)))
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=solve, daemon=True).start()
    return future


def _can_win(state: Any) -> bool:
    """True only if a short search finds a win."""
    seen, todo = {state}, [state]
    while todo and len(seen) < _POSITIONS:
        state = todo.pop()
        if state.status() == "won":
            return True
        new = [after for move in state.legal() if (after := state.play(move)) not in seen]
        seen.update(new)
        todo += reversed(new)
    return False
