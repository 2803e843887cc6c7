"""Copes with what a terminal cannot show."""

import codecs
import sys
import unicodedata
from functools import lru_cache

from rich.cells import get_character_cell_size
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_PLAIN = dict(
    zip(
        "♠♥♦♣♡♢▲▼★●○◂▸←→↑↓·×±…─━═│┃║░▒╳•✓›▁▔▊▎▏▕—–’‘“”",
        "SHDCHD^v*oo<><>^v.x~.--=|||::#*+>_-||||--''\"\"",
        strict=True,
    )
)


def lacks_unicode() -> bool:
    encoding = getattr(sys.__stderr__, "encoding", None) or "utf-8"
    return not codecs.lookup(encoding).name.startswith("utf")


class AsciiOnly(LineFilter):
    """Replaces each other character with ASCII of the same width."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            each if each.text.isascii() else each._replace(text="".join(map(_plain, each.text)))
            for each in segments
        ]


@lru_cache(4096)
def _plain(char: str) -> str:
    if char.isascii() or char in _PLAIN:
        return _PLAIN.get(char, char)
    if "─" <= char <= "▟":
        return "+" if char <= "╿" else "#"
    base = unicodedata.normalize("NFKD", char)[0]
    return (base if base.isascii() else "?") * get_character_cell_size(char)
