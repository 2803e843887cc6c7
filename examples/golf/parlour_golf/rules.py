"""The rules. A move is the card to play, or `turn`."""

from dataclasses import dataclass, replace
from typing import Self

from parlour import cards
from parlour.api import Refused, Settings, Status

COLUMNS, DEPTH = 7, 5


@dataclass(frozen=True)
class Course:
    columns: tuple[tuple[str, ...], ...]
    waste: str
    stock: tuple[str, ...]
    wrap: bool

    def fits(self, card: str) -> bool:
        gap = abs(cards.rank(card) - cards.rank(self.waste))
        return gap == 1 or (self.wrap and gap == 12)

    def legal(self) -> list[str]:
        free = [column[-1] for column in self.columns if column]
        moves = [card for card in free if self.fits(card)]
        if free and self.stock:
            moves.append("turn")
        return moves

    def play(self, move: str) -> Self:
        if move not in self.legal():
            if move == "turn":
                raise Refused("No card can be turned.")
            raise Refused(f"Play a column's lowest card, one rank from {cards.label(self.waste)}.")
        if move == "turn":
            return replace(self, waste=self.stock[0], stock=self.stock[1:])
        columns = tuple(tuple(card for card in column if card != move) for column in self.columns)
        return replace(self, columns=columns, waste=move)

    def status(self) -> Status:
        return "playing" if self.legal() else "stuck" if self.score() else "won"

    def score(self) -> int:
        return sum(map(len, self.columns))

    def text(self) -> str:
        rows = [" ".join(column) or "-" for column in self.columns]
        return "\n".join([*rows, f"waste {self.waste}, stock {len(self.stock)}"])


def mask(state: Course) -> Course:
    return replace(state, stock=tuple(sorted(state.stock)))


def deal(number: int, settings: Settings) -> str:
    return " ".join(cards.deck(number))


def tidy(layout: str) -> str:
    return " ".join(cards.parse(layout))


def start(layout: str, settings: Settings) -> Course:
    deck, dealt = cards.parse(layout), COLUMNS * DEPTH
    if len(deck) <= dealt:
        raise Refused(f"A layout needs {dealt} cards for the columns, and at least one more.")
    columns = tuple(tuple(deck[first:dealt:COLUMNS]) for first in range(COLUMNS))
    return Course(columns, deck[dealt], tuple(deck[dealt + 1 :]), settings["kings"] == "wrap")
