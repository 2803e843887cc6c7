"""Change Rules, made from the options and presets that a game declares."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from parlour.api import Choice, Game, Option, Refused, Settings, Value
from parlour.core.faults import blame
from parlour.core.settings import checked, resolve, warning
from parlour.ui.dialogs.base import Actions, Dialog, Line, Prompt
from parlour.ui.widgets.choices import Choices


class RulesDialog(Dialog):
    DEFAULT_CSS = """
    RulesDialog.-wide > #panel { width: 76; }
    RulesDialog VerticalScroll { height: auto; max-height: 12; }
    RulesDialog Choices { margin-bottom: 1; }
    RulesDialog .about { height: 3; }
    """

    def __init__(
        self, game: Game[Any], settings: Settings, apply: Callable[[Settings], object]
    ) -> None:
        super().__init__(f"Change Rules: {game.title}")
        self._game, self._apply = game, apply
        self._values: dict[str, Value] = dict(settings)
        self._about = Line(classes="about")

    def body(self) -> ComposeResult:
        rows = [Choices("Preset", self._names, self._matching, self._load)]
        rows += [
            Choices(
                option.label,
                partial(dict, option.choices),
                partial(self._chosen, option),
                partial(self._toggle, option),
                many=isinstance(option.default, tuple),
            )
            for option in self._game.options
        ]
        yield VerticalScroll(*rows, can_focus=False)
        yield self._about

    def buttons(self) -> Actions:
        return {
            "Apply": lambda: self.close_then(partial(self._apply, self._settings())),
            "Save as…": self._save_as,
            "Delete variant": self._delete,
            "Cancel": self.action_close,
        }

    def on_mount(self) -> None:
        self._changed()

    def _presets(self) -> dict[str, Settings]:
        own = self.player.profile.variants(self._game)
        named = {**(self._game.presets or {"standard": {}}), **own}
        return {name: resolve(self._game, layer) for name, layer in named.items()}

    def _names(self) -> dict[str, str]:
        return {name: name for name in self._presets()}

    def _matching(self) -> list[str]:
        return [name for name, settings in self._presets().items() if settings == self._values]

    def _chosen(self, option: Option) -> tuple[Choice, ...]:
        value = self._values[option.key]
        return value if isinstance(value, tuple) else (value,)

    def _settings(self) -> Settings:
        return resolve(self._game, self._values)

    def _load(self, name: str) -> None:
        self._values = dict(self._presets()[name])
        self._changed()

    def _toggle(self, option: Option, choice: Choice) -> None:
        many = isinstance(option.default, tuple)
        value = list({choice} ^ set(self._chosen(option))) if many else choice
        self._values[option.key] = checked(option, value)
        self._changed()

    def _changed(self) -> None:
        self._about.set("")
        self.attempt(self._describe)
        self.redraw()

    def _describe(self) -> None:
        game, settings = self._game, self._settings()
        with blame(game):
            lines = [game.difficulty and game.difficulty(settings), warning(game, settings)]
        self._about.set("\n".join(str(line) for line in lines if line))

    def _save_as(self) -> None:
        settings = self._settings()

        def save(name: str) -> None:
            self.player.profile.save_variant(self._game, name, settings)
            self._relist()

        self.app.push_screen(Prompt("Save as a variant", "A name for these rules:", save))

    def _delete(self) -> None:
        own = [
            name for name in self._matching() if name in self.player.profile.variants(self._game)
        ]
        if not own:
            raise Refused("Choose one of your own variants first.")
        self.player.profile.delete_variant(self._game, own[-1])
        self._relist()

    def _relist(self) -> None:
        self.query(Choices).first().refresh(layout=True)
        self.redraw()
