"""Draws a tile, square and edge to edge, so that paths join with no gap."""

from functools import lru_cache

from parlour.canvas import Canvas, Look
from parlour_satori.rules import ARMS, BLANK, COLOURS, EAST, NORTH, SHAPES, SOUTH, WEST

_PLAIN = dict(zip(SHAPES, "-|F7LJE3T^+", strict=True))


def shape(tile: str, look: Look) -> str:
    """The tile's path as one character."""
    return _PLAIN[tile[1]] if look.ascii else tile[1]


@lru_cache(1024)
def art(tile: str, rows: int, ground: str, look: Look) -> Canvas:
    """A tile that is `rows` tall and twice as wide. Its letter says its colour."""
    canvas = Canvas(2 * rows, rows, look)
    canvas.fill(0, 0, 2 * rows, rows, f"on {ground}")
    if tile == BLANK:
        if not look.colour or look.ascii:
            canvas.fill(0, 0, 2 * rows - 1, rows, "white", "░")
    elif look.colour and not look.ascii:
        _paint(canvas, tile)
    else:
        _rule(canvas, tile)
    return canvas


def _paint(canvas: Canvas, tile: str) -> None:
    side, arms, colour = canvas.width, ARMS[tile], COLOURS[tile[0]]
    thick = 1 if side < 6 else 2 if side < 12 else 4
    edge = (side - thick) // 2

    def on_path(x: int, y: int) -> bool:
        across = WEST if x < edge else EAST if x >= edge + thick else 0
        down = NORTH if y < edge else SOUTH if y >= edge + thick else 0
        return not (across and down) and arms & (across | down) == across | down

    canvas.pixels(0, 0, [[colour * on_path(x, y) for x in range(side)] for y in range(side)])
    canvas.text(side - 2, canvas.height - 1, tile[0], colour)


def _rule(canvas: Canvas, tile: str) -> None:
    arms, style = ARMS[tile], f"bold {COLOURS[tile[0]]}"
    x, y = (canvas.width - 1) // 2, (canvas.height - 1) // 2
    across, down = "-|" if canvas.look.ascii else "═║"
    for arm, area, char in (
        (WEST, (0, y, x, 1), across),
        (EAST, (x, y, canvas.width, 1), across),
        (NORTH, (x, 0, 1, y), down),
        (SOUTH, (x, y, 1, canvas.height), down),
    ):
        if arms & arm:
            canvas.fill(*area, style, char)
    canvas.text(x, y, shape(tile, canvas.look), style)
    canvas.text(x + 1, y + 1, tile[0], style)
