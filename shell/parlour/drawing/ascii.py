"""Text for a terminal or a stream that has only ASCII."""

import unicodedata
from functools import lru_cache

from rich.cells import get_character_cell_size

_SIGNS = dict(
    zip(
        "♠♥♦♣♤♡♢♧▲▼▴▾★☆●○◆◇■□◂▸◀▶←→↑↓·×±−…─━═│┃║░▒╳•✓✗‹›▁▔▊▎▏▕—–’‘“”≡≈↺\xa0",
        "SHDCSHDC^v^v**oo++#o<><><>^v.x~-.--=|||::#*+x<>_-||||--''\"\"=~O ",
        strict=True,
    )
)


def to_ascii(text: str) -> str:
    """Replaces each other character with ASCII of the same width."""
    return text if text.isascii() else "".join(map(_plain, text))


def sign_for(char: str) -> str | None:
    """The ASCII for a suit, an arrow, a line or the like. A letter has none."""
    if char in _SIGNS:
        return _SIGNS[char]
    if "─" <= char <= "▟":
        return "+" if char <= "╿" else "#"
    return None


@lru_cache(4096)
def _plain(char: str) -> str:
    if char.isascii():
        return char
    base = sign_for(char) or unicodedata.normalize("NFKD", char)[0]
    return (base if base.isascii() else "?") * get_character_cell_size(char)
