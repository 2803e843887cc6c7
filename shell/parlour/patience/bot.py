"""Chooses a move from what the player can see, and never goes round in circles.

It is asked afresh after every move, and remembers nothing. So it makes a plan to turn up a card,
and trusts it only if planning again after each move would get there too. Failing that, it takes
the shortest way to a position that is better by a fixed order.
"""

from collections.abc import Callable
from itertools import pairwise

from parlour.api import Answer, Job
from parlour.patience.moves import all_moves, promise
from parlour.patience.position import Position
from parlour.patience.search.plans import plan
from parlour.patience.solver import solve
from parlour.patience.state import Move, State

_PLAN_STEPS, _LEVEL_POSITIONS = 40, 300


def advise(job: Job[Position]) -> Answer:
    state = job.state
    if not any(state.hidden):
        answer = solve(job)
        if answer.verdict == "winnable":
            return answer
        if answer.moves and _standing(state.play(answer.moves[0])) < _standing(state):
            return Answer(moves=answer.moves[:1])
        move = None
    else:
        move = _trusted_move(state, job.stop)
    move = move or _toward_better(state)
    return Answer(moves=(state.spell(move),) if move else ())


def _trusted_move(state: State, stop: Callable[[], bool]) -> Move | None:
    hidden, passed = sum(state.hidden), {state}
    first = move = plan(state)
    while move and len(passed) < _PLAN_STEPS:
        state = state.after(move)
        if sum(state.hidden) < hidden or not state.score():
            return first
        if state in passed or stop():
            break
        passed.add(state)
        move = plan(state)
    return None


def _toward_better(start: State) -> Move | None:
    """The first of the fewest moves that improve `_standing`, with none that worsens it."""
    level, seen = _standing(start), {start}
    todo: list[tuple[State, Move | None]] = [(start, None)]
    for state, first in todo:
        for move in sorted(all_moves(state, distinct=True), key=lambda m: -promise(state, m)):
            after = state.after(move)
            if (standing := _standing(after)) < level:
                return first or move
            if standing == level and after not in seen and len(seen) < _LEVEL_POSITIONS:
                seen.add(after)
                todo.append((after, first or move))
    return None


def _standing(state: State) -> tuple[int, ...]:
    """Lower for a position that is further on. It cannot fall for ever."""
    rules, cards = state.rules, state.cards
    stock = len(cards[rules.stock]) if rules.stock is not None else 0
    deals = (0, 0) if state.redeals_left is None else (state.redeals_left, stock)
    in_columns = sum(len(cards[index]) for index in rules.columns)
    faults = sum(
        (above not in rules.on_column[below]) + (above not in rules.in_run[below])
        for index in rules.columns
        for below, above in pairwise(cards[index][state.hidden[index] :])
    )
    loose = faults + 2 * sum(bool(cards[index]) for index in rules.columns)
    return sum(state.hidden), *deals, 2 * state.score() - in_columns, loose
