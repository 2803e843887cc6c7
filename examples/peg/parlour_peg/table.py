"""The board, as large as the terminal allows."""

from parlour.board import Board
from parlour.canvas import Canvas
from parlour_peg import HOLES, Pegs

_BADGES = {"picked": "▲", "target": "▼", "hint": "★"}


class PegTable(Board[Pegs]):
    def draw(self, canvas: Canvas) -> None:
        tall = max(min(canvas.height // 7, canvas.width // 14, 6), 3)
        wide, marks = 2 * tall, self.marks()
        left, top = (canvas.width - 7 * wide) // 2, (canvas.height - 7 * tall + 1) // 2
        # A disc of pixels, with a margin of one all round.
        offsets = [n - (wide - 1) / 2 for n in range(wide)]
        disc = [[a * a + b * b <= (tall - 1) ** 2 for a in offsets] for b in offsets]
        for name, (column, row) in HOLES.items():
            x, y, mark = left + column * wide, top + row * tall, marks.get(name)
            canvas.fill(x, y, wide, tall, "on ghost" if name == self.cursor else "on tile")
            canvas.spot(name, x, y, wide, tall)
            if name in self.frame.state.pegs:
                colour = mark or ("card" if self.targets(name) else "gilt")
                canvas.pixels(x, y, [[colour * dot for dot in dots] for dots in disc])
                style = f"black on {colour}"
            else:
                style = f"bold {mark or 'white'}"
            if mark or name not in self.frame.state.pegs:
                canvas.text(x + tall - 1, y + tall // 2, _BADGES.get(mark or "", "·") * 2, style)
