"""The checks behind `parlour check`, for a plugin's own tests."""

from typing import Any

from parlour.api import Game, Refused
from parlour.checks import rules, solver
from parlour.checks.search import Fault
from parlour.core.declaration import check_declaration
from parlour.core.faults import PluginFault, crash
from parlour.core.registry import Registry
from parlour.core.words import quote, suggest

__all__ = ["CHECKS", "Fault", "check"]

CHECKS = ("deals", "states", "moves", "records", "mask", "lesson", "solver", "table")
"""The name of each check. A later release may add to them."""


def check(game: str | Game[Any], name: str | None = None) -> None:
    """Runs one check, or all, on a game or an installed game's id. Raises `Fault`."""
    if name is not None and name not in CHECKS:
        raise ValueError(f"There is no check {quote(name)}.{suggest(name, CHECKS)}")
    try:
        found = Registry().game(game) if isinstance(game, str) else game
        check_declaration(found)
        for each in CHECKS if name is None else [name]:
            if each == "table":
                from parlour.checks.table import check_table

                check_table(found)
            else:
                getattr(solver if each == "solver" else rules, f"check_{each}")(found)
    except (Refused, PluginFault) as error:
        raise Fault(str(error)) from error
    except Fault:
        raise
    except (Exception, SystemExit) as error:
        raise Fault(f"The game raised {crash(error)}.") from error
