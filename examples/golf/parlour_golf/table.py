"""The columns, with the stock and the waste below them."""

from textual.binding import Binding

from parlour import cardart, cards
from parlour.board import Board
from parlour.canvas import Canvas
from parlour_golf.rules import COLUMNS, DEPTH, Course


class GolfTable(Board[Course]):
    BINDINGS = [Binding("d", "turn", "Turn a card", id="deal", tooltip="Turn a card")]
    MOTION = 0.15

    def draw(self, canvas: Canvas) -> None:
        course, marks = self.frame.state, self.marks()
        fan = 2 if canvas.height >= 30 else 1
        spread = (DEPTH - 1) * fan
        size = width, height = cardart.fit(
            canvas.width // COLUMNS - 2, (canvas.height - spread - 2) // 2
        )
        left = (canvas.width - COLUMNS * (width + 2)) // 2 + 1
        top = (canvas.height - 2 * height - spread - 1) // 2
        low = top + spread + height + 1

        def corner(column: int, depth: int) -> tuple[int, int]:
            return left + column * (width + 2), top + depth * fan

        for n, column in enumerate(course.columns):
            cardart.slot(canvas, *corner(n, 0), size)
            for depth, card in enumerate(column):
                (x, y), mark, here = corner(n, depth), marks.get(card), card == self.cursor
                cardart.face(canvas, x, y, card, size, mark=mark, cursor=here, overlaps=depth > 0)
            if column:
                canvas.spot(column[-1], *corner(n, len(column) - 1), *size)
        stock, waste = (corner(2, 0)[0], low), (corner(4, 0)[0], low)
        draw = cardart.back if course.stock else cardart.slot
        label = str(len(course.stock))
        draw(
            canvas, *stock, size, label=label, mark=marks.get("turn"), cursor=self.cursor == "turn"
        )
        canvas.spot("turn", *stock, *size)
        x, y = waste
        if self.progress < 1 and self.frame.before and self.frame.moves:
            cardart.face(canvas, x, y, self.frame.before.waste, size)
            columns = enumerate(self.frame.before.columns)
            starts = (corner(n, len(each) - 1) for n, each in columns if course.waste in each)
            x, y = (
                round(a + (b - a) * self.progress)
                for a, b in zip(next(starts, stock), waste, strict=True)
            )
        cardart.face(canvas, x, y, course.waste, size)

    def describe(self, move: str) -> str:
        return "turn a card" if move == "turn" else f"play {cards.label(move)}"

    def action_turn(self) -> None:
        self.play("turn")
