"""The app as a visitor gets it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual import events
from textual.geometry import Size

from parlour.api import Refused
from parlour.core.registry import Registry
from parlour.host.accounts import GUEST, Accounts, Person
from parlour.host.limits import Limits, clamped
from parlour.store.paths import Home
from parlour.store.player import Player
from parlour.ui.app import ParlourApp
from parlour.ui.dialogs.base import Actions, Prompt, Question

if TYPE_CHECKING:
    from parlour.solving.advisor import Advisor

_CODE_TRIES = 5


@dataclass(frozen=True)
class Visit:
    login: str | None
    """None for a visitor with no key or cookie."""
    address: str
    guest: str
    """The profile to use until the visitor is known."""


class VisitorApp(ParlourApp):
    hosted = True

    def __init__(self, home: Home, registry: Registry, limits: Limits, visit: Visit) -> None:
        self._home, self._limits, self._visit = home, limits, visit
        self._people, self._tries = Accounts(home), 0
        self._person = self._people.find(visit.login) if visit.login else None
        super().__init__(self._player_in(registry))

    def make_advisor(self) -> Advisor:
        from parlour.solving.advisor import Advisor

        return Advisor(self._home.lock("solvers").with_suffix(""), self._limits.solvers)

    def greet(self) -> None:
        self.open_lobby()
        if self._person is None and self._visit.login:
            self.choose_profile()
        elif self._person is None:
            self.say("You are a guest: your games are kept only while you stay. Press p for more.")

    def choose_profile(self) -> None:
        if self._person:
            text = f"You are {self._person.name}. Another key or browser can be you too."
            choices = {"Get a link code": self._show_code, "Enter a code…": self.ask_code}
            self.push_screen(Question("Player", text, choices, cancel="Close"))
        elif self._visit.login:
            self.push_screen(_Welcome(self))
        else:
            text = (
                "The parlour cannot know you again. To keep a name and saved games, connect with "
                "an SSH key (ssh-keygen makes one) as any user but guest, or allow cookies."
            )
            self.push_screen(Question("You are a guest", text, {}, cancel="Close"))

    def join(self, name: str) -> None:
        address = self._visit.address
        allowance = self._limits.newcomers_for(address)
        self._become(self._people.join(self._visit.login or "", name, address, allowance))

    def ask_code(self) -> None:
        text = "Where you already play, press p in the lobby to get a link code. Type it here."
        if self._person:
            text += f" This key or browser will then no longer be {self._person.name}."
        self.push_screen(Prompt("Link to a player", text, self._link, limit=20))

    async def on_event(self, event: events.Event) -> None:
        # A terminal can also report its size among the keys that it sends.
        if isinstance(event, events.Resize):
            event.size = event.virtual_size = event.container_size = Size(*clamped(*event.size))
        await super().on_event(event)

    def _link(self, code: str) -> None:
        self._tries += 1
        if self._tries > _CODE_TRIES:
            raise Refused("That is too many tries. Connect again.")
        self._become(self._people.link(self._visit.login or "", code))

    def _show_code(self) -> None:
        assert self._person
        text = (
            f"Your link code is {self._people.offer_code(self._person)}\n\nConnect with the other "
            "key or browser, and enter it there within ten minutes. Whoever has it can be you."
        )
        self.push_screen(Question("Link code", text, {}, cancel="Close"))

    def _become(self, person: Person) -> None:
        if self._person is None:
            self.player.saves.hand_to(person.profile)
        self._person = person
        self.set_player(self._player_in(self.registry))

    def _player_in(self, registry: Registry) -> Player:
        quota, guest = int(self._limits.disk_mb * 2**20), self._visit.guest
        if self._person:
            name, title = self._person.profile, self._person.name
            return Player(self._home, name, registry, title=title, quota=(name, quota))
        title = f"Guest {guest.removeprefix(GUEST)[:4]}"
        return Player(self._home, guest, registry, title=title, quota=(f"{GUEST}*", quota))


class _Welcome(Prompt):
    def __init__(self, shell: VisitorApp) -> None:
        text = "What shall we call you? Other players see this name in the high scores."
        super().__init__("Welcome to the parlour", text, shell.join)
        self._ask_code = shell.ask_code

    def buttons(self) -> Actions:
        return {
            "Join": self.submit,
            "I have a link code": lambda: self.close_then(self._ask_code),
            "Play as a guest": self.action_close,
        }
