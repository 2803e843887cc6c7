"""Satori's table: the board, with the drawn tile and the tray beside it."""

from functools import lru_cache

from textual.binding import Binding

from parlour.board import Board
from parlour.canvas import Canvas, Look
from parlour_satori.rules import BLANK, COLOURS, INDEX, SHAPES, SIDE, SQUARES, Position
from parlour_satori.tileart import art, shape

_LABELS, _GAP, _PANEL = 3, 4, 28
_MAX_ROWS, _TRAY = 6, 13


class SatoriTable(Board[Position]):
    BINDINGS = [Binding("enter", "choose", "Place", id="choose", tooltip="Place the tile")]

    def draw(self, canvas: Canvas) -> None:
        across = (canvas.width - _LABELS - _GAP - _PANEL) // (2 * SIDE)
        rows = min(canvas.height // SIDE, across, _MAX_ROWS)
        left = (canvas.width - 2 * rows * SIDE - _GAP - _PANEL + _LABELS) // 2
        top = (canvas.height - rows * SIDE + 1) // 2
        if self.cursor is None and self.frame.live:
            self.cursor = "E5"
        self._draw_board(canvas, left, top, rows)
        self._draw_panel(canvas, left + 2 * rows * SIDE + _GAP, top, rows)

    def describe(self, move: str) -> str:
        return f"the tile on {move}"

    def right_click(self, spot: str | None) -> None:
        self.ask_end()

    def _draw_board(self, canvas: Canvas, left: int, top: int, rows: int) -> None:
        garden, width = self.frame.state, 2 * rows
        canvas.paste(left, top, _board(garden, rows, canvas.look))
        for square, name in enumerate(SQUARES):
            y, x = divmod(square, SIDE)
            canvas.spot(name, left + x * width, top + y * rows, width, rows)
        here = self.cursor or "  "
        for n in range(SIDE):
            letter, number = SQUARES[n][0], str(n + 1)
            styles = [
                "bold accent" if on else "faint" for on in (here[0] == letter, here[1:] == number)
            ]
            # With no row to spare, the letters go at the foot of the last row's empty squares.
            if top or not garden.board[n - SIDE]:
                canvas.centre(left + n * width, (top or rows * SIDE) - 1, width, letter, styles[0])
            canvas.text(left - _LABELS, top + n * rows + (rows - 1) // 2, f"{number:>2}", styles[1])
        if self.frame.hint in INDEX:
            y, x = divmod(INDEX[self.frame.hint], SIDE)
            canvas.fill(left + x * width, top + y * rows, width, rows, "on hint")
            canvas.centre(left + x * width, top + y * rows + (rows - 1) // 2, width, "★", "black")
        if self.cursor:
            y, x = divmod(INDEX[self.cursor], SIDE)
            self._draw_cursor(canvas, left + x * width, top + y * rows, rows)

    def _draw_cursor(self, canvas: Canvas, x: int, y: int, rows: int) -> None:
        garden, square, width = self.frame.state, INDEX[self.cursor or ""], 2 * rows
        if square in garden.open_squares:
            canvas.paste(x, y, art(garden.stack[0], rows, "ghost", canvas.look))
            # The points go beside the square, on a side where they hide no tile if there is one.
            label = "★" * (self.cursor == self.frame.hint) + f"+{garden.gain(square)}"
            free = [
                step
                for step in (1, -1)
                if 0 <= square % SIDE + step < SIDE and not garden.board[square + step]
            ]
            at = x - len(label) if free == [-1] else x + width
            canvas.text(at, y, label, "bold black on picked")
        elif tile := garden.board[square]:
            canvas.paste(x, y, art(tile, rows, "ghost", canvas.look))
        else:
            canvas.fill(x, y, width, rows, "on ghost")
            canvas.centre(x, y + (rows - 1) // 2, width, "×", "bold white")

    def _draw_panel(self, canvas: Canvas, x: int, top: int, rows: int) -> None:
        garden, big = self.frame.state, 4 if rows < 3 else 6
        y = top + (rows * SIDE - big - _TRAY - 3) // 2
        canvas.text(x, y, "Drawn" if garden.stack else "", "faint")
        canvas.fill(x, y + 1, 2 * big, big, "on shade")
        if garden.stack:
            tile = garden.stack[0]
            canvas.paste(x, y + 1, art(tile, big, "tile", canvas.look))
            canvas.text(x + 6, y, COLOURS.get(tile[0], "blank"), "bold ink")
        figures = x + 2 * big + 2
        for row, (label, value) in enumerate(
            (("Score", garden.points), ("Largest group", garden.largest_group))
        ):
            at = y + 1 + row * (big // 2)
            canvas.text(figures, at, label, "faint")
            canvas.text(figures, at + 1, str(value), "bold ink" if row else "bold accent")
        y += big + 2
        to_come = garden.stack[1:]
        canvas.text(canvas.text(x, y, "To come ", "faint"), y, str(len(to_come)), "bold ink")
        canvas.paste(x, y + 1, _tray(to_come, canvas.look))


@lru_cache(4)
def _board(garden: Position, rows: int, look: Look) -> Canvas:
    width = 2 * rows
    canvas = Canvas(width * SIDE, rows * SIDE, look)
    lit = set(garden.open_squares) if garden.expert and any(garden.board) else set()
    for square, tile in enumerate(garden.board):
        row, column = divmod(square, SIDE)
        x, y, odd = column * width, row * rows, (row + column) % 2
        if tile:
            canvas.paste(x, y, art(tile, rows, "tile2" if odd else "tile", look))
            continue
        canvas.fill(
            x, y, width, rows, "on lit" if square in lit else "on felt" if odd else "on felt2"
        )
        dot, style = ("○", "ink") if square in lit else ("·", "faint")
        canvas.text(x + (width - 1) // 2, y + (rows - 1) // 2, dot, style)
    return canvas


@lru_cache(4)
def _tray(to_come: tuple[str, ...], look: Look) -> Canvas:
    """Every tile of the set has its own place here, so the tray cannot tell their order."""
    canvas = Canvas(_PANEL, _TRAY, look)
    canvas.fill(0, 0, canvas.width, canvas.height, "on tile")
    for row, (letter, colour) in enumerate(COLOURS.items()):
        y = 1 + row * 2
        canvas.text(2, y, letter, f"bold {colour}")
        for column, path in enumerate(SHAPES):
            if letter + path in to_come:
                canvas.text(5 + 2 * column, y, shape(letter + path, look), colour)
            else:
                canvas.text(5 + 2 * column, y, "·", "ghost")
    canvas.text(2, _TRAY - 2, f"Blanks  {to_come.count(BLANK)}", "white")
    return canvas
