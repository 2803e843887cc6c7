"""A position as the searches see it, and the way back from their lines to the game's moves."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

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

    def merges(self, row: Row) -> list[tuple[int, int, Row]]:
        """Each merge in `row`: the moving place, the target place and the row it leaves."""
        found = []
        for source, card in enumerate(row):
            for offset in self.offsets:
                target = source + offset
                if 0 <= target < len(row) and self.match[card][row[target]]:
                    after = bytearray(row)
                    after[target] = card
                    del after[source]
                    found.append((source, target, bytes(after)))
        return found

    def moves(self, path: Sequence[Row]) -> tuple[str, ...]:
        """The game's moves for `path`, a list of rows that are each one merge from the last."""
        line, moves = self.line, []
        for before, after in pairwise(path):
            source, target = next((s, t) for s, t, row in self.merges(before) if row == after)
            pair = self.cards[before[source]], self.cards[before[target]]
            while not all(card in line.tops for card in pair):
                moves.append("deal")
                line = line.play("deal")
            moves.append(">".join(pair))
            line = line.play(moves[-1])
        return tuple(moves)
