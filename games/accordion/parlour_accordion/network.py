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
_BATCH = 512


def merits(features: Array, layers: Sequence[Array] | None = None) -> Array:
    """How promising each column of features is."""
    first, *middle, final = layers or load()
    found = np.empty(features.shape[1])
    inputs = np.ones((len(features) + 1, min(_BATCH, len(found))), np.float32)
    for start in range(0, len(found), _BATCH):
        batch = features[:, start : start + _BATCH]
        inputs = inputs[:, : batch.shape[1]]
        inputs[:-1] = batch
        sums = first @ inputs
        for layer in middle:
            sums = layer[:, :-1] @ np.maximum(sums, 0, out=sums)
            sums += layer[:, -1:]
        found[start : start + _BATCH] = final[0, :-1] @ np.maximum(sums, 0, out=sums)
    return found


@cache
def load() -> list[Array]:
    """A matrix for each layer. Its last column is the bias."""
    blocks = WEIGHTS.read_text(encoding="ascii").split("\n\n")
    first, *rest = (np.loadtxt(block.splitlines(), ndmin=2) for block in blocks)
    return [first.astype(np.float32), *rest]
