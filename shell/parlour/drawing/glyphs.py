"""What cards are drawn with: inks, badges, and ranks and suits in square pixels."""

from parlour.canvas import Canvas, Look
from parlour.cards import is_red

BADGES = {"picked": "▲", "target": "▼", "hint": "★", "marked": "●"}
_INKS = {"S": "spade", "H": "heart", "D": "diamond", "C": "club"}


def ink_for(card: str, look: Look, by_colour: bool) -> str:
    if look.four_colour and not by_colour:
        return _INKS[card[1]]
    return "heart" if is_red(card) else "spade"


def stamp(canvas: Canvas, x: int, top: int, glyph: list[str], ink: str) -> None:
    """`top` counts pixels, which are two to a row. The card's paper shows through."""
    rows = [[ink if dot == "#" else "" for dot in row] for row in glyph]
    if top % 2:
        rows.insert(0, [])
    canvas.pixels(x, top // 2, rows)


def _font(names: str, picture: str) -> dict[str, list[str]]:
    """`picture` has the glyphs side by side, a space apart."""
    rows = [line.split() for line in picture.strip().splitlines()]
    return {name: [row[place] for row in rows] for place, name in enumerate(names)}


SMALL_RANKS = _font(
    "A23456789TJQK",
    """
    .#. ### ### #.# ### ### ### ### ### #.### ..# ####. #..#
    #.# ..# ..# #.# #.. #.. ..# #.# #.# #.#.# ..# #..#. #.#.
    ### ### .## ### ### ### ..# ### ### #.#.# ..# #..#. ##..
    #.# #.. ..# ..# ..# #.# ..# #.# ..# #.#.# #.# #.##. #.#.
    #.# ### ### ..# ### ### ..# ### ### #.### ### ##### #..#
    """,
)
LARGE_RANKS = _font(
    "A23456789TJQK",
    """
    .###. .###. ####. #..#. ##### .###. ##### .###. .###. #..##. ..### .###. #...#
    #...# #...# ....# #..#. #.... #.... ....# #...# #...# #.#..# ...#. #...# #..#.
    #...# ....# ....# #..#. ####. #.... ...#. #...# #...# #.#..# ...#. #...# #.#..
    ##### ..##. .###. ##### ....# ####. ..#.. .###. .#### #.#..# ...#. #...# ##...
    #...# .#... ....# ...#. ....# #...# ..#.. #...# ....# #.#..# ...#. #.#.# #.#..
    #...# #.... ....# ...#. #...# #...# ..#.. #...# ....# #.#..# #..#. #..#. #..#.
    #...# ##### ####. ...#. .###. .###. ..#.. .###. .###. #..##. .##.. .##.# #...#
    """,
)
SMALL_SUITS = _font(
    "SHDC",
    """
    ..#.. ##.## ..#.. ..###..
    .###. ##### .###. ..###..
    ##### ##### ##### ##.#.##
    ##### .###. .###. #######
    ..#.. ..#.. ..#.. ##.#.##
    """,
)
LARGE_SUITS = _font(
    "SHDC",
    """
    ...#... .##.##. ...#... ..###..
    ..###.. ####### ..###.. ..###..
    .#####. ####### .#####. ##.#.##
    ####### ####### ####### #######
    ####### .#####. .#####. ##.#.##
    ...#... ..###.. ..###.. ...#...
    ..###.. ...#... ...#... ..###..
    """,
)
