"""A small neural network that judges rows under standard rules, where wins are hardest to find.

`scripts/accordion_network.py` fits its weights. They are whole numbers, small enough that no sum
is ever rounded. So the order in which a machine adds them up cannot change a result.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from parlour_accordion.packed import Array

WEIGHTS = Path(__file__).with_name("network.txt")
CEILING = 8192
"""No unit of the first layer gives more. That keeps the next sums within a float32's 24 bits."""
_BATCH = 800


def merits(features: Array, layers: Sequence[Array] | None = None) -> Array:
    """How promising each column of features is."""
    first, second, final = layers or load()
    found = np.empty(features.shape[1])
    size = min(_BATCH, len(found))
    inputs, hidden = (np.empty((layer.shape[1], size), np.float32) for layer in (first, second))
    # A last line of ones meets each layer's bias.
    inputs[-1] = hidden[-1] = 1
    # numpy's maximum is much faster with an array than with a number.
    zeros, ceiling = np.zeros_like(hidden[:-1]), np.full_like(hidden[:-1], CEILING)
    for start in range(0, len(found), size):
        batch = slice(start, start + size)
        if len(found) - start < size:
            inputs, hidden, zeros, ceiling = (
                each[:, : len(found) - start].copy() for each in (inputs, hidden, zeros, ceiling)
            )
        inputs[:-1] = features[:, batch]
        sums = np.matmul(first, inputs, out=hidden[:-1])
        np.minimum(np.maximum(sums, zeros, out=sums), ceiling, out=sums)
        sums = second @ hidden
        found[batch] = final[0, :-1] @ np.maximum(sums, zeros[: len(sums)], out=sums)
    return found


@cache
def load() -> list[Array]:
    """A matrix for each layer. Its last column is the bias."""
    blocks = WEIGHTS.read_text(encoding="ascii").split("\n\n")
    first, second, final = (np.loadtxt(block.splitlines(), ndmin=2) for block in blocks)
    return [first.astype(np.float32), second.astype(np.float32), final]
