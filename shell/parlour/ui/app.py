"""The app: who is playing, and which screen is up."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from textual import events
from textual.app import SystemCommand
from textual.screen import Screen

from parlour.api import Game, Refused, Settings
from parlour.canvas import Look
from parlour.core.deals import Deal, any_deal, daily
from parlour.core.faults import PluginFault
from parlour.core.session import Session
from parlour.core.settings import resolve
from parlour.core.words import printable
from parlour.store import files
from parlour.store.player import Player
from parlour.store.profile import THEMES
from parlour.store.saves import Saved
from parlour.ui.base_screen import BaseScreen
from parlour.ui.keymap import bindings, key_for
from parlour.ui.terminal_app import TerminalApp

if TYPE_CHECKING:
    from parlour.solving.advisor import Advisor

_DEAL_SECONDS = 8.0


class ParlourApp(TerminalApp):
    """`first` opens something other than the lobby, and leaving that then ends the program."""

    TITLE = "Parlour"
    hosted = False
    """The player is a visitor, who must not reach this machine's files."""

    def __init__(self, player: Player, first: Callable[[ParlourApp], object] | None = None) -> None:
        super().__init__()
        self.player, self.registry, self._first = player, player.registry, first
        self._advisor: Advisor | None = None
        self._last_game: str | None = None
        self.apply_prefs()

    @property
    def advisor(self) -> Advisor:
        self._advisor = self._advisor or self.make_advisor()
        return self._advisor

    def make_advisor(self) -> Advisor:
        from parlour.solving.advisor import Advisor

        return Advisor()

    def on_mount(self) -> None:
        self.greet()

    def on_unmount(self) -> None:
        if self._advisor:
            self._advisor.close()

    def greet(self) -> None:
        if self._first:
            self.attempt(self._first, self)
        if len(self.screen_stack) == 1 and not self.workers:
            self.open_lobby()

    def apply_prefs(self) -> None:
        prefs = self.player.profile.prefs
        self.choose_keys(prefs.keys)
        look = Look(ascii=prefs.ascii, four_colour=prefs.four_colour, animation=prefs.animation)
        self.apply_look(prefs.theme, look)
        self.tell_notices()

    def look_changed(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen):
                screen.redraw()

    def capture(self, event: events.Event) -> bool:
        return isinstance(self.screen, BaseScreen) and self.screen.capture(event)

    def unbound(self, key: str) -> None:
        if isinstance(self.screen, BaseScreen):
            self.screen.unbound(key)

    def set_player(self, player: Player) -> None:
        self.player = player
        self.apply_prefs()

    def say(self, text: str, seconds: float = 6) -> None:
        self.notify(self.player.redact_paths(text), markup=False, timeout=seconds)

    def tell_notices(self) -> None:
        for notice in self.player.take_notices() if len(self.screen_stack) > 1 else ():
            self.say(notice, min(len(notice) / 8, 20))

    def attempt(self, action: Callable[..., object], *args: object) -> None:
        """Runs something that the rules, a file or a plugin may refuse."""
        try:
            action(*args)
        except (Refused, PluginFault) as error:
            self.complain(error)

    def complain(self, error: Refused | PluginFault) -> None:
        self.say(str(error) if isinstance(error, Refused) else self._logged(error), 20)

    def go(self, screen: Screen[Any]) -> None:
        """Makes `screen` the only one."""
        self.workers.cancel_group(self, "deal")
        for old in self.screen_stack[:0:-1]:
            if isinstance(old, BaseScreen):
                old.closing()
            self.pop_screen()
        self.push_screen(screen)

    def open_lobby(self) -> None:
        from parlour.ui.screens.lobby import Lobby

        self._first = None
        self.go(Lobby(self._last_game))

    def leave(self) -> None:
        if self._first:
            self.exit()
        else:
            self.open_lobby()

    def open_table(self, session: Session[Any]) -> None:
        from parlour.ui.screens.play import PlayScreen

        self._last_game = session.game.id
        self.go(PlayScreen(session))

    def start(self, deal: Deal) -> None:
        self.attempt(lambda: self.open_table(self.player.begin(deal)))

    def start_or_resume(self, deal: Deal) -> None:
        """Starts a deal. The deal of the day is continued, if it waits under the same rules."""
        for saved in self.player.saved(deal.game) if deal.number == daily() else ():
            with contextlib.suppress(Refused):
                settings = resolve(deal.game, saved.record.settings)
                if (saved.record.deal, settings) == (deal.number, deal.settings):
                    return self.resume(saved)
        return self.start(deal)

    def next_theme(self) -> None:
        profile = self.player.profile
        profile.set_prefs(theme=THEMES[(THEMES.index(profile.prefs.theme) + 1) % len(THEMES)])
        self.apply_prefs()

    def resume(self, saved: Saved) -> None:
        self.attempt(lambda: self.open_table(self.player.resume(saved)))

    def new_game(self, game: Game[Any], settings: Settings) -> None:
        """A deal at random; one that can be won, if the player wants only those."""
        if self.player.profile.prefs.winnable_only and game.solver and game.can_win:
            self.say("Looking for a deal that can be won…", _DEAL_SECONDS)
            self.run_worker(self._find_deal(game, settings), group="deal", exclusive=True)
        else:
            self.start(Deal(game, settings, any_deal()))

    def teach(self, game: Game[Any], waiting: Session[Any] | None = None) -> None:
        from parlour.ui.screens.lesson import LessonScreen

        self._last_game = game.id
        show = self.push_screen if waiting else self.go
        self.attempt(lambda: show(LessonScreen(game, waiting)))

    def watch_games(self, sessions: list[Session[Any]], title: str) -> None:
        from parlour.ui.screens.replay import ReplayScreen

        for session in sessions:
            self.player.mark_seen(session)
        self.attempt(lambda: self.push_screen(ReplayScreen(sessions, title)))

    def choose_profile(self) -> None:
        from parlour.ui.dialogs.profiles import ProfilesDialog

        self.push_screen(ProfilesDialog())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """The screen's own actions. Textual's, such as saving a screenshot, are left out."""
        for node in (screen, screen.focused) if isinstance(screen, BaseScreen) else ():
            for binding in bindings(node) if node else ():
                if node and binding.tooltip and node.check_action(binding.action.split("(")[0], ()):
                    title = printable(f"{binding.tooltip} ({key_for(screen, binding)})")
                    yield SystemCommand(title, "", self._runner(binding.action, node))

    def exit(self, *args: Any, **options: Any) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen):
                screen.closing()
        super().exit(*args, **options)

    def _runner(self, action: str, node: Any) -> Callable[[], Any]:
        return lambda: self.run_action(action, node)

    async def _find_deal(self, game: Game[Any], settings: Settings) -> None:
        number = None
        try:
            number = await self.advisor.winnable_deal(game, settings, _DEAL_SECONDS)
            self.clear_notifications()
        except (Refused, PluginFault) as error:
            self.complain(error)
        if number is None:
            self.say("No deal was proved winnable in time, so this one is a random one.")
        self.call_later(self.start, Deal(game, settings, number or any_deal()))

    def before_hang_up(self) -> None:
        files.sync_all()

    def last_words(self, error: Exception) -> str:
        return f"parlour: {self._logged(error)}"

    def _logged(self, error: BaseException) -> str:
        from parlour.store.log import log_fault

        return log_fault(self.player.home, error, private=self.hosted)

    def recover(self, error: Exception) -> bool:
        """A game's failure closes its table, and ours ends the program. Neither shows code."""
        from parlour.ui.screens.table import TableScreen

        for screen in self.screen_stack[::-1]:
            if isinstance(screen, TableScreen) and (fault := screen.fault_of(error)):
                if not screen.broken:
                    screen.broken = True
                    kept = "Your game is saved. " * self.player.saves.holds(screen.session)
                    self.call_later(self._recover, kept + self._logged(fault))
                return True
        return False

    def _recover(self, message: str) -> None:
        self.open_lobby()
        self.say(message, 60)
