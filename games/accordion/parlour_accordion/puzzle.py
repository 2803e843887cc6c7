"""A position as the search sees it, and the way back from its lines to the game's moves."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from parlour import cards
from parlour_accordion.rules import Line

Row = bytes
"""The top cards and then the stock. Each card is its place in the position being solved."""


class Puzzle:
    """Dealing is free and never forces a merge, so a position is just one row of cards."""

    def __init__(self, line: Line) -> None:
        self.line = line
        self.cards = (*line.tops, *line.stock)
        self.row = bytes(range(len(self.cards)))
        self.offsets = line.rules.offsets
        self.match = [[line.rules.match(a, b) for b in self.cards] for a in self.cards]
        self.ranks = bytes(map(cards.rank, self.cards)).ljust(256)
        self.suits = bytes(cards.SUITS.index(card[1]) for card in self.cards).ljust(256)

    @property
    def floor(self) -> int:
        """No line leaves fewer piles: a merge needs its distance, and cards that match."""
        unseen, groups = set(self.row), 0
        while unseen:
            groups, group = groups + 1, [unseen.pop()]
            for card in group:
                joined = {other for other in unseen if self.match[card][other]}
                unseen -= joined
                group += joined
        return max(groups, min(len(self.row), *map(abs, self.offsets)))

    def moves(self, path: Sequence[Row]) -> tuple[str, ...]:
        """The game's moves for `path`, a list of rows that are each one merge from the last."""
        line, moves = self.line, []
        for source, target in _left_first([self._merge(*rows) for rows in pairwise(path)]):
            while len(line.piles) <= max(source, target):
                moves.append("deal")
                line = line.play("deal")
            moves.append(f"{line.tops[source]}>{line.tops[target]}")
            line = line.play(moves[-1])
        return tuple(moves)

    def _merge(self, before: Row, after: Row) -> tuple[int, int]:
        """The places of the moving pile and of its target."""
        target = next(place for place, card in enumerate(before) if card not in after)
        for offset in self.offsets:
            source, row = target - offset, bytearray(before)
            if 0 <= source < len(row) and self.match[row[source]][row[target]]:
                row[target] = row[source]
                del row[source]
                if row == after:
                    return source, target
        raise AssertionError("These rows are not one merge apart.")


def _left_first(merges: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The same merges, each as early as it can come, so that cards are dealt only when needed."""
    for index in range(len(merges)):
        while index and max(merges[index]) < min(merges[index - 1]):
            source, target = merges[index - 1]
            merges[index - 1 : index + 1] = merges[index], (source - 1, target - 1)
            index -= 1
    return merges
