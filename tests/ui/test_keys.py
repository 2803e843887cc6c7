"""Whose key it is, in an app with a screen and a table and nothing else."""

import asyncio
import contextlib

import pytest
from textual import events, on
from textual.binding import Binding
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input

from parlour.ui.input.parser import InputParser
from parlour.ui.keymap import bindings, clashes, key_for, rival_for, shortcut
from parlour.ui.terminal_app import TerminalApp


class Plain(Widget, can_focus=True):
    BINDINGS = [Binding("d", "app.did('deal')", id="deal"), Binding("right", "app.did('step')")]


class Binds(Plain):
    BINDINGS = [Binding("G", "app.did('table')")]


class Reads(Plain):
    def on_key(self, event):
        self.app.done.append("table")


class Decorated(Plain):
    @on(events.Key)
    def anything(self):
        self.app.done.append("table")


class Named(Plain):
    def key_upper_g(self):
        self.app.done.append("table")


class Room(Screen):
    BINDINGS = [
        Binding("u", "app.did('undo')", id="undo"),
        Binding("G", "app.did('bookmark')", id="bookmark"),
    ]


class Small(TerminalApp):
    captures = False

    def __init__(self):
        super().__init__()
        self.done = []

    def action_did(self, what):
        self.done.append(what)

    def capture(self, event):
        if self.captures:
            self.done.append(event.key)
        return self.captures

    def notify(self, text, **options):
        self.done.append(text)

    async def hear(self, text):
        for event in InputParser().feed(text.encode(), 0):
            self.post_message(event)
        heard = asyncio.Event()
        self.call_later(heard.set)
        await heard.wait()
        await self._settle()
        return self.done


@contextlib.asynccontextmanager
async def seated(kind=Plain, **keys):
    app = Small()
    app.choose_keys(keys)
    async with app.run_test():
        await app.push_screen(Room())
        await app.screen.mount(table := kind())
        app.screen.set_focus(table)
        yield app


@pytest.mark.parametrize(
    ("kind", "keys", "does"),
    [
        (Plain, {}, "bookmark"),
        *((kind, {}, "table") for kind in (Binds, Reads, Decorated, Named)),
        (Plain, {"undo": "G"}, "undo"),
        (Plain, {"deal": "G"}, "deal"),
    ],
)
async def test_a_new_shell_key_yields_to_the_table_and_the_profile(kind, keys, does):
    async with seated(kind, **keys) as app:
        assert await app.hear("G") == [does]
        assert key_for(app.screen, bindings(Room)[-1]) == ("G" if does == "bookmark" else "")
        assert not list(clashes(app.screen, [app.screen, app.focused]))


async def test_a_profile_keeps_a_key_that_a_table_has_since_taken():
    class Marks(Plain):
        BINDINGS = [Binding("x", "app.did('mark')", id="mark_card")]

    async with seated(Marks, undo="x") as app:
        assert await app.hear("x") == ["undo"]
        assert not list(clashes(app.screen, [app.screen, app.focused]))


async def test_another_script_acts_or_says_why_not():
    async with seated() as app:
        assert await app.hear("вгδ\x1b[4307::100;;4307u") == ["deal", "undo", "deal", "deal"]
        assert "Latin letters" in (await app.hear("დ"))[-1]


async def test_a_letter_that_has_a_use_is_left_alone():
    async with seated(undo="в") as app:
        assert await app.hear("в") == ["undo"]
    async with seated(Input) as app:
        assert await app.hear("вU\x1b[117;65;85u") == []
        assert app.focused.value == "вUU"


async def test_caps_lock_acts_if_the_terminal_reports_it_and_is_named_if_not():
    async with seated() as app:
        undo, advice = await app.hear("\x1b[117;65;85uUUU")
        assert undo == "undo" and "Caps Lock" in advice


@pytest.mark.parametrize("name", ["ctrl+@", "ctrl+space"])
async def test_ctrl_space_is_one_key_in_every_terminal(name):
    async with seated(undo=name) as app:
        assert await app.hear("\x00\x1b[32;5u") == ["undo", "undo"]


async def test_no_screen_sees_a_modifier_alone_or_keeps_ctrl_c():
    async with seated() as app:
        app.captures = True
        codes = [57358, 57359, 57360, *range(57441, 57455)]
        assert await app.hear("".join(f"\x1b[{c}u\x1b[{c};3u" for c in codes) + "z") == ["z"]
        await app.on_event(InputParser().feed(b"\x1b[1089;5u", 0)[0])
        assert app.is_exiting


async def test_a_key_is_taken_wherever_its_action_is_also_live():
    class Hall(Screen):
        BINDINGS = [shortcut("u", "undo", "", ""), shortcut("s", "scores", "", "")]

    places = [[Hall], [Room, Plain]]
    async with seated() as app:
        assert rival_for(app.screen, "undo", "d", places).id == "deal"
        assert rival_for(app.screen, "undo", "right", places).action == "app.did('step')"
        assert rival_for(app.screen, "scores", "d", places) is None
        app.choose_keys({"deal": "x"})
        assert rival_for(app.screen, "undo", "d", places) is None
