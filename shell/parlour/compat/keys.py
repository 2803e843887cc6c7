"""Textual's names for keys, and the bindings of a class."""

from collections.abc import Iterable

from textual.binding import Binding
from textual.dom import DOMNode
from textual.keys import _character_to_key


def key_of(char: str) -> str:
    """Textual's name for the key that types `char`. Only the reverse is public."""
    return _character_to_key(char)


def class_bindings(kind: type[DOMNode]) -> Iterable[tuple[str, Binding]]:
    """Each key that the class binds or inherits, with its binding.

    The public `active_bindings` needs a mounted, focused widget, and omits disabled actions.
    """
    return kind._merged_bindings or ()
