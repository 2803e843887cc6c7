"""The lobby's picture."""

from parlour import cardart
from parlour.canvas import Canvas, Mark

_MARKS: dict[str, Mark] = {"7D": "target", "9D": "picked"}


def picture(canvas: Canvas) -> None:
    size = width, height = cardart.fit((canvas.width - 3) // 4, canvas.height - 2)
    x, y = (canvas.width - 4 * width - 3) // 2, (canvas.height - height - 1) // 2
    for place, card in enumerate(("QS", "7D", "AH", "9D")):
        cardart.face(canvas, x + place * (width + 1), y, card, size, mark=_MARKS.get(card))
    canvas.text(x + width + 1 + width // 2, y + height, f"╰{'─' * (2 * width + 1)}╯", "accent")
