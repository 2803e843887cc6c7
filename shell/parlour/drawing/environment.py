"""What the environment says that the terminal can show."""

import codecs
import contextlib
import os
import re
import sys
from collections.abc import Iterator
from typing import IO, Any

_NO_SCREEN = re.compile(r"(dumb|unknown|vt52)(-.*)?")
_DEC = re.compile(r"vt\d+(-.*)?")
"""These have neither colour nor Unicode."""


def lacks_screen() -> bool:
    """Whether the terminal can only print lines."""
    return bool(_NO_SCREEN.fullmatch(_term()))


def lacks_unicode(stream: IO[Any] | None) -> bool:
    """The locale counts even where it is not installed, as an SSH visitor's may not be."""
    if _in_browser():
        return False
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_CTYPE", "LANG"))
    charset = next(filter(None, names), "").partition("@")[0].partition(".")[2]
    if _DEC.fullmatch(_term()) or (charset and not charset.lower().startswith("utf")):
        return True
    return not codecs.lookup(getattr(stream, "encoding", None) or "utf-8").name.startswith("utf")


@contextlib.contextmanager
def true_colours() -> Iterator[None]:
    """Corrects the variables from which Rich and Textual choose colours, for this block."""
    corrected = _corrections()
    before = {name: os.environ.get(name) for name in corrected}
    _set(corrected)
    try:
        yield
    finally:
        _set(before)


def _corrections() -> dict[str, str | None]:
    found = {"NO_COLOR": os.environ.get("NO_COLOR") or None}  # Empty means unset.
    if _in_browser():
        return found
    if _DEC.fullmatch(_term()):
        return found | {"NO_COLOR": "1"}
    # GNU screen passes on the COLORTERM of the terminal outside, and garbles 24-bit colour.
    # tmux may call itself screen too, but converts colours as needed.
    if os.environ.get("STY") or (_term().startswith("screen") and not os.environ.get("TMUX")):
        many = os.environ.get("COLORTERM") or "256" in _term()
        return found | {"COLORTERM": None, "TERM": "screen-256color" if many else "screen"}
    return found


def _term() -> str:
    return "" if _in_browser() or sys.platform == "win32" else os.environ.get("TERM", "").lower()


def _in_browser() -> bool:
    return "web" in os.environ.get("TEXTUAL_DRIVER", "").lower()


def _set(values: dict[str, str | None]) -> None:
    for name, value in values.items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value
