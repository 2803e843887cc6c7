"""Large letters, three rows tall, for the few words that deserve them."""

from parlour.canvas import Canvas

_GLYPHS = {
    "A": ".##. #..# #### #..# #..#",
    "I": "### .#. .#. .#. ###",
    "L": "#... #... #... #... ####",
    "N": "#...# ##..# #.#.# #..## #...#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "###. #..# ###. #... #...",
    "R": "###. #..# ###. #.#. #..#",
    "U": "#..# #..# #..# #..# .##.",
    "W": "#...# #...# #.#.# #.#.# .#.#.",
    "Y": "#...# .#.#. ..#.. ..#.. ..#..",
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "-": "... ... ### ... ...",
    " ": ". . . . .",
}


def letter(canvas: Canvas, y: int, text: str, ink: str, paper: str, scale: int = 1) -> None:
    """Writes `text` in the middle of the rows from y. Where pixels cannot be had, it is small."""
    rows = [".".join(_GLYPHS[char].split()[row] for char in text) for row in range(5)]
    rows = ["".join(dot * scale for dot in row) for row in rows for _ in range(scale)]
    width, height = len(rows[0]), (len(rows) + 1) // 2
    x = (canvas.width - width) // 2
    canvas.fill(x - 1, y, width + 2, height, f"on {paper}")
    if canvas.look.ascii or x < 0:
        canvas.centre(0, y + height // 2, canvas.width, " ".join(text), f"bold {ink}")
    else:
        canvas.pixels(x, y, [[ink if dot == "#" else "" for dot in row] for row in rows])
