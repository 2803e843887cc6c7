"""Plays a game at random, with fixed seeds, and shortens any line that shows a fault."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from parlour.api import Game, Refused, Settings
from parlour.core import record
from parlour.core.deals import Deal
from parlour.core.faults import crash
from parlour.core.record import Record
from parlour.core.settings import plain, resolve
from parlour.core.words import quote

GAMES, MOVES = 24, 120
_NUMBERS = (1, 2, 24, 32000, 20260101, 10**20 - 1)
_NEAR, _TRIES = 400, 1500

Probe = Callable[[Deal, Sequence[str], Any], str | None]
"""Says what is wrong with the position that some moves have led to, if anything."""


class Fault(AssertionError):
    """What a check found, and the shortest record found that shows it."""


class BelongsElsewhere(Fault):
    """A fault that one check came upon, and that the check named `owner` is about."""

    def __init__(self, found: Fault, owner: str) -> None:
        super().__init__(*found.args)
        self.owner = owner


def variants(game: Game[Any]) -> list[Settings]:
    """The defaults, the presets, each choice of each option, and some combinations."""
    draw = random.Random(0)
    layers: list[Any] = [{}, *game.presets.values()]
    layers += [{option.key: choice} for option in game.options for choice in option.choices]
    for _ in range(8):
        layers.append(
            {
                option.key: [choice for choice in option.choices if draw.random() < 0.5]
                if isinstance(option.default, tuple)
                else draw.choice(list(option.choices))
                for option in game.options
            }
        )
    found: list[Settings] = []
    for layer in layers:
        try:
            settings = resolve(game, layer)
        except Refused:
            continue
        if settings not in found:
            found.append(settings)
    return found


def deals(game: Game[Any], count: int = GAMES) -> Iterator[Deal]:
    """At least `count`, and one of every variant."""
    every = variants(game)
    for n in range(max(count, len(every))):
        yield Deal(game, every[n % len(every)], _NUMBERS[n] if n < len(_NUMBERS) else 100 + n)


def opening(deal: Deal) -> Any:
    layout = deal.game.deal(deal.number or 1, deal.settings)
    if not isinstance(layout, str):
        raise Fault(f"deal() must return text, not {type(layout).__name__}.")
    return deal.game.start(layout, deal.settings)


def reached(deal: Deal, moves: Sequence[str]) -> Any:
    state = opening(deal)
    for move in moves:
        state = state.play(move)
    return state


def walk(deal: Deal) -> Iterator[tuple[list[str], Any]]:
    """Each position of one game. It leans to the first moves listed, so that games get on."""
    draw, state = random.Random(deal.code()), opening(deal)
    moves: list[str] = []
    yield moves, state
    while len(moves) < MOVES and (legal := list(state.legal())):
        moves = [*moves, legal[0] if draw.random() < 0.3 else draw.choice(legal)]
        state = state.play(moves[-1])
        yield moves, state


def search(game: Game[Any], probe: Probe) -> None:
    """Raises `Fault` if `probe` objects to any position of the seeded games."""
    failures = []
    for deal in deals(game):
        moves: Sequence[str] = ()
        try:
            for moves, state in walk(deal):
                if probe(deal, moves, state):
                    break
            else:
                continue
        except (Exception, SystemExit):
            pass
        failures.append((deal, moves))
    if failures:
        deal, moves = min(failures, key=lambda failure: len(failure[1]))
        moves = _nearest(deal, _trimmed(deal, moves, probe), probe)
        fickle = "This position fails some times and not others.", None
        why, owner = _problem(deal, moves, probe) or fickle
        found = fault(why, deal, moves)
        raise BelongsElsewhere(found, owner) if owner else found


def fault(why: str, deal: Deal, moves: Sequence[str] = ()) -> Fault:
    game = deal.game
    shown = Record(game=game.id, revision=game.revision, deal=deal.number, layout=deal.layout)
    text = record.dump(replace(shown, moves=list(moves), settings=plain(deal.settings)))
    return Fault(f"{why}\nThis record leads to it:\n\n{text}")


def _problem(deal: Deal, moves: Sequence[str], probe: Probe) -> tuple[str, str | None] | None:
    """What is wrong, and whose business it is if not the probe's. None if the moves don't play."""
    doing, owner = "Dealing", "deals"
    try:
        state = opening(deal)
        doing, owner = "The game", "moves"
        for move in moves:
            if move not in state.legal():
                return None
            state = state.play(move)
        legal, crashed = state.legal(), None
        try:
            if why := probe(deal, moves, state):
                return why, None
        except (Exception, SystemExit) as error:
            crashed = f"The game raised {crash(error)}.", None
        for move in legal:
            doing = f"play({quote(move)})"
            state.play(move)
    except Fault as error:
        return str(error), owner
    except (Exception, SystemExit) as error:
        return f"{doing} raised {crash(error)}.", owner
    return crashed


def _trimmed(deal: Deal, moves: Sequence[str], probe: Probe) -> Sequence[str]:
    """Drops runs of moves for as long as the fault stays."""
    size, tries = len(moves), 0
    while size and tries < _TRIES:
        cuts = ([*moves[:at], *moves[at + size :]] for at in range(len(moves) - size + 1))
        tries += len(moves) - size + 1
        shorter = next((cut for cut in cuts if _problem(deal, cut, probe)), None)
        moves, size = (moves, size // 2) if shorter is None else (shorter, min(size, len(shorter)))
    return moves


def _nearest(deal: Deal, moves: Sequence[str], probe: Probe) -> Sequence[str]:
    """Looks through the first few hundred lines, the shortest first, for a shorter one."""
    lines: list[list[str]] = [[]]
    for line in lines:
        if len(line) >= len(moves):
            break
        if _problem(deal, line, probe):
            return line
        if len(lines) < _NEAR:
            lines += [[*line, move] for move in reached(deal, line).legal()]
    return moves
