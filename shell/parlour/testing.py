"""The checks behind `parlour check`, for a plugin's own tests."""

from collections.abc import Callable
from typing import Any

from parlour.api import Game, Refused
from parlour.checks import extras, rules, solver
from parlour.checks.search import Fault
from parlour.core.declaration import check_declaration
from parlour.core.faults import PluginFault, crash
from parlour.core.registry import Registry
from parlour.core.words import quote, suggest

__all__ = ["CHECKS", "Fault", "check"]

CHECKS = ("deals", "states", "moves", "records", "mask", "lesson", "solver", "table", "extras")
"""The name of each check. A later release may add to them."""


def _check_table(game: Game[Any]) -> None:
    from parlour.checks.table import check_table  # Only this check needs Textual.

    check_table(game)


_CHECKERS: dict[str, Callable[[Game[Any]], None]] = {
    "deals": rules.check_deals,
    "states": rules.check_states,
    "moves": rules.check_moves,
    "records": rules.check_records,
    "mask": rules.check_mask,
    "lesson": rules.check_lesson,
    "solver": solver.check_solver,
    "table": _check_table,
    "extras": extras.check_extras,
}


def check(game: str | Game[Any], name: str | None = None) -> None:
    """Runs one check, or all, on a game or an installed game's id. Raises `Fault`."""
    if name is not None and name not in CHECKS:
        raise ValueError(f"There is no check {quote(name)}.{suggest(name, CHECKS)}")
    try:
        found = Registry().game(game) if isinstance(game, str) else game
        check_declaration(found)
        for each in CHECKS if name is None else [name]:
            _CHECKERS[each](found)
    except (Refused, PluginFault) as error:
        raise Fault(str(error)) from error
    except Fault:
        raise
    except (Exception, SystemExit) as error:
        raise Fault(f"The game raised {crash(error)}.") from error
