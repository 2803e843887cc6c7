"""`parlour play`."""

from typing import Any

import click

from parlour.api import Game, Settings
from parlour.cli import options
from parlour.cli.launch import launch, player_named
from parlour.core.deals import Deal, daily, read_code
from parlour.core.settings import preset as named_rules
from parlour.core.settings import with_preferences
from parlour.play import dealing
from parlour.play.controller import GameController
from parlour.store.player import Player


@click.command(
    epilog="""\b
Examples:
  parlour play GAME                       the saved game, or a new one
  parlour play GAME --deal 24 --set KEY=VALUE
  parlour play GAME:24:KEY=VALUE          the same, as a share code
"""
)
@click.argument("game", shell_complete=options.game_ids)
@options.deal_options
@options.rules_options
@click.option("--profile", metavar="NAME", help="Play with this profile. A new name makes one.")
@click.option(
    "--text", is_flag=True, help="Type moves and read plain lines, as with a screen reader."
)
@options.look_options
@click.pass_context
def command(
    ctx: click.Context,
    /,
    game: str,
    number: str | None,
    today: bool,
    layout: str | None,
    preset: str | None,
    changes: tuple[str, ...],
    profile: str | None,
    text: bool,
    **look: object,
) -> None:
    """Go straight to a table. GAME is a game's id, or a share code."""
    outer = dict(ctx.find_root().params)
    named = outer.pop("profile")
    player = player_named(named if profile is None else profile, outer, look)
    if ":" in game:
        given = {"--deal": number, "--daily": today, "--layout": layout, "--preset": preset}
        options.only_one({"A share code": True, **given, "--set": changes or None})
        shared = dealing.as_preferred(player, read_code(game, player.registry))
        _open(player, _begin(player, shared), text)
        return
    found, mine = player.registry.game(game), player.profile
    usual = mine.settings(found)
    base = usual
    if preset is not None:
        base = with_preferences(found, named_rules(found, preset, mine.variants(found)), usual)
    rules = options.chosen_rules(found, None, changes, base)
    ruled = preset is not None or bool(changes)
    if deal := options.chosen_deal(found, rules, number, today, layout):
        _open(player, _begin(player, deal), text)
    elif waiting := dealing.resume_last(player, found, rules if ruled else None):
        waiting.prefer(rules)
        _open(player, waiting, text)
    else:
        _deal_at_random(player, found, rules, text)


def _begin(player: Player, deal: Deal) -> GameController:
    """A deal that is asked for by name starts afresh, even the deal of the day."""
    controller = dealing.begin(player, deal)
    if deal.number == daily() and dealing.waiting_deal(player, deal):
        controller.remarks.insert(
            0, "A fresh start: your earlier game of today's deal still waits."
        )
    return controller


def _open(player: Player, controller: GameController, text: bool) -> None:
    if not text:
        launch(player, lambda go: go.play(controller))
        return
    from parlour.cli.text.console import Console
    from parlour.cli.text.play import play_in_text

    with Console(player) as console:
        play_in_text(console, controller)


def _deal_at_random(player: Player, game: Game[Any], rules: Settings, text: bool) -> None:
    if not text:
        launch(player, lambda go: go.new_game(game, rules))
        return
    from parlour.cli.text.console import Console
    from parlour.cli.text.play import new_game, play_in_text

    with Console(player) as console:
        play_in_text(console, new_game(console, game, rules))
