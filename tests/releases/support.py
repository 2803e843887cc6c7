"""Asks the real command for everything that a script may rely on."""

import json

import click

from parlour.cli.main import cli
from tests.support import parlour

RECORD = 'format = 1\ngame = "{}"\ndeal = 24\nmoves = {}\n'
RECORDS = {
    "accordion.toml": RECORD.format("accordion", '["deal", "deal"]'),
    "satori.toml": RECORD.format("satori", '["E5", "E6"]'),
}


def arguments():
    """A line for each command, and for each spelling of each of its arguments."""
    context = click.Context(cli)
    commands = {name: cli.get_command(context, name) for name in cli.list_commands(context)}
    for name, command in {"parlour": cli, **commands}.items():
        yield name
        for each in command.params:
            if isinstance(each, click.Argument):
                yield f"{name} argument nargs={each.nargs} required={each.required}"
            else:
                for flag in each.opts + each.secondary_opts:
                    yield f"{name} {flag} {'switch' if each.is_flag else 'value'}"


def printed(command):
    """The objects of a command's --json, whether it prints a list or one a line."""
    done = parlour(*command.split(), "--json")
    assert done.returncode == 0, done.stderr
    if done.stdout.startswith("["):
        return json.loads(done.stdout)
    return [json.loads(line) for line in done.stdout.splitlines()]
