"""Finds the installed games. Each plugin loads alone, so a broken one costs only itself."""

import contextlib
import importlib
import io
import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import EntryPoint, entry_points
from typing import Any

import pluggy

from parlour.api import Game, Refused
from parlour.core.declaration import check_declaration
from parlour.core.faults import PluginFault, blame, crash
from parlour.core.words import printable, quote, suggest

GROUP = "parlour"
BUNDLED_ONLY = "PARLOUR_NO_PLUGINS"


class _Hooks:
    @pluggy.HookspecMarker(GROUP)
    def parlour_games(self) -> Iterable[Game[Any]]:
        """The games that this plugin brings."""
        return ()


@dataclass(frozen=True)
class Plugin:
    """One entry point: its game, or the reason that it has none."""

    id: str
    game: Game[Any] | None = None
    error: str | None = None

    @property
    def title(self) -> str:
        return self.game.title if self.game else printable(self.id)


class Registry:
    """The entry points of the `parlour` group, or those given. Each loads when first needed."""

    def __init__(self, entries: Iterable[EntryPoint] | None = None) -> None:
        found = list(entry_points(group=GROUP) if entries is None else entries)
        if os.environ.get(BUNDLED_ONLY, "0") not in ("", "0"):
            found = [entry for entry in found if _source(entry) == GROUP]
        # Ours come first, so that no plugin can take a bundled game's id.
        self._entries = sorted(found, key=lambda e: (_source(e) != GROUP, e.name, _source(e)))
        self._loaded: dict[int, Plugin] = {}

    @property
    def ids(self) -> list[str]:
        """Every entry point's name, without loading any."""
        return list(dict.fromkeys(entry.name for entry in self._entries))

    @cached_property
    def plugins(self) -> list[Plugin]:
        """Every plugin, with the broken ones last."""
        plugins = map(self._plugin, range(len(self._entries)))
        return sorted(plugins, key=lambda plugin: plugin.game is None)

    @property
    def games(self) -> list[Game[Any]]:
        return [plugin.game for plugin in self.plugins if plugin.game]

    def working(self) -> "Registry":
        """The same, without the broken plugins, whose reasons may name paths."""
        return Registry(e for index, e in enumerate(self._entries) if self._plugin(index).game)

    def game(self, name: str) -> Game[Any]:
        """The game with this id. Raises `Refused` if it is missing or broken."""
        for index, entry in enumerate(self._entries):
            if entry.name.casefold() == name.strip().casefold():
                plugin = self._plugin(index)
                if plugin.game is None:
                    raise Refused(f"The {plugin.title} plugin failed to load: {plugin.error}")
                return plugin.game
        if ":" in name:
            raise Refused(f"{quote(name)} is not a game's id. Only 'play' takes a share code.")
        raise Refused(
            f"No game {quote(name)} is installed.{suggest(name, self.ids)} "
            f"The games are: {printable(', '.join(self.ids)) or 'none'}."
        )

    def _plugin(self, index: int) -> Plugin:
        if index not in self._loaded:
            entry = self._entries[index]
            first = next(each for each in self._entries if each.name == entry.name)
            if first is entry:
                self._loaded[index] = _load(entry)
            else:
                reason = f"{_source(entry)} claims an id that {_source(first)} already has."
                self._loaded[index] = Plugin(entry.name, error=printable(reason))
        return self._loaded[index]


def import_part(game: Game[Any], reference: str) -> Any:
    """The table or the solver that `"package.module:name"` names."""
    module, _, name = reference.partition(":")
    with blame(game), contextlib.redirect_stdout(io.StringIO()):
        part = getattr(importlib.import_module(module), name)
    if not callable(part):
        raise PluginFault(game, f"{reference} is not a class or a function.")
    return part


def _source(entry: EntryPoint) -> str:
    return (entry.dist and entry.dist.name) or entry.value


def _load(entry: EntryPoint) -> Plugin:
    try:
        # What a plugin prints must not end up in our JSON.
        with contextlib.redirect_stdout(io.StringIO()):
            game = _game_of(entry)
            check_declaration(game)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        reason = printable(str(error)) if isinstance(error, Refused) else crash(error)
        return Plugin(entry.name, error=reason)
    return Plugin(entry.name, game)


def _game_of(entry: EntryPoint) -> Game[Any]:
    manager = pluggy.PluginManager(GROUP)
    manager.add_hookspecs(_Hooks)
    manager.register(entry.load())
    if not manager.hook.parlour_games.get_hookimpls():
        raise Refused(f"{entry.value} has no function parlour_games() marked with @hookimpl.")
    returned = next(iter(manager.hook.parlour_games()), None)
    if not isinstance(returned, Iterable) or isinstance(returned, str):
        raise Refused(f"parlour_games() must give a list of games, not {type(returned).__name__}.")
    others = []
    for _, game in zip(range(1000), returned, strict=False):
        if not isinstance(game, Game):
            raise Refused(f"parlour_games() must give Game objects, not {type(game).__name__}.")
        if game.id == entry.name:
            return game
        others.append(quote(game.id))
    raise Refused(
        f"The entry point is named {quote(entry.name)}, so parlour_games() must give a game "
        f"with that id. It gave {', '.join(others[:5]) or 'none'}."
    )
