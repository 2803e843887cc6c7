"""The board, as large as the terminal allows."""

from parlour.board import Board
from parlour.canvas import Canvas
from parlour_peg import HOLES, Pegs

_BADGES = {"picked": "▲", "target": "▼", "hint": "★"}


class PegTable(Board[Pegs]):
    def draw(self, canvas: Canvas) -> None:
        tall = 5 if canvas.height >= 35 else 3
        wide, reach, marks = 2 * tall + 1, tall - 1, self.marks()
        left, top = (canvas.width - 7 * wide) // 2 + 1, (canvas.height - 7 * tall + 1) // 2
        offsets = range(-reach, reach + 1)
        disc = [[a * a + b * b <= reach * tall for a in offsets] for b in offsets]
        for name, (column, row) in HOLES.items():
            x, y, mark = left + column * wide, top + row * tall, marks.get(name)
            peg = name in self.frame.state.pegs
            colour = (mark or ("card" if self.targets(name) else "red")) if peg else "shade"
            if peg or canvas.look.colour:
                canvas.pixels(x, y, [[colour * dot for dot in dots] for dots in disc])
            if mark or not peg:
                style = f"bold {'black' if peg else mark or 'faint'} on {colour}"
                canvas.text(x + reach, y + reach // 2, _BADGES.get(mark or "", "·"), style)
            if name == self.cursor:
                canvas.text(x - 1, y + reach // 2, "▸", "bold accent")
                canvas.text(x + wide - 2, y + reach // 2, "◂", "bold accent")
            canvas.spot(name, x - 1, y, wide, tall)

    def describe(self, move: str) -> str:
        (x, y), (to_x, to_y) = (HOLES[name] for name in move.split(">"))
        way = "left" if to_x < x else "right" if to_x > x else "up" if to_y < y else "down"
        return f"jump {way}"
