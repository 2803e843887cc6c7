"""The check on a game's table and picture, in a real app with no terminal."""

import asyncio
import random
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from typing import Any

from textual import events
from textual.geometry import Region

from parlour.api import Game
from parlour.board import Board
from parlour.canvas import Canvas, Look
from parlour.checks.search import Fault, deals, fault, walk
from parlour.core.deals import Deal
from parlour.core.faults import PluginFault, crash
from parlour.core.registry import Registry
from parlour.core.session import Session
from parlour.core.words import quote
from parlour.drawing.painter import check_styles
from parlour.play.controller import GameController
from parlour.store.paths import Home
from parlour.store.player import Player
from parlour.ui.app import ParlourApp
from parlour.ui.keymap import bindings
from parlour.ui.screens import play_keys
from parlour.ui.screens.play import PlayScreen
from parlour.ui.screens.table import TableScreen

INPUTS = 150
_LOOKS = (Look(), Look(colour=False, animation=False), Look(ascii=True, four_colour=True))
_SIZES = ((200, 60), (1, 1), (79, 22), (120, 40), (80, 23), (80, 24))
_KEYS = ["left", "right", "up", "down", "enter", "enter", "space", "tab", "escape", "x", "1"]


def check_table(game: Game[Any]) -> None:
    """It draws at 80x24, and survives every look, resizing, and random keys and clicks."""
    for look in _LOOKS if callable(game.picture) else ():
        for size in ((32, 7), (54, 14)):
            try:
                canvas = Canvas(*size, look)
                game.picture(canvas)  # type: ignore[operator]
                check_styles(canvas)
            except Exception as error:
                raise Fault(f"The picture raised {crash(error)}.") from error
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(1) as thread:
        for deal, look in zip(islice(deals(game), 3), _LOOKS, strict=True):
            # A thread of its own lets an async test call this too.
            thread.submit(asyncio.run, _try(deal, look, Home.at(Path(folder)))).result()


class _App(ParlourApp):
    failure: Exception | None = None

    def handle_failure(self, error: Exception) -> None:
        self.failure = self.failure or error
        self.exit()


async def _try(deal: Deal, look: Look, home: Home) -> None:
    session: Session[Any] = Session(deal)
    app = _App(Player(home, "check", Registry([])), lambda go: None)
    app.look, doing = look, ["opening"]
    try:
        async with app.run_test(size=(80, 24)) as pilot:
            room = TableScreen(GameController(session))
            await app.push_screen(room)
            await pilot.pause(0.05)
            await _exercise(app, pilot, room, doing)
    except Fault:
        if app.failure is None:
            raise
    except Exception as error:
        app.failure = app.failure or error
    if app.failure:
        plain = isinstance(app.failure, PluginFault) and not app.failure.__cause__
        why = (
            str(app.failure) if plain else f"On {doing[-1]}, the table raised {crash(app.failure)}"
        )
        raise fault(why, deal, session.moves) from app.failure


async def _exercise(app: _App, pilot: Any, room: TableScreen, doing: list[str]) -> None:
    session, table, draw = room.session, room.table, random.Random(0)
    reserved = [each for each in bindings(PlayScreen) if each.id not in play_keys.YIELDING]
    ours = {key for each in reserved for key in each.key.split(",")}
    theirs = [key for each in bindings(table) for key in each.key.split(",")]
    if taken := sorted(ours.intersection(theirs)):
        raise Fault(f"The table binds keys that the shell needs: {', '.join(taken)}.")
    lines = table.render_lines(Region(0, 0, *table.size))
    if len({(part.text.strip(), part.style) for line in lines for part in line}) < 2:
        raise fault("The table draws nothing at 80x24.", session.deal)
    for size in _SIZES:
        doing.append(f"a resize to {size[0]}x{size[1]}")
        await pilot.resize_terminal(*size)
        if app.failure:
            return
    for _ in range(INPUTS):
        if draw.random() < 0.6:
            key = draw.choice(_KEYS + theirs)
            doing.append(f"the key {key}")
            app.post_message(events.Key(key, key if len(key) == 1 else None))
        else:
            x, y, button = draw.randrange(80), draw.randrange(1, 22), draw.choice((1, 1, 3))
            doing.append(f"a click at {x},{y}")
            for kind in (events.MouseMove, events.MouseDown, events.MouseUp):
                app.post_message(kind(None, x, y, 0, 0, button, False, False, False))
        await pilot.pause(0)
        if app.failure:
            return
    doing.append("being shown this position")
    room.controller.seek(0)
    for moves, _ in walk(session.deal):
        room.submit(moves[-1:])
        room.hint = next(iter(session.legal), None)
        if room.hint:
            room.spoken(room.hint)
        room.show()
        table.render_lines(Region(0, 0, *table.size))
        room.hint = None
        if spot := _missing_spot(table, session.legal):
            raise fault(
                f"A legal move needs a spot named {quote(spot)}, and draw() makes none.",
                session.deal,
                moves,
            )
    doing.append("an undo to the opening")
    room.controller.seek(0)
    await pilot.pause(0.05)


def _missing_spot(table: object, legal: Sequence[str]) -> str | None:
    """Only for a board that takes no input of its own, and so has no other way to a move."""
    if not isinstance(table, Board):
        return None
    kinds = type(table).__mro__
    own = [name for kind in kinds[: kinds.index(Board)] for name in vars(kind)]
    if any(name.startswith(("choose", "right_click", "on_", "key_", "action_")) for name in own):
        return None
    canvas = Canvas(80, 21, table.frame.look)
    table.draw(canvas)
    for move in legal:
        source, _, target = move.partition(">")
        for spot in [source, target] if len(table.targets(source)) > 1 else [source]:
            if spot and spot not in canvas.grid.spots and move not in canvas.grid.spots:
                return spot
    return None
