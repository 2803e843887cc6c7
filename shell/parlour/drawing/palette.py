"""The named colours of each theme, and how a canvas's styles become terminal styles."""

from functools import lru_cache

from rich.color import Color, ColorParseError
from rich.style import Style


def _colours(text: str) -> dict[str, str]:
    return dict(pair.split("=") for pair in text.split())


_PIECES = _colours("""
    card=#fbf8ef spade=#17171c heart=#c8102e diamond=#0b57d0 club=#00702f gilt=#9a7317
    back=#8f1d2c weave=#b5404f picked=#ffd866 target=#a8ecb8 hint=#a9d8ff marked=#ecc8ff
    red=#ff5d5d yellow=#ffd23f green=#3ddc84 blue=#4aa3ff violet=#cf8bff
    black=#14161a white=#ffffff tile=#23272e tile2=#2c313a ghost=#66707f
""")
_DARK = _PIECES | _colours("""
    felt=#0f5a2e felt2=#0c4d27 shade=#0c4d27 lit=#1c7442 ink=#eef5e9 faint=#8fbf9d accent=#ffc94d
    good=#9af0b0 bad=#ffa08f bar=#121614 panel=#1d2320 button=#39443e text=#eceee9 muted=#9aa69e
""")
THEMES = {
    "dark": _DARK,
    "light": _PIECES
    | _colours("""
        felt=#b4d6b8 felt2=#a3c9a8 shade=#a3c9a8 lit=#d3ead2 ink=#14261a faint=#40664b
        accent=#8a4500 good=#0b5d27 bad=#a3141e bar=#e9e4d4 panel=#faf7ee button=#d8d1bb
        text=#1f2420 muted=#5f665c card=#ffffff target=#6ff09a
    """),
    "contrast": _PIECES
    | _colours("""
        felt=#000000 felt2=#262626 shade=#262626 lit=#4e4e4e ink=#ffffff faint=#c6c6c6
        accent=#ffff00 good=#5fff87 bad=#ff8787 bar=#000000 panel=#000000 button=#444444
        text=#ffffff muted=#d0d0d0 card=#ffffff spade=#000000 heart=#c00000 tile=#101840
        tile2=#101840
    """),
    "midnight": _DARK
    | _colours("""
        felt=#14295f felt2=#10214e shade=#10214e lit=#24408a ink=#e9eefb faint=#91a5d8
        bar=#0d1018 panel=#181d2b button=#343d57 muted=#98a1b8
    """),
    "claret": _DARK
    | _colours("""
        felt=#5e1624 felt2=#4e111d shade=#4e111d lit=#80293a ink=#fbeeea faint=#d19aa0
        bar=#171112 panel=#261c1e button=#4b393c muted=#b09fa1 back=#1d3f8f weave=#4064b5
    """),
}

# The nearest of sixteen colours would make many of the above alike, so these are chosen by eye.
# Each is exactly one of the colours that Rich rounds to.
_BASIC = _colours("""
    card=#ffffff spade=#000000 heart=#aa0000 diamond=#0000aa club=#00aa00 gilt=#aa5500
    back=#aa0000 weave=#ff5555 picked=#ffff55 target=#55ff55 hint=#55ffff marked=#aaaaaa
    red=#ff5555 yellow=#ffff55 green=#55ff55 blue=#55ffff violet=#ff55ff black=#000000
    white=#ffffff tile=#000000 tile2=#000000 ghost=#555555
    felt=#0000aa shade=#0000aa lit=#5555ff ink=#ffffff faint=#aaaaaa accent=#ffff55 good=#55ff55
    bad=#ff5555 bar=#000000 panel=#000000 button=#555555 text=#ffffff muted=#aaaaaa
""")
_BASIC_LIGHT = _BASIC | _colours("""
    felt=#aaaaaa shade=#aaaaaa lit=#ffffff ink=#000000 faint=#555555 accent=#0000aa good=#0000aa
    bad=#aa0000 bar=#ffffff panel=#ffffff button=#aaaaaa text=#000000 muted=#555555 marked=#ff55ff
""")
# With 256 colours, rounding would make close shades clash or merge at random.
_ROUNDED = {
    "dark": _colours("felt=#005f00 shade=#005f00 lit=#008700"),
    "light": _colours("felt=#afd7af shade=#87af87 lit=#d7ffd7"),
    "midnight": _colours("felt=#00005f shade=#000087 lit=#005faf"),
    "claret": _colours("felt=#5f0000 shade=#870000 lit=#875f5f"),
}
OWN = "terminal"
"""The theme that keeps the terminal's own background, text colour and sixteen colours."""
# The background may be light or dark, so a card is grey, and the accent is not yellow.
_OWN = _colours("""
    card=white spade=black heart=red diamond=blue club=green gilt=magenta back=red weave=bright_red
    picked=bright_yellow target=bright_green hint=bright_cyan marked=bright_magenta red=bright_red
    yellow=bright_yellow green=bright_green blue=bright_blue violet=bright_magenta black=black
    white=bright_white tile=black tile2=black ghost=bright_black lit=bright_black
    accent=cyan good=green bad=red
""")
_OWN_PAPERS = {"felt", "felt2", "shade", "bar", "panel", "button"}
_OWN_INKS = {"ink", "text", "faint", "muted"}
_GREYS = _colours("tile=#262626 tile2=#303030 ghost=#6c6c6c")
_DARK_GREYS = _colours("bar=#121212 panel=#1c1c1c button=#444444")

_ATTRIBUTES = {"bold", "dim", "italic", "underline", "reverse", "strike"}
_STANDS_OUT = {"accent", "picked", "ghost", "good", "bad"}
"""Backgrounds that become reverse video when there is no colour."""


@lru_cache(32)
def palette(theme: str, system: str | None) -> dict[str, str]:
    """The colours of `theme` on a terminal with this Rich colour system."""
    if theme == OWN:
        return _OWN | dict.fromkeys(_OWN_PAPERS | _OWN_INKS, "default")
    colours = THEMES.get(theme, _DARK)
    if system in ("standard", "windows"):
        colours = _BASIC_LIGHT if theme == "light" else _BASIC
    elif system == "256" and theme in _ROUNDED:
        colours = colours | _ROUNDED[theme] | _GREYS | ({} if theme == "light" else _DARK_GREYS)
    else:
        return colours
    return colours | {"felt2": colours["felt"]}  # No shade is near enough for a quiet chequer.


@lru_cache(4096)
def style(ink: str, paper: str, theme: str, system: str | None, colour: bool) -> Style:
    """Raises `ValueError` for a word that is neither an attribute nor a colour."""
    colours = palette(theme, system)
    name, attributes = _parsed(ink)
    try:
        front, behind = (Color.parse(colours.get(each, each)) for each in (name, paper))
    except ColorParseError:
        raise ValueError(f"The style '{ink} on {paper}' has an unknown colour.") from None
    if not colour:
        return attributes + Style(reverse=paper in _STANDS_OUT or None)
    if theme == OWN and (name in _OWN_PAPERS or paper in _OWN_INKS):
        # Only reverse video writes in the terminal's background, or on its text colour.
        return attributes + Style(color=behind, bgcolor=front, reverse=not attributes.reverse)
    if theme == OWN and name in ("faint", "muted"):
        attributes += Style(dim=True)
    return attributes + Style.from_color(front, behind)


@lru_cache(4096)
def is_unseen(ink: str, paper: str, theme: str) -> bool:
    """Whether this is the terminal's background on itself, which no style can write."""
    return theme == OWN and paper in _OWN_PAPERS and _parsed(ink)[0] in _OWN_PAPERS


def _parsed(ink: str) -> tuple[str, Style]:
    """An ink's colour, and its attributes."""
    words = ink.split()
    name = next((word for word in words if word not in _ATTRIBUTES), "ink")
    return name, Style.parse(" ".join(word for word in words if word in _ATTRIBUTES) or "none")
