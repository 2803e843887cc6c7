"""Sets of cards as the bits of a number."""

from collections.abc import Iterator


def each_bit(cards: int) -> Iterator[int]:
    """Each card of the set, the lowest first."""
    while cards:
        yield (card := cards & -cards)
        cards ^= card
