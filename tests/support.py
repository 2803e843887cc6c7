"""Helpers that tests in every folder share."""

import subprocess
import sys

from parlour.core import settings
from parlour.core.deals import Deal
from parlour.core.session import Session

COMMAND = [sys.executable, "-m", "parlour"]


def parlour(*args, **options):
    """Runs the real command to its end."""
    return subprocess.run(
        [*COMMAND, *map(str, args)], capture_output=True, encoding="utf-8", timeout=120, **options
    )


def new_session(game, deal=1, moves=(), **rules):
    """A game of a deal number or a layout, with each of `moves` as one step."""
    number, layout = (deal, None) if isinstance(deal, int) else (None, deal)
    session = Session(Deal(game, settings.resolve(game, rules), number, layout))
    for move in moves:
        session.play([move])
    return session
