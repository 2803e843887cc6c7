"""After a win, the whole deck springs up and lays itself out in order, above the result."""

from itertools import product

from parlour import cardart, cards
from parlour.canvas import Canvas
from parlour.ui.widgets.canvas_widget import CanvasWidget
from parlour.ui.widgets.lettering import letter

FRAMES = 64
_FLIGHT = FRAMES - 52
_BANNER = 5


class Cascade(CanvasWidget):
    DEFAULT_CSS = "Cascade { height: 1fr; }"

    frame = 0

    def draw(self, canvas: Canvas) -> None:
        letter(canvas, 1, "YOU WIN", "accent", "felt")
        room = canvas.height - _BANNER
        across = (canvas.width - 1) // 13
        size = width, height = cardart.fit(max(across - 1, 3), max((room + 1) // 4 - 1, 1))
        down = max(min((room - height) // 3, height + 1), 1)
        left = (canvas.width - 12 * across - width) // 2
        top = _BANNER + max((room - 3 * down - height) // 2, 0)
        start_x, start_y = (canvas.width - width) / 2, canvas.height
        frame = self.frame if canvas.look.animation else FRAMES
        for number, (column, row) in enumerate(product(range(13), range(4))):
            part = min((frame - number) / _FLIGHT, 1)
            if part > 0:
                leap = canvas.height * part * (1 - part)
                x = start_x + (left + column * across - start_x) * part
                y = start_y + (top + row * down - start_y) * part - leap
                card = cards.RANKS[column] + "SHCD"[row]
                cardart.face(canvas, round(x), round(y), card, size)
