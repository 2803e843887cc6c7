"""Small pieces of the messages that players read."""

import unicodedata
from collections.abc import Iterable
from typing import Any

from parlour.api import Game

_UNSAFE = {"Cc", "Cf", "Cs", "Co", "Zl", "Zp"}


def printable(text: str) -> str:
    """`text` with every control character spelt out, so that it cannot act on a terminal."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in _UNSAFE else char for char in text
    )


def printable_lines(text: str) -> str:
    """The same, but line breaks stay."""
    return "\n".join(map(printable, text.splitlines()))


def quote(value: object) -> str:
    """Somebody's input, short and harmless, for use in a message."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and abs(value) > 10**40:
        return "a huge number"
    text = printable(str(value)[:200])
    text = text if len(text) <= 40 else text[:37] + "..."
    return f"'{text}'" if isinstance(value, str) else text


def suggest(word: object, known: Iterable[object], likeness: float = 0.6) -> str:
    """A sentence that offers the nearest of `known`, with a space before it; or nothing."""
    from difflib import get_close_matches

    names = {str(each).casefold(): each for each in known}
    near = get_close_matches(str(word)[:80].casefold(), names, n=1, cutoff=likeness)
    return f" Did you mean {quote(str(names[near[0]]))}?" if near else ""


def count(number: int, one: str, many: str | None = None) -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def scored(game: Game[Any], score: int) -> str:
    """A score with its unit: `"3 piles"`."""
    return count(score, *game.unit)


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    if minutes < 60:
        return f"{minutes}:{rest:02}"
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def timed(game: Game[Any], score: int, seconds: float, *, won: bool) -> str:
    """A result with its time: `"won in 4:12"`, or `"3 piles in 4:12"`."""
    return f"{'won' if won else scored(game, score)} in {clock(seconds)}"


def blurb(game: Game[Any]) -> str:
    """The line about a game that opens its help."""
    return printable(game.help.strip().partition("\n")[0].lstrip("# ").strip())
