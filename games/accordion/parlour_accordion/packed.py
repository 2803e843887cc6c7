"""Many rows of cards in one array, so that numpy works on all of them at once.

A row is a column of 64-bit words. Each byte is a card's code: the row's front card is the low byte
of the first word, and zeros follow its last card.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

MOST_WORDS = 7
_BYTE, _TOP_BYTE = np.uint64(8), np.uint64(56)
_EACH_BYTE = np.uint64(0x0101010101010101)
_WORD_STARTS = np.arange(0, 64 * MOST_WORDS, 64)[:, None]
_MIXERS = np.array(
    [pow(0x9E3779B97F4A7C15, power, 1 << 64) for power in range(1, MOST_WORDS + 1)], np.uint64
)


@cache
def keep_freed_memory() -> None:
    """glibc gives freed memory back to the system, and pays to fault it in again for each batch,
    until it has seen a large block freed. This one is never touched, so it costs nothing.
    """
    np.empty(24 << 20, np.uint8)


def pack(rows: Sequence[bytes]) -> Array:
    size = max(1, *((len(row) + 7) // 8 for row in rows))
    flat = np.frombuffer(b"".join(row.ljust(8 * size, b"\0") for row in rows), "<u8")
    return flat.reshape(len(rows), size).T.astype(np.uint64, order="C")


def grid(words: Array, places: int) -> Array:
    """The first cards of each row: a line for each place, with a byte for each row."""
    size = min(len(words), (places + 7) // 8)
    cards = (
        np.ascontiguousarray(words[:size], "<u8").view(np.uint8).reshape(size, words.shape[1], 8)
    )
    found = np.zeros((places, words.shape[1]), np.uint8)
    for word in range(size):
        part = found[8 * word : 8 * word + 8]
        part[:] = cards[word, :, : len(part)].T
    return found


def longest(words: Array) -> int:
    """How many cards the longest row has."""
    for word in range(len(words) - 1, -1, -1):
        if most := int(words[word].max()):
            return 8 * word + (most.bit_length() + 7) // 8
    return 0


def count(flags: Array, axis: int = 0) -> Array:
    total: Array = np.add.reduce(flags.view(np.uint8), axis, np.uint8)
    return total


def lengths(words: Array) -> Array:
    filled = (np.ascontiguousarray(words).view(np.uint8) != 0).view(np.uint64).sum(0)
    # The product's top byte is the sum of all eight.
    sizes: Array = (filled * _EACH_BYTE >> _TOP_BYTE).astype(np.uint8)
    return sizes


def tails(words: Array, sizes: Array) -> Array:
    """The last eight cards of rows this long, as one word. A shorter row starts with zeros."""
    # A negative shift becomes a huge one, and numpy shifts every bit out.
    shifts = (sizes.astype(np.int64) * 8 - 64) - _WORD_STARTS[: len(words)]
    parts = (words >> shifts.view(np.uint64)) | (words << (-shifts).view(np.uint64))
    word: Array = np.bitwise_or.reduce(parts, keepdims=True)
    return word


def with_front(words: Array, card: int) -> Array:
    """The rows with `card` put before each, in as few words as hold them."""
    size = longest(words) // 8 + 1
    made = np.zeros((size, words.shape[1]), np.uint64)
    np.left_shift(words[:size], _BYTE, out=made[: len(words)])
    made[1:] |= words[: size - 1] >> _TOP_BYTE
    made[0] |= np.uint64(card)
    return made


def without_front(words: Array) -> Array:
    made: Array = words >> _BYTE
    if len(words) > 1:
        made[:-1] |= words[1:] << _TOP_BYTE
    return made


def numbered(keys: Array) -> Array:
    """Writes each key's index over its low bits. With no ties, every sort gives the same order."""
    keys &= ~np.uint64((1 << len(keys).bit_length()) - 1)
    keys |= np.arange(len(keys), dtype=np.uint64)
    return keys


def distinct(words: Array) -> Array:
    """Flags that leave out rows which equal an earlier one. Rarely, a repeat stays in."""
    total = words.shape[1]
    index_bits = np.uint64((1 << total.bit_length()) - 1)
    keys = words[0] * _MIXERS[0]
    for word in range(1, len(words)):
        keys += words[word] * _MIXERS[word]
    numbered(keys).sort()
    alike = ((keys[1:] ^ keys[:-1]) <= index_bits).nonzero()[0]
    earlier = (keys.take(alike) & index_bits).view(np.int64)
    later = (keys[1:].take(alike) & index_bits).view(np.int64)
    # A proof must not rest on a hash, so the rows themselves are compared.
    flags = np.ones(total, bool)
    flags[later] = np.logical_or.reduce(words.take(earlier, 1) != words.take(later, 1))
    return flags


def translate(cards: Array, table: bytes) -> Array:
    """Looks each byte up. This is faster than `take`, which first widens its indices."""
    looked_up = cards.tobytes().translate(table.ljust(256, b"\0"))
    return np.frombuffer(looked_up, np.uint8).reshape(cards.shape)
