"""`parlour check`."""

import sys

import click

from parlour.cli import options
from parlour.core.registry import Registry
from parlour.core.words import printable, printable_lines

_BASICS = ("deals", "moves")


@click.command()
@click.argument("game", shell_complete=options.game_ids)
def command(game: str) -> None:
    """Run the conformance checks on an installed game."""
    from parlour.testing import CHECKS, Fault, check

    registry = Registry()
    if game not in registry.ids:
        game = registry.game(game).id
    # A plugin that does not load is a fault that the check has found, not bad input.
    broken = next(plugin for plugin in registry.plugins if plugin.id == game).error
    failed = bool(broken)
    if broken:
        click.echo(f"FAIL  loading\n{broken}")
    for name in () if broken else CHECKS:
        found = registry.game(game)
        if name in ("mask", "lesson", "solver") and getattr(found, name) is None:
            click.echo(f"none  {name}")
            continue
        try:
            check(found, name)
        except Fault as fault:
            failed, owner = True, fault._owner or name
            if CHECKS.index(owner) > CHECKS.index(name):
                click.echo(f"wait  {name}, until {owner} passes")
                continue
            click.echo(f"FAIL  {name}\n{printable_lines(str(fault))}\n")
            if name in _BASICS:
                click.echo("Mend this first: the other checks depend on it.")
                break
        else:
            click.echo(f"ok    {name}")
    click.echo(f"{printable(game)} {'has faults' if failed else 'passes'}.")
    sys.exit(failed)
