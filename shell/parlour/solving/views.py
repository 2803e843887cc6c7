"""A game in play, recast as a solver or an analysis needs it. The original is left alone."""

from dataclasses import replace
from typing import Any

from parlour.api import Game
from parlour.core.capabilities import capabilities
from parlour.core.session import Session
from parlour.solving.search import after


def face_up(game: Game[Any]) -> Game[Any]:
    """A game with an `open_solver`, as one that hides nothing. Any other is returned as it is."""
    if not capabilities(game).sees_hidden:
        return game
    return replace(game, mask=None, solver=game.open_solver, open_solver=None)


def with_cards_known(session: Session[Any]) -> Session[Any]:
    """A copy, for verdicts and solutions. It must never be the source of a hint."""
    view = session.at()
    view.game = face_up(session.game)
    return view


def move_by_move(session: Session[Any]) -> Session[Any]:
    """A copy in which each move is a step of its own."""
    view = session.at()
    states = [view.states[0]]
    for step, last in zip(view.steps, view.states[1:], strict=True):
        for move in step[:-1]:
            states.append(after(view.game, states[-1], move))
        states.append(last)
    view.steps = [(move,) for move in view.moves]
    view.states, view.cursor = states, len(view.steps)
    return view
