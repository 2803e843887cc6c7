"""Finds the Latin letter on a key, when the keyboard is writing another script."""

import os

from textual import events

_QWERTY = "qwertyuiopasdfghjklzxcvbnm"
# The same keys in each script's standard layout, as X11's keyboard data has them.
_CYRILLIC = ("йцукенгшщзфывапролдячсмить", "йцукенгшўзфівапролдячсм ть")
_OTHERS = (
    " ςερτυθιοπασδφγηξκλζχψωβνμ",
    "  קראטוןםפשדגכעיחלךזסבהנמצ",
    "ضصثقفغعهخحشسيبلاتنمئءؤر ىة",
    "ๆไำพะัีรนยฟหกดเ้่าสผปแอิืท",
)
_OWN_CYRILLIC = ("bg", "mk", "mn", "sr")
"""Languages that put the same letters on other keys, where a guess would run the wrong action."""
_FIRST_NON_LATIN = "\u0370"


class KeyPress(events.Key):
    """A key with what it would be on a US keyboard, which some terminals report."""

    def __init__(self, key: str, character: str | None, base: str | None) -> None:
        super().__init__(key, character)
        self.base = base


def is_foreign(char: str) -> bool:
    return len(char) == 1 and char >= _FIRST_NON_LATIN


def latin_letter(char: str) -> str | None:
    """The letter that shares a key with `char`, in the same case, if its layout is known."""
    language = os.environ.get("LC_ALL") or os.environ.get("LANG", "")
    layouts = _OTHERS if language.startswith(_OWN_CYRILLIC) else _CYRILLIC + _OTHERS
    for layout in layouts:
        if is_foreign(char) and char.lower() in layout:
            letter = _QWERTY[layout.index(char.lower())]
            return letter.upper() if char.isupper() else letter
    return None


def latin_key(event: events.Key) -> str | None:
    """The key to try when `event` has no action as it was typed."""
    if isinstance(event, KeyPress) and event.base:
        return event.base
    return latin_letter(event.character or "")
