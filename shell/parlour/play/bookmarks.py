"""A game's marks, its bookmark and the lines tried from it. They are keys of its record."""

from collections.abc import Iterable
from typing import Any

from parlour.api import Refused
from parlour.core.session import Session

MAX_TRIED = 9
MAX_MARKS = 200
MAX_MOVES = 10_000
"""In the bookmark, and in all the tried lines. More could make a save too large to be read."""

Line = list[tuple[str, ...]]
"""The steps from the opening to a position."""


def starts(line: Line, start: Line) -> bool:
    return line[: len(start)] == start


def marks(session: Session[Any]) -> frozenset[str]:
    names = session.extra.get("marks")
    if not isinstance(names, list):
        return frozenset()
    return frozenset(name for name in names if isinstance(name, str))


def set_marks(session: Session[Any], names: Iterable[str]) -> None:
    _put(session, "marks", sorted(map(str, names))[:MAX_MARKS])


def bookmark(session: Session[Any]) -> Line | None:
    return _line(session.extra.get("bookmark"))


def set_bookmark(session: Session[Any]) -> None:
    if len(session.moves) > MAX_MOVES:
        raise Refused(f"A bookmark must be within a game's first {MAX_MOVES:,} moves.")
    session.extra["bookmark"] = _plain(session.line)


def destination(session: Session[Any]) -> Line:
    """The bookmark; and from there, the end of each line that was tried, the latest first."""
    mark = bookmark(session)
    if mark is None:
        raise Refused("There is no bookmark yet.")
    ring = [mark, *(line for line in _tried(session) if line != mark)]
    if session.line not in ring:
        return mark
    if len(ring) == 1:
        raise Refused("You are at the bookmark.")
    return ring[(ring.index(session.line) + 1) % len(ring)]


def keep_tried(session: Session[Any], line: Line) -> None:
    tried = _tried(session)
    if line != bookmark(session) and line not in tried:
        # A line that this one carries on from need not be kept twice.
        others = [each for each in tried if not starts(line, each)]
        kept, room = [], MAX_MOVES
        for each in [line, *others][:MAX_TRIED]:
            size = sum(map(len, each))
            if size <= room:
                kept.append(_plain(each))
                room -= size
        _put(session, "tried", kept)


def _tried(session: Session[Any]) -> list[Line]:
    lines = session.extra.get("tried")
    if not isinstance(lines, list):
        return []
    return [line for line in map(_line, lines) if line is not None]


def _line(value: object) -> Line | None:
    """A record can be edited by hand, so what is not a line counts as none."""
    if not isinstance(value, list):
        return None
    for step in value:
        if not isinstance(step, list) or not step or not all(type(move) is str for move in step):
            return None
    return [tuple(step) for step in value]


def _plain(line: Line) -> list[list[str]]:
    return [list(step) for step in line]


def _put(session: Session[Any], key: str, values: list[Any]) -> None:
    if values:
        session.extra[key] = values
    else:
        session.extra.pop(key, None)
