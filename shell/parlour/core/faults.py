"""Tells a plugin's own failures from the refusals that it makes on purpose."""

from types import TracebackType
from typing import Any

from parlour.api import Game, Refused
from parlour.core.words import printable


class PluginFault(Exception):
    """A game's code raised something other than `Refused`, which is this fault's cause."""

    def __init__(self, game: Game[Any], reason: str) -> None:
        super().__init__(f"The {game.id} plugin failed: {reason}")
        self.game, self.reason = game, reason


class blame:
    """A `with` block round a call into a game's code. A failure becomes a `PluginFault`."""

    def __init__(self, game: Game[Any]) -> None:
        self._game = game

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if isinstance(error, Exception | SystemExit) and not isinstance(
            error, Refused | PluginFault
        ):
            raise PluginFault(self._game, summary(error)) from error


def summary(error: BaseException) -> str:
    """An exception as one short line."""
    try:
        detail = str(error).strip().partition("\n")[0]
    except Exception:
        detail = ""
    return printable(f"{type(error).__name__}: {detail}" if detail else type(error).__name__)[:200]
