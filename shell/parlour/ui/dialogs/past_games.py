"""What the pages that list finished games share."""

from collections.abc import Iterable
from typing import Any

from parlour.api import Game, Refused, Settings
from parlour.core import words
from parlour.core.session import Session
from parlour.core.settings import resolve, variant_name
from parlour.play import dealing
from parlour.store.result import Result, table_key
from parlour.ui.dialogs.base import Page
from parlour.ui.widgets.rows import Rows
from parlour.ui.widgets.stepper import Stepper


class PastGamesPage(Page[None]):
    """Shows one of a game's variants at a time."""

    AUTO_FOCUS = "Rows"
    BINDINGS = [("left", "turn(-1)"), ("right", "turn(1)")]

    def __init__(
        self, title: str, game: Game[Any], settings: Settings, columns: dict[str, int]
    ) -> None:
        super().__init__(f"{title}: {game.title}")
        self.game = game
        self.key = table_key(game, settings)
        self.rows = Rows(columns, self.cells, lambda: self.attempt(self.watch_it))
        self.stepper = Stepper(self.action_turn)
        self._settings = settings

    def cells(self, result: Result) -> list[str]:
        raise NotImplementedError

    def turned(self) -> None:
        """The stepper has moved to another page."""

    def action_turn(self, by: int) -> None:
        self.stepper.turn(by)
        self.attempt(self.turned)

    def variants(self, results: Iterable[Result]) -> dict[Any, str]:
        """A name for the current variant, and then for each other that `results` have."""
        own = self.player.profile.variants(self.game)
        names = {self.key: variant_name(self.game, self._settings, own)}
        for result in results:
            if result.table not in names:
                try:
                    name = variant_name(self.game, resolve(self.game, result.settings), own)
                except Refused:
                    name = result.variant
                old = result.revision != self.game.revision
                names[result.table] = name + f" (revision {result.revision})" * old
        return names

    def opened(self) -> Session[Any]:
        return self.player.history.open(self.rows.current)

    def watch_it(self) -> None:
        result = self.rows.current
        own = result.owner == self.player.name
        self.go.watch_past(self.opened(), f"{result.player}, {result.date[:10]}", own=own)

    def try_it(self) -> None:
        self.go.start(dealing.as_preferred(self.player, self.opened().deal))

    def outcome(self, result: Result) -> str:
        text = words.scored(self.game, result.score)
        return {"won": "won", "abandoned": "gave up"}.get(result.status, text)
