"""The lobby: choose a game, and how to start it."""

from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding

from parlour.api import Game, Settings
from parlour.core.deals import Deal, daily
from parlour.ui.base_screen import BaseScreen
from parlour.ui.widgets.bars import Buttons, shortcut
from parlour.ui.widgets.game_picker import GamePicker

_FOR_ANYONE = ("options", "theme", "profile", "quit", "move", "app.command_palette")


class Lobby(BaseScreen[None]):
    BINDINGS = [
        Binding("left,up,shift+tab", "move(-1)", show=False),
        Binding("right,down,tab", "move(1)", show=False),
        Binding("pageup", "move(-10)", show=False),
        Binding("pagedown", "move(10)", show=False),
        shortcut("enter,space", "play", "Play", "Play, or continue"),
        shortcut("n", "new", "New", "New deal"),
        shortcut("d", "daily", "Daily", "Play the deal of the day"),
        shortcut("t", "lesson", "Learn", "Learn with a guided game"),
        shortcut("v", "saves", "Saved", "Saved games"),
        shortcut("g", "pick_deal", "Deal", "Go to a deal: number, layout or code", show=True),
        shortcut("c", "rules", "Rules", "Change rules", show=True),
        shortcut("s", "scores", "Scores", "High scores", show=True),
        shortcut("i", "statistics", "Stats", "Statistics and past games", show=True),
        shortcut("o", "options", "Options", "Options: theme, display and keys", show=True),
        shortcut("T", "theme", "Theme", "Next theme"),
        shortcut("p", "profile", "Player", "Who is playing", show=True),
        shortcut("question_mark,f1", "help", "Help", "Help: rules, advice and keys", show=True),
        Binding("q", "quit", "Quit", id="leave", tooltip="Quit"),
    ]

    def __init__(self, chosen: str | None = None) -> None:
        super().__init__()
        self.hall = GamePicker(self.player, chosen)

    @property
    def _game(self) -> Game[Any]:
        assert self.hall.game
        return self.hall.game

    @property
    def _settings(self) -> Settings:
        return self.player.profile.settings(self._game)

    def parts(self) -> ComposeResult:
        yield from (self.hall, Buttons())

    def on_screen_resume(self) -> None:
        self.hall.reload(self.player)
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        game = self.hall.game
        if action in _FOR_ANYONE:
            return True
        has = {"rules": game and game.options, "lesson": game and game.lesson}
        return bool(has.get(action, game)) or None

    def action_move(self, by: int) -> None:
        self.hall.move(by)

    def action_play(self) -> None:
        if saves := self.hall.saves(self._game):
            self.shell.resume(saves[0])
        else:
            self.action_new()

    def action_new(self) -> None:
        self.shell.new_game(self._game, self._settings)

    def action_daily(self) -> None:
        self.shell.start_or_resume(Deal(self._game, self._settings, daily()))

    def action_lesson(self) -> None:
        self.shell.teach(self._game)

    def action_saves(self) -> None:
        from parlour.ui.dialogs.saves import SavesPage

        self.app.push_screen(SavesPage(self._game))

    def action_pick_deal(self) -> None:
        from parlour.ui.dialogs.deal import DealDialog

        self.app.push_screen(DealDialog(self._game, self._settings, self.shell.start_or_resume))

    def action_rules(self) -> None:
        from parlour.ui.dialogs.rules import RulesDialog

        def keep(settings: Settings) -> None:
            self.player.profile.set_settings(self._game, settings)

        self.app.push_screen(RulesDialog(self._game, self._settings, keep))

    def action_scores(self) -> None:
        from parlour.ui.dialogs.scores import ScoresPage

        self.app.push_screen(ScoresPage(self._game, self._settings))

    def action_statistics(self) -> None:
        from parlour.ui.dialogs.statistics import StatisticsPage

        self.app.push_screen(StatisticsPage(self._game, self._settings))

    def action_options(self) -> None:
        from parlour.ui.dialogs.options import OptionsDialog

        self.app.push_screen(OptionsDialog([self]))

    def action_theme(self) -> None:
        self.shell.next_theme()

    def action_profile(self) -> None:
        self.shell.choose_profile()

    def action_help(self) -> None:
        from parlour.ui.dialogs.help import HelpPage

        self.app.push_screen(HelpPage(self._game, [self]))

    def action_quit(self) -> None:
        self.app.exit()
