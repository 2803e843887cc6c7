"""The lobby's picture."""

from parlour.canvas import Canvas
from parlour_satori.tileart import art

_GARDEN = ("r╔ r╦ r╗ y╔ y╦ b╦ b╗", "r╠ r╬ r╣ y╚ y╣ b╠ b╣", "r╚ g╩ g╩ v═ v╩ b╩ b╝")


def picture(canvas: Canvas) -> None:
    rows = min(canvas.height // 3, canvas.width // 14)
    left, top = (canvas.width - 14 * rows) // 2, (canvas.height - 3 * rows) // 2
    for y, tiles in enumerate(_GARDEN):
        for x, tile in enumerate(tiles.split()):
            ground = "tile2" if (x + y) % 2 else "tile"
            canvas.paste(left + 2 * rows * x, top + rows * y, art(tile, rows, ground, canvas.look))
