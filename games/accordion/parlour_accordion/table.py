"""Accordion's table: the line in rows, with the stock below."""

from functools import cache, lru_cache
from itertools import groupby
from operator import itemgetter

from textual.binding import Binding

from parlour import cardart, cards
from parlour.board import Board
from parlour.canvas import Canvas, Look
from parlour_accordion.layout import Layout, lay_out
from parlour_accordion.rules import PLACES, Line

FEW = 4
_AMOUNTS = {"one": "1", "few": str(FEW), "row": "Row", "all": "All"}


class AccordionTable(Board[Line]):
    BINDINGS = [
        Binding("d", "deal('one')", "Deal", id="deal", tooltip="Deal a card"),
        Binding("f", "deal('few')", "Four", id="deal_few", tooltip="Deal four"),
        Binding("l", "deal('row')", "Row", id="deal_row", tooltip="Deal to the end of the row"),
        Binding("a", "deal('all')", "All", id="deal_all", tooltip="Deal every card"),
        Binding("D", "undeal('one')", "Undeal", id="undeal", tooltip="Undeal a card"),
        Binding("F", "undeal('few')", "Undeal four", id="undeal_few", show=False),
        Binding("L", "undeal('row')", "Undeal a row", id="undeal_row", show=False),
        Binding("A", "undeal('all')", "Undeal all", id="undeal_all", show=False),
        Binding("m", "mark", "Mark rank", id="mark", tooltip="Mark every card of this rank"),
    ]
    MOTION = 0.22
    WRAP = True

    marked: str | None = None
    """The rank that the player is """

    def draw(self, canvas: Canvas) -> None:
        line, layout = self.frame.state, self._layout()
        if undealt := range(len(line.piles), line.score()):
            canvas.paste(0, 0, _slots(layout, undealt, canvas.width, canvas.look))
        self._draw_stock(canvas, layout)
        for place, card in enumerate(line.tops):
            canvas.spot(card, *layout.corners[place], *layout.size)
        if line.stock:
            canvas.spot("deal", layout.left, layout.stock_top, *layout.size)
        if self.progress < 1 and self.frame.before:
            self._draw_moving(canvas, layout, self.frame.before)
        else:
            self._draw_line(canvas, layout)

    def describe(self, move: str) -> str:
        if ">" not in move:
            return f"{move} a card"
        return " onto ".join(map(cards.label, move.split(">")))

    def choose(self, spot: str) -> None:
        verb, _, amount = spot.partition(" ")
        if spot == "mark":
            self.action_mark()
        elif verb in ("deal", "undeal"):
            (self.action_deal if verb == "deal" else self.action_undeal)(amount or "one")
        elif self.picked or self.targets(spot):
            super().choose(spot)
        else:
            self.say(f"{cards.label(spot)} has nowhere to go. {self._rule()}.")

    def right_click(self, spot: str | None) -> None:
        if spot == "deal":
            self.action_undeal("one")
        else:
            super().right_click(spot)

    def play(self, *moves: str) -> bool:
        if ">" in moves[0] and moves[0] in self.frame.state.legal():
            self.cursor = moves[0].partition(">")[0]
        return super().play(*moves)

    def action_deal(self, amount: str) -> None:
        columns = self._layout().columns
        self._repeat("deal", amount, columns - len(self.frame.state.piles) % columns)

    def action_undeal(self, amount: str) -> None:
        self._repeat(
            "undeal", amount, (len(self.frame.state.piles) - 1) % self._layout().columns + 1
        )

    def action_mark(self) -> None:
        card = self.picked or self.cursor or ""
        rank = card[0] if card in self.frame.state.tops else None
        self.marked = None if rank == self.marked else rank
        if self.marked:
            self.say(f"Every {cards.label(card)[:-1]} is marked with ●. Mark it again to stop.")
        else:
            self.say("No rank is marked. Pick a card, or put the cursor on it, and mark it.")
        self.redraw()

    def _repeat(self, move: str, amount: str, row: int) -> None:
        """As many as the rules allow. If that is none, trying one tells the player why."""
        line, times = self.frame.state, 0
        while (
            times < {"one": 1, "few": FEW, "row": row, "all": 52}[amount] and move in line.legal()
        ):
            line, times = line.play(move), times + 1
        self.play(*[move] * max(times, 1))

    def _layout(self) -> Layout:
        line = self.frame.state
        total = sum(map(len, line.piles)) + len(line.stock)
        return lay_out(max(self.size.width, 80), max(self.size.height, 20), total)

    def _draw_line(self, canvas: Canvas, layout: Layout) -> None:
        line, marks, (width, height) = self.frame.state, self.marks(), layout.size
        for place, merges in groupby(line.merges, itemgetter(0)):
            (x, y), offsets = layout.corners[place], tuple(target - place for _, target in merges)
            canvas.centre(x, y + height, width, _arrows(offsets, width), "bold accent")
        for place, pile in sorted(enumerate(line.piles), key=lambda p: p[1][-1] == self.picked):
            card, (x, y) = pile[-1], layout.corners[place]
            if card == self.picked and self.drag != (0, 0):
                cardart.slot(canvas, x, y, layout.size)
                x, y = x + self.drag[0], y + self.drag[1]
            cardart.face(
                canvas,
                x,
                y,
                card,
                layout.size,
                mark=marks.get(card) or ("marked" if card[0] == self.marked else None),
                cursor=card == self.cursor,
                by_colour=line.rules.colour,
            )
            if len(pile) > 1:
                # On the smallest cards, the count takes the place of the second rank.
                count = f"×{len(pile)}".ljust(width * (canvas.look.colour and width < 7))
                canvas.text(x + (not canvas.look.colour), y + height - 1, count, "gilt")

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
                cardart.face(
                    canvas,
                    x,
                    y,
                    card,
                    layout.size,
                    mark="marked" if card[0] == self.marked else None,
                    cursor=card == self.cursor,
                    by_colour=line.rules.colour,
                )

    def _draw_stock(self, canvas: Canvas, layout: Layout) -> None:
        line, (width, height) = self.frame.state, layout.size
        if line.stock:
            cardart.back(
                canvas,
                layout.left,
                layout.stock_top,
                layout.size,
                label=str(len(line.stock)),
                mark=self.marks().get("deal"),
                cursor=self.cursor == "deal",
            )
        else:
            cardart.slot(canvas, layout.left, layout.stock_top, layout.size, label="0")
        left, y = layout.left + width + 3, layout.stock_top + height // 2 - 1
        if self.frame.live:
            x, legal = left, line.legal()
            for verb in ("deal", "undeal"):
                x = canvas.text(x, y, f"{verb.title()} ", "bold ink" if verb in legal else "faint")
                for amount, label in _AMOUNTS.items():
                    x = canvas.button(f"{verb} {amount}", x, y, label, enabled=verb in legal) + 1
                x += 2
            canvas.button("mark", x - 1, y, "Mark")
        canvas.text(left, y + 2, self._rule(), "faint")

    def _rule(self) -> str:
        rules = self.frame.state.rules
        sides = [
            f"{'/'.join(PLACES[abs(each)] for each in offsets)} {side}"
            for side, sign in (("left", -1), ("right", 1))
            if (offsets := [each for each in rules.offsets if each * sign > 0])
        ]
        text = " or ".join(sides) if len(sides) > 1 else sides[0].replace("/", " or ")
        match = ("colour" if rules.colour else "suit") + " or rank" + " ±1" * rules.near
        return f"{text.capitalize()}, onto {'the same ' * (len(text) < 30)}{match}"


def _places(line: Line) -> dict[str, int]:
    return {card: place for place, pile in enumerate(line.piles) for card in pile}


@lru_cache(1)
def _slots(layout: Layout, places: range, width: int, look: Look) -> Canvas:
    canvas = Canvas(width, layout.stock_top, look)
    for place in places:
        cardart.slot(canvas, *layout.corners[place], layout.size)
    return canvas


@cache
def _arrows(offsets: tuple[int, ...], width: int) -> str:
    """How far a card can go, in as much detail as fits under it."""
    left, right = ([str(abs(each)) for each in offsets if each * sign > 0] for sign in (-1, 1))
    for comma in (",", ""):
        parts = ["◂" + comma.join(left)] * bool(left) + [comma.join(right) + "▸"] * bool(right)
        if len(text := " ".join(parts)) <= width:
            return text
    return "◂ ▸"
