"""Textual's names for keys, its reader of escape sequences, and the bindings of a class."""

from collections.abc import Iterable

from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._keyboard_protocol import FUNCTIONAL_KEYS
from textual._xterm_parser import XTermParser
from textual.binding import Binding
from textual.dom import DOMNode
from textual.keys import _character_to_key
from textual.message import Message


class ReportReader:
    """Textual's own parser. It is not public, and alone knows its driver's protocols."""

    def __init__(self) -> None:
        self._parser = XTermParser()

    def read(self, sequence: str) -> list[Message]:
        """Give it only whole sequences that it knows: it types out any other as keys."""
        return list(self._parser.feed(sequence))


def key_of(char: str) -> str:
    """Textual's name for the key that types `char`. Only the reverse is public."""
    return _character_to_key(char)


def functional_key(number: int, final: str) -> str | None:
    """The name of the key that sends `CSI number final`, which must match Textual's bindings."""
    return FUNCTIONAL_KEYS.get(f"{number}{final}")


def legacy_keys(sequence: str) -> list[events.Key] | None:
    """What a sequence from before the keyboard protocol means, or None if it is not one."""
    meaning = ANSI_SEQUENCES_KEYS.get(sequence)
    if isinstance(meaning, str):
        return [events.Key(key_of(meaning), meaning)]
    if isinstance(meaning, tuple):
        return [events.Key(key.value, sequence if len(sequence) == 1 else None) for key in meaning]
    return None


def class_bindings(kind: type[DOMNode]) -> Iterable[tuple[str, Binding]]:
    """Each key that the class binds or inherits, with its binding.

    The public `active_bindings` needs a mounted, focused widget, and omits disabled actions.
    """
    return kind._merged_bindings or ()


def has_key_handler(kind: type[DOMNode]) -> bool:
    """Whether the class reads every key itself. Textual keeps `@on` handlers in a private list."""
    return any(
        {"on_key", "_on_key", "handle_key"} & vars(base).keys()
        or events.Key in (vars(base).get("_decorated_handlers") or ())
        for base in kind.__mro__
        if base.__module__.partition(".")[0] != "textual"
    )
