"""`parlour stats`."""

import contextlib
from collections import defaultdict
from dataclasses import asdict

import click

from parlour.api import Refused
from parlour.cli.output import print_json, print_notices, print_table
from parlour.cli.scores import table_name
from parlour.core.registry import Registry
from parlour.core.words import quote, suggest
from parlour.store import names
from parlour.store.history import History
from parlour.store.paths import Home
from parlour.store.result import Result
from parlour.store.statistics import Statistics, statistics

_COLUMNS = (
    "Game",
    "Rules",
    ">Played",
    ">Finished",
    ">Best",
    ">Mean",
    ">Whole",
    ">Won",
    ">In a row",
)


@click.command()
@click.option("--profile", metavar="NAME", help="Whose. Default: the profile in use.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@click.pass_context
def command(ctx: click.Context, profile: str | None, as_json: bool) -> None:
    """Print a profile's statistics. Best and mean cover finished games.

    "Whole" is the mean of those that were played out, not ended early.
    """
    home, asked = Home.default(), profile or ctx.find_root().params["profile"]
    name = names.find(home, asked) if asked else names.last_used(home)
    if not name:
        near = suggest(asked, names.profile_names(home))
        raise Refused(f"There is no profile {quote(asked)}.{near}")
    registry = Registry()
    notices: list[str] = []
    tables: dict[tuple[str, int, str], list[Result]] = defaultdict(list)
    for result in History(home, registry, notices.append).results(name):
        tables[result.table].append(result)
    found = {key: statistics(results) for key, results in sorted(tables.items())}
    if as_json:
        listed = [
            {"game": tables[key][0].game, "revision": key[1], "variant": key[2], **asdict(figures)}
            for key, figures in found.items()
        ]
        print_json(listed, indent=2)
    elif found:
        rows = (_row(registry, tables[key][0], each) for key, each in found.items())
        print_table(name, _COLUMNS, rows)
    else:
        click.echo("No games yet. One counts when it is finished or given up.")
    print_notices(dict.fromkeys(notices))


def _row(registry: Registry, sample: Result, figures: Statistics) -> list[str]:
    wins: tuple[int | None, int | None] = figures.wins, figures.streak
    with contextlib.suppress(Refused):
        if not registry.by_storage_key(sample.game_key).can_win:
            wins = None, None
    counts = figures.played, figures.finished, figures.best, figures.mean, figures.whole_mean, *wins
    return [*table_name(registry, sample), *map(_cell, counts)]


def _cell(value: object) -> str:
    if value is None:
        return "-"
    return f"{value:.1f}" if isinstance(value, float) else str(value)
