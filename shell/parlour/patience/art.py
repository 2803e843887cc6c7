"""What `cardart` lacks for a patience: cards that others cover, folds and outlined places."""

from functools import lru_cache

from parlour import cardart, cards
from parlour.canvas import Canvas, Look, Mark
from parlour.drawing.glyphs import BADGES, SMALL_RANKS, ink_for, stamp
from parlour.patience.layout import Size

_PAPERS = ("card", "#e2ddcc", "#cbc5b1")
"""For each `shade`. Cards that cannot be picked up are darker, a spread's rows by turns."""
_EDGE = "#a59d86"


def covered(
    canvas: Canvas,
    x: int,
    y: int,
    card: str,
    size: Size,
    *,
    mark: Mark | None = None,
    by_colour: bool = False,
    shade: int = 0,
    edge: bool = True,
    large: bool = False,
) -> None:
    """The top rows of a card, with its index alone. `edge` parts it from the card beneath.

    `large` adds the rank in pixels, which takes three rows.
    """
    paper = mark or _PAPERS[shade]
    ink = ink_for(card, canvas.look, by_colour)
    canvas.paste(x, y, _covered(card, size, canvas.look, f"{ink} on {paper}", edge))
    if large and not canvas.look.ascii:
        glyph = SMALL_RANKS[card[0]]
        stamp(canvas, x + size[0] - 2 - len(glyph[0]), 2 * y + 1, glyph, ink)
    border = 0 if canvas.look.colour else 1
    if mark and size[0] > border + len(cards.label(card)):
        canvas.text(x + size[0] - 1, y, BADGES[mark], "bold spade")
    elif mark:
        canvas.text(x + size[0], y, BADGES[mark], "bold accent")


@lru_cache(512)
def _covered(card: str, size: Size, look: Look, style: str, edge: bool) -> Canvas:
    width, rows = size
    canvas, name = Canvas(width, rows, look), cards.label(card)
    canvas.fill(0, 0, width, rows, style)
    ink = f"bold {style.partition(' ')[0]}"
    if look.colour:
        if edge:
            canvas.fill(0, 0, width, 1, _EDGE, "▔")
        canvas.text(0, 0, name, ink)
    else:
        canvas.box(0, 0, width, rows if rows > 2 else rows + 1)
        canvas.text(min(1, width - len(name)), 0, name.replace("♥", "♡").replace("♦", "♢"), ink)
    return canvas


def backs(canvas: Canvas, x: int, y: int, width: int, count: int) -> None:
    """One row, for one face-down card or for several."""
    weave = "─" if canvas.look.colour else "░"
    canvas.text(x, y, f"╭{weave * (width - 2)}╮", "card on back")
    if count > 1:
        canvas.centre(x, y, width, str(count), "bold card")


def fold(canvas: Canvas, x: int, y: int, width: int, count: int) -> None:
    """One row, for face-up cards that are scrolled out of view."""
    canvas.fill(x, y, width, 1, "on button")
    canvas.centre(x, y, width, f"+{count}", "bold text")


def place(canvas: Canvas, x: int, y: int, size: Size, label: str, mark: Mark | None) -> None:
    """An empty pile. It has an outline, as some terminals have no shade to hollow it with.

    Its label has a word to a row, or just the last word where they do not fit.
    """
    width, height = size
    if mark:
        canvas.fill(x, y, width, height, f"on {mark}")
    ink = "spade" if mark else "faint"
    canvas.box(x, y, width, height, ink)
    words = label.split()
    if len(words) > height - 2 or any(len(word) > width - 2 for word in words):
        words = words[-1:]
    for row, word in enumerate(words, y + (height - len(words)) // 2):
        canvas.centre(x, row, width, word, ink)
    if mark:
        canvas.text(x + width - 1, y, BADGES[mark], "bold spade")


def face(
    canvas: Canvas,
    x: int,
    y: int,
    card: str,
    size: Size,
    *,
    mark: Mark | None = None,
    by_colour: bool = False,
    edge: bool = False,
) -> None:
    if size[1] < (3 if canvas.look.colour else 5):
        covered(canvas, x, y, card, size, mark=mark, by_colour=by_colour, edge=edge)
        return
    cardart.face(canvas, x, y, card, size, by_colour=by_colour, mark=mark)
    if edge and canvas.look.colour:
        name = len(cards.label(card))
        canvas.fill(x + name, y, size[0] - name - (1 if mark else 0), 1, _EDGE, "▔")


def cursor(canvas: Canvas, x: int, y: int, width: int, rows: int) -> None:
    """Beside the top of a card. Each row of it adds some 200 bytes to a cursor move."""
    rows = min(rows, 3)
    left, right = "[]" if canvas.look.ascii else "▐▌"
    canvas.fill(x - 1, y, 1, rows, "bold accent", left)
    canvas.fill(x + width, y, 1, rows, "bold accent", right)
