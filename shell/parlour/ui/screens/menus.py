"""The actions that the lobby and a table both have."""

from collections.abc import Sequence
from typing import Any

from textual.dom import DOMNode

from parlour.api import Game, Settings
from parlour.store.profile import THEMES
from parlour.ui.base_screen import BaseScreen


class MenuScreen(BaseScreen[None]):
    def chosen_rules(self) -> tuple[Game[Any], Settings]:
        """The game and the rules that scores and statistics open at."""
        raise NotImplementedError

    def key_owners(self) -> Sequence[DOMNode]:
        """Whose keys the player can change from here."""
        return [self]

    def action_scores(self) -> None:
        from parlour.ui.dialogs.scores import ScoresPage

        self.app.push_screen(ScoresPage(*self.chosen_rules()))

    def action_statistics(self) -> None:
        from parlour.ui.dialogs.statistics import StatisticsPage

        self.app.push_screen(StatisticsPage(*self.chosen_rules()))

    def action_options(self) -> None:
        from parlour.ui.dialogs.options import OptionsDialog

        self.app.push_screen(OptionsDialog(self.key_owners()))

    def action_theme(self) -> None:
        profile = self.player.profile
        profile.set_prefs(theme=THEMES[(THEMES.index(profile.prefs.theme) + 1) % len(THEMES)])
        self.context.apply_prefs()
