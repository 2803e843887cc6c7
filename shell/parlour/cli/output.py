"""Prints for people and for programs. Nothing printed is ever read as markup."""

import json
import sys
from collections.abc import Iterable, Sequence

import click

from parlour.core.words import printable, printable_lines
from parlour.drawing.environment import lacks_unicode


def print_text(text: str, *, ascii: bool = False) -> None:
    """Lines for a person. They are ASCII if asked, or if the stream or terminal is not UTF-8."""
    text = printable_lines(text)
    if ascii or lacks_unicode(sys.stdout):
        from parlour.drawing.ascii import to_ascii

        text = to_ascii(text)
    click.echo(text)


def print_json(value: object, *, indent: int | None = None) -> None:
    click.echo(json.dumps(value, indent=indent))


def print_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """A column whose name starts with `>` is aligned right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    console = Console(highlight=False)
    lines = box.SIMPLE_HEAD
    if lacks_unicode(sys.stdout):
        lines = box.Box(str(lines).replace("─", "-"), ascii=True)
    table = Table(box=lines, show_edge=False, pad_edge=False)
    for name in columns:
        right = name.startswith(">")
        table.add_column(name.lstrip(">"), justify="right" if right else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    console.print(Text(printable(title), "bold"), table, "")


def print_notices(notices: Iterable[str]) -> None:
    for notice in notices:
        click.echo(f"parlour: {printable(notice)}", err=True)
