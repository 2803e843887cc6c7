"""A position as the search sees it, and the way back from its lines to the game's moves."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import compress, pairwise

from parlour import cards
from parlour_accordion.rules import Line

Row = bytes
"""The top cards and then the stock. Each card is its place in the position being solved."""


class SearchSpace:
    """Dealing is free and never forces a merge, so a position is just one row of cards."""

    def __init__(self, line: Line) -> None:
        self.line = line
        self.cards = (*line.tops, *line.stock)
        self.row = bytes(range(len(self.cards)))
        self.offsets = line.rules.offsets
        self.match = [[line.rules.match(a, b) for b in self.cards] for a in self.cards]
        self._bits = [1 << card for card in self.row]
        self._partners = [sum(compress(self._bits, matches)) for matches in self.match]
        self.ranks = bytes(map(cards.rank, self.cards)).ljust(256)
        self.suits = bytes(cards.SUITS.index(card[1]) for card in self.cards).ljust(256)

    @property
    def floor(self) -> int:
        """No line leaves fewer piles: a merge needs its distance, and cards that match."""
        groups = self._groups(sum(self._bits))
        return max(groups, min(len(self.row), *map(abs, self.offsets)))

    def hopeful(self, waiting: Row, rows: list[Row]) -> list[Row]:
        """The rows whose cards, with those `waiting`, are still all joined by matches."""
        bit, groups = self._bits.__getitem__, cache(self._groups)
        rest = sum(map(bit, waiting))
        return [row for row in rows if groups(sum(map(bit, row), rest)) == 1]

    def _groups(self, unseen: int) -> int:
        """How many groups that no match joins these cards make. Each card is a bit."""
        groups = 0
        while unseen:
            groups, edge = groups + 1, unseen & -unseen
            while edge:
                unseen &= ~edge
                card = edge.bit_length() - 1
                edge = edge ^ self._bits[card] | self._partners[card] & unseen
        return groups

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
