"""Draws Accordion: the line in rows, with the stock and the buttons below."""

from functools import lru_cache

from parlour import cardart, cards
from parlour.board import Board
from parlour.canvas import Canvas, Look, Mark
from parlour_accordion.labels import arrows, rule
from parlour_accordion.layout import WIDE, Layout, lay_out
from parlour_accordion.rules import Line

FEW = 4
_DECK = 52
_AMOUNTS = {"one": "1", "few": str(FEW), "row": "Row", "all": "All"}


class AccordionScene(Board[Line]):
    marking: str | None = None
    """`"rank"` or `"card"`, while a Mark button waits for its card."""
    plan: Layout = lay_out(80, 20, 52)
    """As last drawn."""
    _has_stock = False
    """False for a short line that came all face up, as a puzzle does, until a card is undealt."""
    _still: tuple[object, Canvas] | None = None
    """The line with no cursor on it, and all that its look depends on."""

    def draw(self, canvas: Canvas) -> None:
        line = self.frame.state
        total = sum(map(len, line.piles)) + len(line.stock)
        layout = self.plan = lay_out(canvas.width, canvas.height, total)
        if line.stock:
            shown = line.stock if self.frame.reveal else ("",) * len(line.stock)
            canvas.paste(0, 0, _undealt(layout, len(line.piles), shown, canvas.width, canvas.look))
        if line.stock or total == _DECK or self.frame.hint == "undeal":
            self._has_stock = True
        if self._has_stock:
            self._draw_stock(canvas, layout)
        else:
            self._draw_without_stock(canvas, layout)
        for place, card in enumerate(line.tops):
            canvas.spot(card, *layout.corners[place], *layout.size)
        if line.stock:
            canvas.spot("deal", layout.left, layout.stock_top, *layout.stock_size)
        if self.progress < 1 and self.frame.before:
            self._draw_moving(canvas, layout, self.frame.before)
        elif self.drag != (0, 0):
            self._draw_line(canvas, self.cursor)
        else:
            self._draw_still(canvas, layout)

    def _own_mark(self, card: str) -> Mark | None:
        return "marked" if {card, card[0]} & self.frame.marked else None

    def _draw_still(self, canvas: Canvas, layout: Layout) -> None:
        """Draws the line once, so that a move of the cursor draws only the pile under it."""
        frame = self.frame
        key = (frame.state, frame.marked, frame.reveal, self.marks(), layout, canvas.look)
        if self._still is None or self._still[0] != key or self._still[1].width != canvas.width:
            still = Canvas(canvas.width, layout.stock_top, canvas.look)
            still.paste(0, 0, canvas)
            self._draw_line(still, None)
            self._still = (key, still)
        canvas.paste(0, 0, self._still[1])
        if self.cursor in frame.state.tops:
            self._draw_pile(canvas, frame.state.tops.index(self.cursor), self.marks(), self.cursor)

    def _draw_line(self, canvas: Canvas, cursor: str | None) -> None:
        tops, marks = self.frame.state.tops, self.marks()
        for place in sorted(range(len(tops)), key=lambda place: tops[place] == self.picked):
            self._draw_pile(canvas, place, marks, cursor)

    def _draw_pile(
        self, canvas: Canvas, place: int, marks: dict[str, Mark], cursor: str | None
    ) -> None:
        line, size, (x, y) = self.frame.state, self.plan.size, self.plan.corners[place]
        card, foot = line.tops[place], ""
        if offsets := tuple(target - place for source, target in line.merges if source == place):
            under, foot = arrows(offsets, line.rules, size[0])
            canvas.centre(x, y + size[1], size[0], under, "bold accent")
        if card == self.picked and self.drag != (0, 0):
            cardart.slot(canvas, x, y, size)
            x, y = x + self.drag[0], y + self.drag[1]
        self._draw_card(canvas, x, y, card, marks.get(card), card == cursor)
        _annotate(canvas, x, y, size, len(line.piles[place]), foot)

    def _draw_card(
        self, canvas: Canvas, x: int, y: int, card: str, mark: Mark | None, cursor: bool
    ) -> None:
        cardart.face(
            canvas,
            x,
            y,
            card,
            self.plan.size,
            mark=mark or self._own_mark(card),
            cursor=cursor,
            by_colour=self.frame.state.rules.colour,
        )

    def _draw_moving(self, canvas: Canvas, layout: Layout, before: Line) -> None:
        line, part = self.frame.state, self.progress
        was, now = _places(before), _places(line)

        def height(card: str) -> int:
            """A card that is being covered, or uncovered, lies under the one that moves."""
            return (card in before.tops) + (card in line.tops)

        for card in sorted(dict.fromkeys(before.tops + line.tops), key=height):
            if was.get(card) == now.get(card):
                corners = [layout.corners[now[card]]]
            elif card in was and card in now:
                corners = layout.at(was[card] + (now[card] - was[card]) * part)
            else:
                stock = (layout.left, layout.stock_top)
                (x, y), (to_x, to_y) = (
                    layout.corners[each[card]] if card in each else stock for each in (was, now)
                )
                corners = [(round(x + (to_x - x) * part), round(y + (to_y - y) * part))]
            for x, y in corners:
                self._draw_card(canvas, x, y, card, None, card == self.cursor)

    def _draw_stock(self, canvas: Canvas, layout: Layout) -> None:
        line, x, y, size = self.frame.state, layout.left, layout.stock_top, layout.stock_size
        if line.stock:
            mark, cursor = self.marks().get("deal"), self.cursor == "deal"
            cardart.back(canvas, x, y, size, label=str(len(line.stock)), mark=mark, cursor=cursor)
        else:
            cardart.slot(canvas, x, y, size, label="0")
        if canvas.width >= WIDE:
            x, y = x + size[0] + 3, y + size[1] // 2 - 1
            if self.frame.live:
                after = self._draw_amounts(canvas, "deal", x, y, 5)
                self._draw_amounts(canvas, "undeal", after + 2, y, 7)
                x = self._draw_marks(canvas, x, y + 2) + 2
            canvas.text(x, y + 2, rule(line.rules, canvas.width - x), "faint")
            return
        x += size[0] + 2
        if self.frame.live:
            self._draw_narrow_buttons(canvas, x, y)
        # Buttons fill the foot of a narrow table, so the rule goes above the line if it can.
        if layout.top:
            canvas.centre(0, 0, canvas.width, rule(line.rules, canvas.width - 2), "faint")
        elif not self.frame.live:
            canvas.text(x, y + 1, rule(line.rules, canvas.width - x), "faint")

    def _draw_without_stock(self, canvas: Canvas, layout: Layout) -> None:
        x, y = layout.left, layout.stock_top
        if self.frame.live:
            self._draw_marks(canvas, x, y, rows=1 if canvas.width >= WIDE else 2)
        canvas.text(x, y + 2, rule(self.frame.state.rules, canvas.width - x), "faint")

    def _draw_narrow_buttons(self, canvas: Canvas, x: int, y: int) -> None:
        """They are two rows high, for a finger, where there is room."""
        room = canvas.height - y
        if room < 4:
            self._draw_amounts(canvas, "deal", x, y, 7)
            self._draw_amounts(canvas, "undeal", x, y + 1, 7)
            self._draw_marks(canvas, x, y + 2)
            return
        below = y + (3 if room > 4 else 2)
        for verb, what, top in (("deal", "rank", y), ("undeal", "card", below)):
            after = self._draw_amounts(canvas, verb, x, top, 7, rows=2)
            self._draw_mark(canvas, what, after + 1, top, ("Mark", what))

    def _draw_amounts(
        self, canvas: Canvas, verb: str, x: int, y: int, indent: int, rows: int = 1
    ) -> int:
        legal = verb in self.frame.state.legal()
        canvas.text(x, y, verb.title(), "bold ink" if legal else "faint")
        if verb == self.frame.hint == "undeal":
            canvas.text(x, y, "Undeal★", "bold black on hint")
        x += indent
        for amount, label in _AMOUNTS.items():
            x = _button(canvas, f"{verb} {amount}", x, y, (label, "")[:rows], enabled=legal) + 1
        return x

    def _draw_marks(self, canvas: Canvas, x: int, y: int, rows: int = 1) -> int:
        for what in ("rank", "card"):
            x = self._draw_mark(canvas, what, x, y, (f"Mark {what}", "")[:rows]) + 1
        return x - 1

    def _draw_mark(self, canvas: Canvas, what: str, x: int, y: int, lines: tuple[str, ...]) -> int:
        end = _button(canvas, f"mark {what}", x, y, lines)
        if self.marking == what:
            for row, line in enumerate(lines, y):
                canvas.text(x, row, f" {line}".ljust(end - x), "bold black on picked")
        return end


def _button(
    canvas: Canvas, name: str, x: int, y: int, lines: tuple[str, ...], *, enabled: bool = True
) -> int:
    """A button with a row for each line, as wide as the first. Returns the x just past it."""
    end = canvas.button(name, x, y, lines[0], enabled=enabled)
    canvas.spot(name, x, y, end - x, len(lines), cursor=False)
    for row, line in enumerate(lines[1:], y + 1):
        if enabled and canvas.look.colour:
            canvas.fill(x, row, end - x, 1, "on button")
        canvas.text(x + 1, row, line, "text")
    return end


def _places(line: Line) -> dict[str, int]:
    return {card: place for place, pile in enumerate(line.piles) for card in pile}


def _annotate(canvas: Canvas, x: int, y: int, size: tuple[int, int], depth: int, foot: str) -> None:
    """Writes a pile's depth, and its moves to the right, on its top card."""
    (width, height), colour = size, canvas.look.colour
    count, bottom = f"×{depth}" if depth > 1 else "", y + height - 1
    if height >= 7:  # A large suit fills the corner, so the moves go beside the index.
        moves = foot.replace(",", "")
        canvas.text(x + width - 1 - len(moves), y, moves, "bold gilt")
        foot = ""
    if colour and width < 7 and (count or foot):
        canvas.fill(x, bottom, width, 1, "")  # They take the place of the second rank.
    border = 0 if colour else 1
    if len(count) + len(foot) < width - border or not foot:
        canvas.text(x + border, bottom, count, "gilt")
    elif count and height > 2:
        canvas.text(x, bottom - 1 if colour else y, count, "gilt")
    canvas.text(x + width - len(foot), bottom, foot, "bold gilt")


@lru_cache(1)
def _undealt(layout: Layout, first: int, shown: tuple[str, ...], width: int, look: Look) -> Canvas:
    """The places that the stock's cards will take, each with its name if that is given."""
    canvas = Canvas(width, layout.stock_top, look)
    for place, card in enumerate(shown, first):
        x, y = layout.corners[place]
        cardart.slot(canvas, x, y, layout.size)
        if card:
            style = "bold bad" if cards.is_red(card) else "bold ink"
            canvas.centre(x, y + layout.size[1] // 2, layout.size[0], cards.label(card), style)
    return canvas
