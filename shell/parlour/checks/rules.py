"""The checks on a game's rules."""

import copy
import json
import os
import random
import subprocess
import sys
from collections.abc import Sequence
from typing import Any, get_args

from parlour.api import Game, Refused, Status
from parlour.checks.search import Fault, deals, fault, opening, reached, search, walk
from parlour.core import record
from parlour.core.deals import Deal
from parlour.core.faults import crash
from parlour.core.registry import Registry
from parlour.core.session import Session
from parlour.core.settings import resolve
from parlour.core.words import quote

_NONSENSE = ("", ">", "no such move", "no>such", "-1", "9" * 30, "\x1b[2J", "♠")
_ELSEWHERE = "from parlour.checks.rules import _print_sample; _print_sample()"


def check_deals(game: Game[Any]) -> None:
    """A number gives the same deal, in this process and in another. A bad layout is refused."""

    def probe(deal: Deal, moves: Sequence[str], state: Any) -> str | None:
        if moves:
            return None
        layouts = [game.deal(deal.number or 1, deal.settings) for _ in range(3)]
        if game.difficulty and not isinstance(game.difficulty(deal.settings), str | None):
            return "difficulty() must return text or None."
        if len(set(layouts)) > 1:
            return "deal() gave different layouts for one number. Shuffle with shuffled()."
        tidied = game.tidy(layouts[0])
        if game.tidy(tidied) != tidied:
            return "tidy() changes a layout that it has already tidied."
        if game.start(tidied, deal.settings).text() != state.text():
            return "start() gave different positions for one layout."
        for layout in (*_NONSENSE, layouts[0][:-1], layouts[0][1:], layouts[0] * 2):
            try:
                game.start(game.tidy(layout), deal.settings).legal()
            except Refused:
                continue
            except Exception as error:
                return f"The layout {quote(layout)} must be refused, but raised {crash(error)}."
        return None

    search(game, probe)
    registry = Registry()
    if game.id in registry.ids and registry.game(game.id).deal is game.deal:
        for seed in "12":
            there = subprocess.run(
                [sys.executable, "-P", "-c", _ELSEWHERE, game.id],
                env={**os.environ, "PYTHONHASHSEED": seed, "PYTHONPATH": os.pathsep.join(sys.path)},
                capture_output=True,
                text=True,
            )
            theirs = json.loads((there.stdout.splitlines() or ["[]"])[-1])
            for deal, ours, other in zip(deals(game, 6), _sample(game), theirs, strict=False):
                if ours != other:
                    why = "Another process gets another deal, or its moves in another order."
                    raise fault(f"{why} Do not rely on hash(), or on the order of a set.", deal)


def check_states(game: Game[Any]) -> None:
    """Positions are frozen, hashable, and equal when they are the same."""

    def probe(deal: Deal, moves: Sequence[str], state: Any) -> str | None:
        try:
            code = hash(state)
        except TypeError as error:
            return f"A position must be hashable, but: {error}. Use tuples and frozensets."
        twin = copy.deepcopy(state)
        if twin != state or hash(twin) != code:
            return "Two copies of a position must be equal. Use @dataclass(frozen=True)."
        for name, value in list(getattr(state, "__dict__", {}).items())[:1]:
            try:
                setattr(twin, name, value)
            except AttributeError:
                continue
            return f"A position must be frozen, but its '{name}' can be set."
        seen = state.text(), state.score(), list(state.legal())
        for move in seen[2][:8]:
            state.play(move)
            if state != twin or seen != (state.text(), state.score(), list(state.legal())):
                return f"play({move!r}) changed the position that it was called on."
        return None

    search(game, probe)


def check_moves(game: Game[Any]) -> None:
    """Every listed move plays and no other does, and `status` agrees with `legal`."""
    known: dict[str, None] = {}

    def probe(deal: Deal, moves: Sequence[str], state: Any) -> str | None:
        legal, status = state.legal(), state.status()
        if not isinstance(legal, list | tuple) or not all(isinstance(m, str) for m in legal):
            return "legal() must return a list or a tuple of strings."
        if list(legal) != list(state.legal()) or len(set(legal)) < len(legal):
            return "legal() must list each move once, in the same order every time."
        if status not in get_args(Status):
            return f"status() is {quote(status)}. It must be one of: {', '.join(get_args(Status))}."
        if (status == "playing") != bool(legal):
            return f"status() is {quote(status)} with {len(legal)} legal moves."
        if status == "won" and not game.can_win:
            return 'status() is "won", but the game says can_win=False.'
        if type(state.score()) is not int or not isinstance(state.text(), str):
            return "score() must return a whole number, and text() a string."
        known.update(dict.fromkeys(legal))
        others = [move for move in known if move not in legal]
        draw, pairs = random.Random(len(moves)), [m.split(">", 1) for m in known if ">" in m]
        if len(others) > 200:
            others = draw.sample(others, 200)
        others += [f"{draw.choice(pairs)[0]}>{draw.choice(pairs)[1]}" for _ in pairs[:40]]
        for move in (*legal, *others, *_NONSENSE):
            try:
                after = state.play(move)
            except Refused:
                if move in legal:
                    return f"legal() lists {quote(move)}, but play() refuses it."
            except Exception as error:
                return f"play({quote(move)}) may raise only Refused, but raised {crash(error)}."
            else:
                if not hasattr(after, "legal"):
                    return f"play({quote(move)}) must return a position."
                if move not in legal and not any(state.play(each) == after for each in legal):
                    return f"play() accepts {quote(move)}, which legal() does not list."
        return None

    search(game, probe)


def check_records(game: Game[Any]) -> None:
    """A written game replays to the same position."""

    def probe(deal: Deal, moves: Sequence[str], state: Any) -> str | None:
        if len(moves) > 3 and len(moves) % 20 and state.legal():
            return None
        session: Session[Any] = Session(deal)
        session.play(moves)
        again = Session.replay(game, record.parse(record.dump(session.record())))
        if not again.state == state == reached(deal, moves):
            return "The same moves led to another position. Keep chance in deal() alone."
        return None

    search(game, probe)


def check_mask(game: Game[Any]) -> None:
    """A mask hides something, and nothing that the player can see or do."""
    if (mask := game.mask) is None:
        return

    def probe(deal: Deal, moves: Sequence[str], state: Any) -> str | None:
        masked = mask(state)
        for name in ("text", "score", "status", "legal"):
            if getattr(masked, name)() != getattr(state, name)():
                return (
                    f"{name}() differs after mask(): it gives a secret away, or too much is hidden."
                )
        if mask(masked) != masked:
            return "mask() changes a position that it has already masked. Sort the secrets."
        for move in masked.legal()[:3]:
            masked.play(move)
        return None

    search(game, probe)
    if all(mask(state) == state for deal in deals(game) for _, state in walk(deal)):
        raise fault("mask() never hides anything.", next(deals(game)))


def check_lesson(game: Game[Any]) -> None:
    """Each step's move is legal, and its text fits in two lines."""
    if (lesson := game.lesson) is None:
        return
    deal = Deal(game, resolve(game, lesson.settings), layout=lesson.layout)
    session: Session[Any] = Session(deal)
    for number, step in enumerate(lesson.steps, 1):
        if step.move not in session.legal:
            why = f"Step {number} of the lesson, {quote(step.move)}, is not legal."
            raise fault(why, deal, session.moves)
        if len(step.text) > 135:
            raise Fault(f"Step {number} of the lesson is longer than 135 characters.")
        session.play([step.move])
    if len(lesson.closing) > 135:
        raise Fault("The lesson's closing is longer than 135 characters.")


def _sample(game: Game[Any]) -> list[list[Any]]:
    return [
        [game.deal(deal.number or 1, deal.settings), opening(deal).text(), [*walk(deal)][-1][0]]
        for deal in deals(game, 6)
    ]


def _print_sample() -> None:
    print(f"\n{json.dumps(_sample(Registry().game(sys.argv[1])))}")
