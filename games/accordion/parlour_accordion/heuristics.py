"""Ways to guess which rows will lead to a win. `waiting` has the cards not yet taken in.

Good players keep every card of one rank uncovered, and gather them at the far end to sweep up
the rest. So most of these look at the rank of a row's last card.
"""

from collections.abc import Callable

from parlour_accordion.search_space import Row, SearchSpace

Judge = Callable[[SearchSpace, Row, list[Row]], list[Row]]
"""Sorts rows, the most promising first."""

_NEAR, _LIFT = 6, 60


def learned(puzzle: SearchSpace, waiting: Row, rows: list[Row]) -> list[Row]:
    """The strongest under standard rules. Easy deals never get this far, or load numpy."""
    from parlour_accordion import network

    return network.ranked(puzzle, waiting, rows)


def fitted(puzzle: SearchSpace, waiting: Row, rows: list[Row]) -> list[Row]:
    """Its weights were fitted by the cross-entropy method, on random decks under standard rules."""
    ranks, suits = puzzle.ranks, puzzle.suits
    to_come = [waiting.translate(ranks).count(rank) for rank in range(14)]
    near_ranks, near_suits = (waiting[-_NEAR:].translate(each) for each in (ranks, suits))
    # A card costs less while others that match it are to come, and more the longer it has lain.
    costs = bytes(
        _LIFT
        - 7 * to_come[ranks[card]]
        - 6 * (ranks[card] in near_ranks)
        - 4 * near_suits.count(suits[card])
        + abs(card - waiting[-1]) * 2 // 7
        for card in puzzle.row
    ).ljust(256)

    def cost(row: Row) -> int:
        these = row.translate(ranks)
        last = these[-1]
        return (
            sum(row.translate(costs))
            - (_LIFT + 7) * len(row)
            + 17 * len(these.rstrip(these[-1:]))
            + 45 * len(set(these))
            - 15 * len(set(row.translate(suits)))
            - 30 * these.count(last)
            - 9 * to_come[last]
            - 4 * these.find(last)
        )

    return sorted(rows, key=cost)


def sweepers(puzzle: SearchSpace, waiting: Row, rows: list[Row]) -> list[Row]:
    ranks = puzzle.ranks

    def cost(row: Row) -> int:
        these = row.translate(ranks)
        return len(row) + 2 * len(set(these)) - 2 * these.count(these[-1])

    return sorted(rows, key=cost)


def shortest(puzzle: SearchSpace, waiting: Row, rows: list[Row]) -> list[Row]:
    return sorted(rows, key=len)
