"""The lobby's picture of a patience: its opening, or as much of it as fits."""

from parlour.canvas import Canvas
from parlour.patience.layout import Layout, Place, lay_out
from parlour.patience.position import Position
from parlour.patience.scene import Scene

_DEPTH = 21
"""Room for a column to lie open, a row to a card. The canvas cuts it off."""


def draw(canvas: Canvas, position: Position) -> None:
    rules = position.rules
    if canvas.height >= 20 and canvas.width >= 44:
        Scene(canvas, lay_out(rules, canvas.width, canvas.height)).draw(position)
        return
    layout = _spread(canvas, position) if rules.spread else _columns(canvas, position)
    scene = Scene(canvas, layout)
    for index in layout.places:
        scene.draw_pile(position, index)


def _size(canvas: Canvas, across: int) -> tuple[int, int]:
    return min(max((canvas.width + 1) // across - 1, 3), 5), 3 if canvas.height > 8 else 2


def _columns(canvas: Canvas, position: Position) -> Layout:
    columns = position.rules.columns
    size = _size(canvas, len(columns))
    gap = 1 if (size[0] + 1) * len(columns) <= canvas.width + 1 else 0
    pitch = size[0] + gap
    columns = columns[: (canvas.width + gap) // pitch]
    left = (canvas.width + gap - pitch * len(columns)) // 2
    longest = max(len(position.cards[index]) for index in columns)
    top = max((canvas.height - longest - size[1] + 1) // 2, 0)
    places = {index: Place(left + n * pitch, top, _DEPTH, 0) for n, index in enumerate(columns)}
    if not gap:  # Columns that touch are told apart by setting every other one lower.
        places |= {index: places[index]._replace(y=top + 1) for index in columns[1::2]}
    return Layout(size, pitch, places)


def _spread(canvas: Canvas, position: Position) -> Layout:
    piles = [position.rules.piles[index] for index in position.rules.spread]
    halves, rows = max(pile.x for pile in piles), max(pile.y for pile in piles)
    width, height = _size(canvas, (halves + 3) // 2)
    width -= 1 - width % 2
    height = max(min(height, canvas.height - rows), 1)
    half, step = (width + 1) // 2, 2 if 2 * rows + height <= canvas.height and height > 2 else 1
    piles = [pile for pile in piles if pile.x * half + width <= canvas.width]
    left = (canvas.width - max(pile.x for pile in piles) * half - width) // 2
    top = max((canvas.height - rows * step - height) // 2, 0)
    places = {
        pile.index: Place(left + pile.x * half, top + pile.y * step, height, 0) for pile in piles
    }
    return Layout((width, height), 2 * half, places)
