"""After a win, the whole deck springs from behind the dialog and lays itself out in order."""

from itertools import product

from parlour import cardart, cards
from parlour.canvas import Canvas
from parlour.ui.widgets.canvas_widget import CanvasWidget

FRAMES = 64
_FLIGHT = FRAMES - 52


class Cascade(CanvasWidget):
    DEFAULT_CSS = "Cascade { layer: below; dock: top; width: 100%; height: 100%; }"

    frame = 0

    def draw(self, canvas: Canvas) -> None:
        size = width, height = cardart.fit((canvas.width - 1) // 13 - 1, canvas.height // 4 - 2)
        across, down = (canvas.width - 1) // 13, min((canvas.height - height - 2) / 3, height * 2)
        middle_x, middle_y = (canvas.width - width) / 2, (canvas.height - height) / 2
        frame = self.frame if canvas.look.animation else FRAMES
        for number, (column, row) in enumerate(product(range(13), range(4))):
            if (part := min((frame - number) / _FLIGHT, 1)) > 0:
                leap = canvas.height * part * (1 - part)
                x = middle_x + (column - 6) * across * part
                y = middle_y + (row - 1.5) * down * part - leap
                card = cards.RANKS[column] + "SHCD"[row]
                cardart.face(canvas, int(x), round(y), card, size)
