"""What cards are drawn with: inks, badges, and ranks and suits in square pixels."""

from parlour.canvas import Look
from parlour.cards import is_red

BADGES = {"picked": "▲", "target": "▼", "hint": "★", "marked": "●"}
_INKS = {"S": "spade", "H": "heart", "D": "diamond", "C": "club"}


def ink_for(card: str, look: Look, by_colour: bool) -> str:
    if look.four_colour and not by_colour:
        return _INKS[card[1]]
    return "heart" if is_red(card) else "spade"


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
    ..#.. ##.## ..#.. .###.
    .###. ##### .###. .###.
    ##### ##### ##### ##.##
    ##### .###. .###. ##.##
    ..#.. ..#.. ..#.. ..#..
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
