"""A declaration, worked out for one variant: each pile by number, and tables of what fits."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple, Self

from parlour.cards import SUITS, label, rank
from parlour.patience.declared import CELL_NAMES, face_down_counts, find
from parlour.patience.piles import (
    Build,
    Cells,
    Columns,
    Foundations,
    Pairs,
    Piles,
    Reserve,
    Spread,
    Stock,
    Waste,
    up,
)

Kind = Literal["stock", "waste", "foundation", "cell", "column", "reserve", "spread", "pairs"]
Fits = dict[str, frozenset[str]]
"""For each card, those that may go on it."""


class Pile:
    """One place on the table."""

    def __init__(self, index: int, kind: Kind, name: str, label: str = "") -> None:
        self.index, self.kind, self.name = index, kind, name
        self.label = label
        """What it shows while it is empty."""
        self.suit = ""
        """The suit that starts a foundation."""
        self.x = self.y = 0
        """A spread card's place: in half cards from the left, and in rows."""
        self.covered_by: tuple[int, ...] = ()
        self.covers: tuple[int, ...] = ()


class Dealt(NamedTuple):
    """Where the deal puts one card."""

    pile: int
    face_down: bool


class Rules:
    """Shared by every position of a variant, and never changed."""

    def __init__(self, declared: Piles, pack: Sequence[str]) -> None:
        self.declared = declared
        self.pack = tuple(sorted(pack))
        self.names = tuple(dict.fromkeys(self.pack))
        self.stock_rule = find(declared, Stock) or Stock(redeals=0)
        self.home_rule = find(declared, Foundations) or Foundations()
        self.column_rule = find(declared, Columns) or Columns(deal=())
        self._piles: list[Pile] = []
        self.dealing: list[Dealt] = []
        for each in declared:
            self._add(each)
        self.piles = tuple(self._piles)
        self.by_name = {pile.name: pile.index for pile in self.piles}
        self.columns, self.cells = self._all("column"), self._all("cell")
        self.foundations, self.reserves = self._all("foundation"), self._all("reserve")
        self.spread = self._all("spread")
        self.stock, self.waste, self.pairs = map(self._one, ("stock", "waste", "pairs"))
        self.draw = self.stock_rule.draw
        self.deals_to_columns = self.stock_rule.to == "columns"
        self.fills = any(isinstance(each, Reserve) and each.fills for each in declared)
        self.laid_out = (*self.columns, *self.spread, *self.reserves, *self.cells)
        self.suit_size = len(pack) // self.home_rule.count
        """How many cards a full foundation holds."""

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @cached_property
    def on_column(self) -> Fits:
        return self._fits(self.column_rule.build)

    @cached_property
    def on_foundation(self) -> Fits:
        return self._fits(self.home_rule.build or up("suit", wrap=True))

    @cached_property
    def on_waste(self) -> Fits:
        return self._fits((find(self.declared, Waste) or Waste()).build)

    @cached_property
    def builds_on_waste(self) -> bool:
        return any(self.on_waste.values())

    @cached_property
    def in_run(self) -> Fits:
        """For each card, those that move with it when they lie on it."""
        lift = self.column_rule.lift
        if lift == "any" or callable(lift):
            return dict.fromkeys(self.names, frozenset(self.names))
        if lift == "suit":
            return self._fits(lambda a, b: b in self.on_column[a] and a[1] == b[1])
        return self._fits(None) if lift == "one" else self.on_column

    @cached_property
    def on_empty(self) -> frozenset[str]:
        """The cards that an empty column takes."""
        empty = self.column_rule.empty
        if callable(empty):
            return frozenset(filter(empty, self.names))
        return frozenset(card for card in self.names if empty == "any" or card[0] in empty)

    @cached_property
    def partners(self) -> Fits:
        pairs = find(self.declared, Pairs)
        if pairs is None:
            return self._fits(None)
        return self._fits(lambda a, b: pairs.match((a, b)) or pairs.match((b, a)))

    @cached_property
    def singles(self) -> frozenset[str]:
        """The cards that are discarded alone."""
        pairs = find(self.declared, Pairs)
        return frozenset(card for card in self.names if pairs and pairs.match((card,)))

    @cached_property
    def by_colour(self) -> bool:
        """Red and black matter, and not just suits."""
        build, middle = self.column_rule.build, self.names[len(self.names) // 2]
        suits = {card[1] for card in self.names if build and build(middle, card)}
        return suits in ({"H", "D"}, {"S", "C"})

    @cached_property
    def homes_are_plain(self) -> bool:
        """Each card has one way home, and is of use elsewhere only to carry a lower card."""
        homes, columns = self.home_rule, self.column_rule
        steps = {(rank(a) - rank(b)) % 13 for a in self.names for b in self.on_column[a]}
        return (
            bool(self.foundations)
            and not (homes.whole or homes.build or callable(columns.lift))
            and not (self.deals_to_columns or self.builds_on_waste)
            and len(self.names) == len(self.pack)
            and steps <= {1}
        )

    def _fits(self, build: Build | None) -> Fits:
        names = self.names
        if build is None:
            return dict.fromkeys(names, frozenset())
        return {a: frozenset([b for b in names if build(a, b)]) for a in names}

    def _all(self, kind: str) -> tuple[int, ...]:
        return tuple(pile.index for pile in self._piles if pile.kind == kind)

    def _one(self, kind: str) -> int | None:
        return next(iter(self._all(kind)), None)

    def _new(self, kind: Kind, name: str, label: str = "") -> Pile:
        self._piles.append(Pile(len(self._piles), kind, name, label))
        return self._piles[-1]

    def _add(self, declared: object) -> None:
        match declared:
            case Stock():
                self._new("stock", "S")
            case Waste():
                self._new("waste", "W")
            case Pairs():
                self._new("pairs", "F")
            case Cells():
                for name in CELL_NAMES[: declared.count]:
                    self._new("cell", name, "cell")
            case Reserve():
                index = self._new("reserve", "R").index
                self.dealing += [Dealt(index, left > 1) for left in range(declared.deal, 0, -1)]
            case Foundations():
                self._add_foundations(declared)
            case Columns():
                self._add_columns(declared)
            case Spread():
                self._add_spread(declared)

    def _add_foundations(self, homes: Foundations) -> None:
        suits = [suit for suit in SUITS if any(card[1] == suit for card in self.names)]
        for number in range(homes.count):
            if homes.whole:
                pile = self._new("foundation", f"F{number + 1}")
            else:
                lap, suit = number // len(suits), suits[number % len(suits)]
                name = f"F{suit}{lap + 1}" if lap else f"F{suit}"
                pile = self._new("foundation", name, label("A" + suit)[1:])
                pile.suit = suit
        if homes.base == "dealt":
            self.dealing.append(Dealt(pile.index, False))

    def _add_columns(self, columns: Columns) -> None:
        empty, first = columns.empty, len(self._piles)
        shown = empty.replace("T", "10") if isinstance(empty, str) and len(empty) == 1 else ""
        for number in range(len(columns.deal)):
            self._new("column", str(number + 1), shown)
        hidden = face_down_counts(columns)
        if columns.order is None:
            face_up = [size - down for size, down in zip(columns.deal, hidden, strict=True)]
            order = _round(hidden) + _round(face_up)
        else:
            order = [number - 1 for row in columns.order for number in row]
        for column in order:
            self.dealing.append(Dealt(first + column, hidden[column] > 0))
            hidden[column] -= 1

    def _add_spread(self, spread: Spread) -> None:
        places = [
            (x, y) for y, row in enumerate(spread.rows) for x, c in enumerate(row) if c != " "
        ]
        left = min((x for x, _ in places), default=0)
        piles = [self._new("spread", str(number + 1)) for number in range(len(places))]
        for pile, (x, y) in zip(piles, places, strict=True):
            pile.x, pile.y = x - left, y
        for pile in piles:
            near = [other for other in piles if abs(other.x - pile.x) <= 1]
            pile.covered_by = tuple(other.index for other in near if other.y == pile.y + 1)
            pile.covers = tuple(other.index for other in near if other.y == pile.y - 1)
            self.dealing.append(Dealt(pile.index, spread.face_down and bool(pile.covered_by)))


def _round(sizes: Sequence[int]) -> list[int]:
    """The column of each card, when they go round from the left."""
    return [at for row in range(max(sizes)) for at, size in enumerate(sizes) if size > row]
