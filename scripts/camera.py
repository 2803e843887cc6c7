"""Turns a terminal's screen into a picture. It needs the DejaVu Sans Mono font."""

from functools import cache
from typing import Any

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 10, 20
_NAMED = dict(
    zip(
        ("black", "red", "green", "brown", "blue", "magenta", "cyan", "white"),
        ("000000", "cd3131", "0dbc79", "c8a400", "2447c8", "bc3fbc", "11a8cd", "cccccc"),
        strict=True,
    )
)
_BRIGHT = ("666666", "f14c4c", "23d18b", "f5f543", "3b8eea", "d670d6", "29d8db", "ffffff")
_NAMED |= {f"bright{name}": colour for name, colour in zip(list(_NAMED), _BRIGHT, strict=True)}
_NAMED["bfightmagenta"] = _NAMED["brightmagenta"]  # pyte's spelling
# Terminals draw these themselves, edge to edge: left, top, right and bottom, in eighths.
_BLOCKS = {"▀": (0, 0, 8, 4), "▌": (0, 0, 4, 8), "▐": (4, 0, 8, 8)}
_BLOCKS |= {block: (0, 7 - n, 8, 8) for n, block in enumerate("▁▂▃▄▅▆▇█")}


def picture(screen: Any) -> Image.Image:
    """`screen` is pyte's."""
    image = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    for y in range(screen.lines):
        for x in range(screen.columns):
            cell = screen.buffer[y][x]
            ink, paper = _colour(cell.fg, "dddddd"), _colour(cell.bg, "101010")
            if cell.reverse:
                ink, paper = paper, ink
            image.paste(_cell(cell.data, ink, paper, cell.bold), (x * WIDTH, y * HEIGHT))
    return image


def _colour(name: str, default: str) -> str:
    return "#" + (default if name == "default" else _NAMED.get(name, name))


@cache
def _cell(char: str, ink: str, paper: str, bold: bool) -> Image.Image:
    image = Image.new("RGB", (WIDTH, HEIGHT), paper)
    draw = ImageDraw.Draw(image)
    if char in _BLOCKS:
        left, top, right, bottom = _BLOCKS[char]
        corners = (
            left * WIDTH // 8,
            top * HEIGHT // 8,
            right * WIDTH // 8 - 1,
            bottom * HEIGHT // 8 - 1,
        )
        draw.rectangle(corners, ink)
    else:
        draw.text((0, 0), char, ink, _font(bold and not "─" <= char <= "╿"))
    return image


@cache
def _font(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", 16.8)
