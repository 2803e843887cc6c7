"""`parlour play`."""

from typing import Any

import click

from parlour.api import Game, Refused, Settings
from parlour.cli import options
from parlour.cli.launch import launch, player_named
from parlour.core.deals import Deal, any_deal, read_code
from parlour.core.session import Session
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
        _open(player, player.begin(read_code(game, player.registry)), text)
        return
    found, mine = player.registry.game(game), player.profile
    rules = options.chosen_rules(found, preset, changes, mine.settings(found), mine.variants(found))
    deal = options.chosen_deal(found, rules, number, today, layout)
    ruled = preset is not None or bool(changes)
    chosen = player.begin(deal) if deal else _saved(player, found, rules if ruled else None)
    if chosen or text:
        _open(player, chosen or player.begin(Deal(found, rules, any_deal())), text)
    else:
        launch(player, lambda shell: shell.new_game(found, rules))


def _open(player: Player, session: Session[Any], text: bool) -> None:
    if text:
        from parlour.cli.text_mode import TextGame

        TextGame(player, session).run()
    else:
        launch(player, lambda shell: shell.open_table(session))


def _saved(player: Player, game: Game[Any], rules: Settings | None) -> Session[Any] | None:
    """The newest save that can be continued, under these rules if any were asked for."""
    for saved in player.saved(game):
        try:
            session = player.resume(saved)
        except Refused as error:
            player.tell(str(error))
            continue
        if rules in (None, session.settings):
            return session
    return None
