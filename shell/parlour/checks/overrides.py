"""Finds a table's method that takes the place of one of Textual's by accident."""

import inspect
from collections.abc import Callable
from typing import Any

from textual.widget import Widget

from parlour.checks.search import Fault

_MEANT_PREFIXES = ("on_", "_on_", "watch_", "validate_", "action_", "key_", "allow_", "get_", "__")
_MEANT = {"render", "render_line", "render_lines", "compose", "check_action", "check_consume_key"}
"""What Textual offers to be overridden."""


def check_overrides(table_class: type) -> None:
    for kind in table_class.__mro__:
        if kind.__module__.partition(".")[0] in ("parlour", "textual", "builtins", "typing"):
            continue
        for name, value in vars(kind).items():
            if _displaces(name, value):
                raise Fault(
                    f"{kind.__name__}.{name} replaces Textual's own Widget.{name}. "
                    "Give it another name, or have it call super()."
                )


def _displaces(name: str, value: object) -> bool:
    if name in _MEANT or name.startswith(_MEANT_PREFIXES):
        return False
    ours, theirs = _function(value), _function(inspect.getattr_static(Widget, name, None))
    return bool(ours and theirs and "super" not in ours.__code__.co_names)


def _function(value: object) -> Callable[..., Any] | None:
    """The code behind a method or a property."""
    for wrapped in ("fget", "__func__", "func"):
        value = getattr(value, wrapped, None) or value
    return value if inspect.isfunction(value) else None
