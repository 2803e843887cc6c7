"""Starts the app for a command. Textual is imported only once the arguments have passed."""

from __future__ import annotations

import gc
import os
import shlex
import sys
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from parlour.api import Refused
from parlour.core.registry import Registry
from parlour.core.words import printable
from parlour.drawing.environment import lacks_screen
from parlour.store.names import last_used
from parlour.store.paths import Home
from parlour.store.player import Player

if TYPE_CHECKING:
    from parlour.play.controller import GameController
    from parlour.ui.app import First


def player_named(profile: str | None, *looks: Mapping[str, Any]) -> Player:
    """`looks` override the profile's choices, and are not saved."""
    player = Player.named(Home.default(), profile, Registry())
    given = {key: value for look in looks for key, value in look.items() if value is not None}
    player.profile.prefs = replace(player.profile.prefs, **given)
    return player


def launch(player: Player, first: First | None = None) -> None:
    if not os.environ.get("TEXTUAL_DRIVER") and not (sys.stdin and sys.stdin.isatty()):
        raise Refused("Playing needs a terminal. In a pipe, try 'play GAME --text'.")
    if lacks_screen():
        raise Refused("This terminal cannot draw a table. Try 'parlour play GAME --text'.")
    gc.disable()  # The app turns it on again after its first paint.
    from parlour.ui.app import ParlourApp

    app = ParlourApp(player, first)
    app.run()
    if not app.return_code and app.navigator.last_played:
        _say_goodbye(app.player, app.navigator.last_played)
    sys.exit(app.return_code)


def _say_goodbye(player: Player, last: GameController) -> None:
    if last.is_losing_moves:
        click.echo("Your last moves could not be saved.")
    elif last.is_saved:
        name = player.name
        who = "" if name == last_used(player.home) else f" --profile {shlex.quote(name)}"
        click.echo(printable(f"Your game is saved. To go on: parlour play {last.game.id}{who}"))
