"""A proof that a row is lost: its cards fall into groups that no match joins.

A set of cards is one 64-bit word, with 16 bits of ranks for each suit. The cards of one suit all
match, so the set is joined exactly when its four suits are.
"""

from itertools import combinations

import numpy as np

from parlour_accordion import packed
from parlour_accordion.packed import Array
from parlour_accordion.rules import Rules
from parlour_accordion.search_space import SearchSpace

BITS = np.array([0] + [1 << (code & 3) * 16 + (code >> 2) for code in range(1, 56)], np.uint64)
"""Each card's bit, by its code."""
_PAIRS = tuple(combinations(range(4), 2))
_SAME_COLOUR = ((0, 1), (2, 3))


def can_split(space: SearchSpace, waiting: bytes) -> bool:
    """False while the waiting cards join all four suits by themselves."""
    return len({card & 3 for card in waiting}) < 4 or space.groups(waiting) > 1


def card_sets(words: Array, waiting: bytes) -> Array:
    """The cards of each row, with those waiting."""
    sets = np.full(words.shape[1], BITS[list(waiting)].sum(), np.uint64)
    for place in packed.grid(words, packed.longest(words)):
        sets |= BITS.take(place)
    return sets


def joined(sets: Array, rules: Rules) -> Array:
    suits = sets.astype("<u8", copy=False).view("<u2").reshape(-1, 4).T.copy()
    present = suits != 0
    within_reach = suits | suits << 1 | suits >> 1 if rules.near else suits
    links = np.zeros(len(sets), np.uint8)
    for a, b in _PAIRS:
        links += links
        if rules.colour and (a, b) in _SAME_COLOUR:
            links += (present[a] & present[b]).view(np.uint8)
        else:
            links += ((within_reach[a] & suits[b]) != 0).view(np.uint8)
    flags: Array = packed.count(present) == packed.translate(links, _JOINS) + 1
    return flags


def _joins(links: int) -> int:
    """By how many these links lessen the number of groups. The first pair is the highest bit."""
    group = list(range(4))
    for bit, (a, b) in enumerate(reversed(_PAIRS)):
        if links >> bit & 1:
            group = [group[a] if each == group[b] else each for each in group]
    return 4 - len(set(group))


_JOINS = bytes(map(_joins, range(64)))
