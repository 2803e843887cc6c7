"""The high scores of one game."""

from typing import Any

from textual.app import ComposeResult

from parlour.api import Game, Settings
from parlour.core import words
from parlour.store.history import Result
from parlour.ui.dialogs.base import Actions, Line
from parlour.ui.dialogs.past_games import PastGamesPage

_COLUMNS = {"#": -2, "Player": 0, "Result  ": -12, "Time": -7, "Deal": -9, "Date": 10}


class ScoresPage(PastGamesPage):
    DEFAULT_CSS = """
    ScoresPage.-page > #panel { max-width: 84; max-height: 20; padding: 1 1 0 1; }
    ScoresPage Stepper { margin-bottom: 1; }
    """

    def __init__(self, game: Game[Any], settings: Settings) -> None:
        super().__init__("High scores", game, settings, _COLUMNS)

    def body(self) -> ComposeResult:
        yield from (self.stepper, self.rows, Line("* assisted", "muted"))

    def buttons(self) -> Actions:
        return {"Watch": self.watch_it, "Try this deal": self.try_it, "Close": self.action_close}

    def on_mount(self) -> None:
        self.attempt(self._list)

    def cells(self, result: Result) -> list[str]:
        return [
            str(self.rows.items.index(result) + 1),
            result.player,
            words.scored(self.game, result.score) + (" *" if result.assisted else "  "),
            words.clock(result.seconds),
            str(result.deal),
            result.date[:10],
        ]

    def turned(self) -> None:
        today, key = self.stepper.page
        if today:
            self.rows.empty = "Nobody has finished today's deal under these rules."
            tables = self.player.scores.today(key[0])
            self.rows.fill([e for table in tables for e in table.entries if e.table == key])
        else:
            self.rows.empty = "No scores yet. Finish a game to take first place."
            self.rows.fill(self.player.scores.table(key))

    def _list(self) -> None:
        self.stepper.pages = {(False, self.key): ""}
        names = self.variants(self.player.scores.leaders(self.key[0]))
        self.stepper.pages = {
            (today, key): f"{name}, today's deal" if today else name
            for key, name in names.items()
            for today in (False, True)
        }
        self.action_turn(0)
