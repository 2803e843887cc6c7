"""Random keys, clicks and resizes. PARLOUR_MONKEY sets how many in all."""

import contextlib
import os
import random
import string
from collections import Counter
from itertools import cycle, islice

import pytest
from textual import events

from parlour.host.limits import Limits
from parlour.host.visitor import Visit, VisitorApp
from parlour.play import dealing
from parlour.store.paths import Home
from tests.support import finish, finished, new_session, player, save
from tests.ui.support import Driver, running
from tests.ui.test_sizes import TOURS

INPUTS = int(os.environ.get("PARLOUR_MONKEY", "1200"))
SEEDS = max(4, INPUTS // 5000)
STRETCH = 50
"""Chance alone seldom gets far, so after this many inputs the test starts from another place."""
KEYS = [*string.ascii_lowercase, *"DFLARWBG?!19[李в", "ctrl+p", "ctrl+l", "ctrl+r"]
KEYS += ["home", "end", "backspace", "pagedown"]
KEYS += ["left", "right", "up", "down", "enter", "enter", "escape", "escape", "tab", "space"] * 3
SIZES = [(80, 24), (44, 40), (80, 23), (44, 39), (60, 50), (120, 40), (97, 31), (200, 60)]
SIZES += [(79, 24), (1, 1)]


def places(registry):
    """Each screen's name, and each game at its opening and two moves from an end."""
    tables = [(game, late) for game in registry.games for late in (False, True)]
    return [*TOURS, *tables]


def nearly_over(game, deal):
    session = new_session(game, deal)
    while session.legal and len(session.moves) < 300:
        session.play(session.legal[:1])
    return session.at(max(session.cursor - 2, 0))


async def start_from(ui, place, draw):
    await ui.pilot.resize_terminal(*draw.choice(SIZES[:2]))
    go = ui.app.navigator
    if isinstance(place, str):
        ui.app.call_later(go.replace, "lobby", "accordion")
        await ui.settle()
        await ui.press(*TOURS[place])
        return
    game, late = place
    deal = draw.randint(1, 99)
    session = nearly_over(game, deal) if late else new_session(game, deal)
    ui.app.call_later(go.play, dealing.keep(ui.app.player, session))
    await ui.settle()


async def send_anything(ui, draw):
    (width, height), roll = ui.app.size, draw.random()
    place = draw.randrange(width), draw.choice((draw.randrange(height), height - 1))
    if roll < (0.3 if getattr(ui.app.screen, "too_small", False) else 0.02):
        any_size = draw.randint(1, 50), draw.randint(1, 45)
        await ui.pilot.resize_terminal(*(any_size if draw.random() < 0.3 else draw.choice(SIZES)))
    elif roll < 0.7:
        ui.send_key(draw.choice(KEYS))
    else:
        button = draw.choice((1, 1, 1, 3))
        ui.send_mouse(events.MouseDown, *place, button)
        if roll > 0.93:
            place = draw.randrange(width), draw.randrange(height)
            ui.send_mouse(events.MouseMove, *place, button)
        ui.send_mouse(events.MouseUp, *place, button)


@contextlib.asynccontextmanager
async def visiting(registry):
    """A host's app, as a newcomer on a phone gets it."""
    visit = Visit("key-monkey", "127.0.0.1", "guest-monkey", touch=True)
    app = VisitorApp(Home.default(), registry, Limits(), visit)
    async with app.run_test(size=(44, 40), notifications=True) as pilot:
        await pilot.pause()
        yield Driver(pilot)


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_nothing_crashes(registry, accordion, satori, home, tmp_path, monkeypatch, seed):
    draw, seen, every = random.Random(seed), Counter(), places(registry)
    upcoming = islice(cycle(every), seed * len(every) // SEEDS, None)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("parlour.play.dealing.any_deal", lambda: draw.randint(1, 99))
    monkeypatch.setattr("parlour.ui.app.ParlourApp.exit", lambda shell: None)
    for game in (accordion, satori):
        finish(player(), finished(game))
    save(player(), new_session(accordion, "AS 2S 2H 3H", ["3H>2H"]))
    if seed % 4 == 3:
        app = visiting(registry)
    else:
        app = running(registry=registry, animation=bool(seed % 2))
    async with app as ui:
        for number in range(1, INPUTS // SEEDS + 1):
            if number % STRETCH == 0:
                await start_from(ui, next(upcoming), draw)
            await send_anything(ui, draw)
            if draw.random() < 0.3:
                await ui.settle()
                seen[type(ui.app.screen).__name__] += 1
        await ui.settle()
        assert not (home / "logs").exists(), (home / "logs/faults.log").read_text()
        assert ui.app.is_running
    print(seen)
    assert len(seen) >= 3
