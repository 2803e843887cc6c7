"""`parlour games`."""

import click

from parlour.cli.output import print_json
from parlour.core import words
from parlour.core.registry import Plugin, Registry


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
def command(as_json: bool) -> None:
    """List the installed games, and any that failed to load."""
    plugins = Registry().plugins
    if as_json:
        print_json([{"id": p.id, "title": p.title, "error": p.error} for p in plugins], indent=2)
    else:
        click.echo("\n\n".join(map(_about, plugins)) or "No games are installed.")


def _about(plugin: Plugin) -> str:
    name, game = click.style(words.printable(plugin.id), bold=True), plugin.game
    if game is None:
        return f"{name}: failed to load. {plugin.error}"
    lines = [f"{name}: {game.title}. {words.blurb(game)}"]
    if presets := dict.fromkeys([*game.presets, *(rung.name for rung in game.ladder)]):
        lines.append(f"  --preset {' | '.join(presets)}")
    for option in game.options:
        if isinstance(option.default, tuple):
            values = ",".join(map(str, option.choices))
            note = f"any of them; default {','.join(map(str, option.default)) or 'none'}"
        else:
            values = "|".join(map(str, option.choices))
            note = f"default {str(option.default) or 'none'}"
        lines.append(f"  --set {option.key}={values}  ({option.label.lower()}; {note})")
    return "\n".join(lines)
