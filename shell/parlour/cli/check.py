"""`parlour check`."""

import sys

import click

from parlour.cli import options
from parlour.core.registry import Registry
from parlour.core.words import printable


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
    told = [broken] if broken else []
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
            text = "\n".join(map(printable, str(fault).splitlines()))
            click.echo(f"FAIL  {name}" + (", as above" if text in told else f"\n{text}\n"))
            told.append(text)
        else:
            click.echo(f"ok    {name}")
    click.echo(f"{printable(game)} {'has faults' if told else 'passes'}.")
    sys.exit(bool(told))
