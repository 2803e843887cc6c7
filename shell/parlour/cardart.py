"""Draws playing cards on a canvas, in several sizes, for any terminal."""

from functools import lru_cache

from parlour import cards
from parlour.canvas import Canvas, Look, Mark

__all__ = ["SIZES", "back", "face", "fit", "slot"]

SIZES = ((5, 3), (7, 5), (9, 7), (11, 7), (13, 9))
"""The width and height of a card, smallest first."""

_BADGES = {"picked": "▲", "target": "▼", "hint": "★", "marked": "●"}
_INKS = {"S": "spade", "H": "heart", "D": "diamond", "C": "club"}
# The pips in each row, for ace to ten, on cards with three rows for them and with five.
_PIPS = {
    3: ("010", "101", "111", "202", "212", "222", "232", "323", "333", "343"),
    5: ("00100", "10001", "10101", "20002", "20102", "20202", "21202", "21212", "22122", "22222"),
}
_CROWNS = {"J": "▄█▄", "Q": "▚▄▞", "K": "▙█▟"}


def fit(width: int, height: int) -> tuple[int, int]:
    """The largest size within these bounds, or else the smallest size."""
    return max((size for size in SIZES if size[0] <= width and size[1] <= height), default=SIZES[0])


def face(
    canvas: Canvas,
    x: int,
    y: int,
    card: str,
    size: tuple[int, int] = SIZES[0],
    *,
    mark: Mark | None = None,
    cursor: bool = False,
    by_colour: bool = False,
    overlaps: bool = False,
) -> None:
    """A card, face up. `by_colour` says that red and black matter, so four inks would mislead.

    `overlaps` draws the top edge, for a card that lies on another in a column.
    """
    canvas.paste(x, y, _face(card, size, canvas.look, mark, by_colour))
    if overlaps and canvas.look.colour:
        name = len(cards.label(card))
        canvas.text(x + name, y, "▔" * (size[0] - name), "gilt")
    _adorn(canvas, x, y, size, mark, cursor, "bold spade")


def back(
    canvas: Canvas,
    x: int,
    y: int,
    size: tuple[int, int] = SIZES[0],
    *,
    label: str = "",
    mark: Mark | None = None,
    cursor: bool = False,
) -> None:
    """A card, face down, with a short label such as a count."""
    width, height = size
    canvas.fill(x, y, width, height, "weave on back", "░" if canvas.look.ascii else "╳")
    canvas.box(x, y, width, height, "card")
    if label:
        canvas.centre(
            x + 1, y + height // 2, width - 2, label.center(min(width - 2, 5)), "bold card"
        )
    _adorn(canvas, x, y, size, mark, cursor, "bold card")


def slot(
    canvas: Canvas,
    x: int,
    y: int,
    size: tuple[int, int] = SIZES[0],
    *,
    label: str = "",
    mark: Mark | None = None,
    cursor: bool = False,
) -> None:
    """The place for a card."""
    canvas.paste(x, y, _slot(size, label or "·"))
    _adorn(canvas, x, y, size, mark, cursor, "bold ink")


@lru_cache(32)
def _slot(size: tuple[int, int], label: str) -> Canvas:
    canvas = Canvas(*size)
    canvas.fill(0, 0, *size, "on shade")
    canvas.centre(0, canvas.height // 2, canvas.width, label, "faint")
    return canvas


def _adorn(
    canvas: Canvas,
    x: int,
    y: int,
    size: tuple[int, int],
    mark: Mark | None,
    cursor: bool,
    style: str,
) -> None:
    width, height = size
    if mark:
        canvas.text(x + width - 1, y, _BADGES[mark], style)
    if cursor:
        left, right = "[]" if canvas.look.ascii else "▐▌"
        canvas.fill(x - 1, y, 1, height, "bold accent", left)
        canvas.fill(x + width, y, 1, height, "bold accent", right)


@lru_cache(256)
def _face(
    card: str, size: tuple[int, int], look: Look, mark: Mark | None, by_colour: bool
) -> Canvas:
    canvas = Canvas(*size, look)
    for piece in _pieces(card, size, look, mark, by_colour):
        canvas.text(*piece)
    return canvas


def _pieces(
    card: str, size: tuple[int, int], look: Look, mark: Mark | None, by_colour: bool
) -> list[tuple[int, int, str, str]]:
    """The pieces of text that make a face, each with its offset and style."""
    width, height = size
    red = cards.is_red(card)
    name = cards.label(card)
    if not look.colour:
        name = name.replace("♥", "♡").replace("♦", "♢")
    rank, suit = name[:-1], name[-1]
    ink = _INKS[card[1] if look.four_colour and not by_colour else "H" if red else "S"]
    paper = f"{ink} on {mark or 'card'}"
    pieces = [(0, 0, "\n".join([" " * width] * height), paper)]
    if look.colour:
        pieces += [
            (0, 0, name, f"bold {ink}"),
            (width - len(rank), height - 1, rank, f"bold {ink}"),
        ]
    else:
        across, sides = "─" * (width - 2), [f"│{'':{width - 2}}│"] * (height - 2)
        pieces.append((0, 0, "\n".join([f"╭{across}╮", *sides, f"╰{across}╯"]), paper))
        if height < 5:
            return [*pieces, (width - 1 - len(name), 1, name, "bold")]
        pieces.append((1, 0, name, "bold"))
    middle, centre = width // 2, height // 2
    if height < 5 or (not look.colour and width < 9):
        pieces.append((middle, centre, suit, ink))
    elif rank in _CROWNS:
        pieces += _court(rank, suit, size, ink, look)
    else:
        rows = _PIPS[3 if height < 7 else 5][cards.rank(card) - 1]
        reach = max(width // 2 - 3, 2)
        for row, pips in enumerate(rows):
            columns = ((), (0,), (-reach, reach), (-2, 0, 2), (-2, -1, 1, 2))[int(pips)]
            pieces += [(middle + dx, centre - len(rows) // 2 + row, suit, ink) for dx in columns]
    return pieces


def _court(
    rank: str, suit: str, size: tuple[int, int], ink: str, look: Look
) -> list[tuple[int, int, str, str]]:
    width, height = size
    inset = 1 if width < 11 and look.colour else 2
    inner, middle, centre = width - 2 * inset - 2, width // 2, height // 2
    frame = [f"┌{'─' * inner}┐", *[f"│{'':{inner}}│"] * (height - 4), f"└{'─' * inner}┘"]
    pieces = [(inset, 1, "\n".join(frame), "gilt")]
    if height < 7:
        return [*pieces, (middle, centre, suit, ink)]
    crown = "" if look.ascii else _CROWNS[rank]
    return [
        *pieces,
        (middle - 1, centre - 1, crown, "gilt"),
        (middle, centre, rank, f"bold {ink}"),
        (middle, centre + 1, suit, ink),
    ]
