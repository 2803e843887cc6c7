"""Tells a plugin's own failures from the refusals that it makes on purpose."""

import sys
import traceback
from types import TracebackType
from typing import Any

from parlour.api import Game, Refused
from parlour.core.words import printable

_NOT_PLUGINS = {"parlour", "pluggy", "rich", "textual", *sys.stdlib_module_names}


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


def crash(error: BaseException) -> str:
    """An exception, with the last line of the plugin's own that led to it."""
    error = (error.__cause__ or error) if isinstance(error, PluginFault) else error
    places = [
        f" ({frame.f_code.co_filename}, line {line})"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in _NOT_PLUGINS
        and not frame.f_code.co_filename.startswith("<")
    ]
    return summary(error) + printable("".join(places[-1:]))
