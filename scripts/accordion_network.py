"""Fits the network that judges Accordion's rows, and writes its weights.

Each round sweeps fresh deals with the judge so far, and notes which rows led to a win. The network
then learns to put at least one such row first. It never sees the deals that benchmarks use.
"""

import gc
import math
import os
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise

os.environ["OPENBLAS_NUM_THREADS"] = "1"

import numpy as np

from parlour.api import Settings
from parlour_accordion import heuristics, network, packed, rules
from parlour_accordion.effort import Effort
from parlour_accordion.features import Features
from parlour_accordion.packed import Array
from parlour_accordion.search_space import SearchSpace

STANDARD: Settings = {"left": (1, 2), "right": (), "rank": "same", "suit": "same"}
ROUNDS, DEALS, WIDTH, EPOCHS = 3, 700, 1000, 6
HIDDEN, GOOD, BAD = (48, 16), 8, 120
SCALES = (256, 128, 1024)
"""Each layer's weights are stored as whole numbers, this many times their value."""

Group = tuple[Array, Array]
"""The features of GOOD rows that won and of BAD that did not, and how many each stands for."""


def merged(space: SearchSpace, rows: list[bytes]) -> tuple[list[bytes], list[tuple[bytes, bytes]]]:
    """The rows that merges make of these, and every merge. A `Sweep` keeps only one for each."""
    match = space.match.tolist()
    todo, reached, edges = list(rows), dict.fromkeys(rows, 1), []
    for row in todo:
        if len(todo) >= 6 * WIDTH:
            break
        for low in range(min(reached[row], len(row) - 1)):
            for high in range(low + 1, min(low + 3, len(row))):
                if match[row[low]][row[high]]:
                    made = row[:low] + row[high : high + 1] + row[low + 1 : high] + row[high + 1 :]
                    edges.append((row, made))
                    if reached.get(made, 0) < high:
                        reached[made] = high
                        todo.append(made)
    return list(reached), edges


def best(
    space: SearchSpace, waiting: bytes, rows: list[bytes], layers: list[Array] | None
) -> list[bytes]:
    words = packed.pack(rows)
    if layers:
        costs = -network.merits(Features(waiting).of(words), layers)
    else:
        costs = heuristics.fitted(space, waiting, words, Effort(lambda: False))
    return [rows[index] for index in np.argsort(costs, kind="stable")[:WIDTH]]


def groups(layers: list[Array] | None, number: int) -> list[Group]:
    gc.disable()
    space = SearchSpace(rules.start(rules.deal(number, STANDARD), STANDARD))
    rows, levels = [b""], []
    for left in range(51, -1, -1):
        waiting = space.row[:left]
        rows, edges = merged(space, [space.row[left : left + 1] + row for row in rows])
        levels.append((waiting, rows, edges))
        if left:
            rows = best(space, waiting, rows, layers)
    draw, found = random.Random(number), []
    won: set[bytes] = {row for row in rows if len(row) == 1}
    for waiting, rows, edges in reversed(levels):
        good = sorted(won)
        for row, made in sorted(edges, key=lambda edge: len(edge[0])):
            if made in won:
                won.add(row)
        bad = [row for row in rows if row not in won]
        if waiting and good and len(bad) > WIDTH // 2 and draw.random() < 0.5:
            sample = draw.choices(good, k=GOOD) + draw.choices(bad, k=BAD)
            shares = np.repeat([len(good) / GOOD, len(bad) / BAD], [GOOD, BAD])
            inputs = Features(waiting).of(packed.pack(sample))
            found.append((inputs, np.log(shares, dtype="f4")))
        won = {row[1:] for row in won if row[0] == space.row[len(waiting)]}
    return found


def activations(layers: list[Array], inputs: Array) -> list[Array]:
    """The inputs, and then each layer's outputs. A column is one row of cards."""
    found = [inputs]
    for layer in layers:
        sums = layer[:, :-1] @ found[-1] + layer[:, -1:]
        found.append(sums if layer is layers[-1] else np.maximum(sums, 0, out=sums))
    return found


def whole_numbers(layers: list[Array]) -> list[Array]:
    """The same network with larger outputs. A bias must grow as much as its layer's inputs have."""
    scaled = [layer.astype(float) * scale for layer, scale in zip(layers, SCALES, strict=True)]
    for depth, layer in enumerate(scaled):
        layer[:, -1] *= math.prod(SCALES[:depth])
    return [np.rint(layer) for layer in scaled]


def fit(data: list[Group]) -> list[Array]:
    """Adam, on the log of the share of a softmax that falls on rows that won."""
    draw, sample = np.random.default_rng(0), np.hstack([inputs for inputs, _ in data[::20]])
    mean, spread = (each(1, "f4", keepdims=True) for each in (sample.mean, sample.std))
    spread += 0.1
    sizes = (len(mean), *HIDDEN, 1)
    layers = [draw.normal(0, a**-0.5, (b, a + 1)).astype("f4") for a, b in pairwise(sizes)]
    moments = [[np.zeros_like(layer), np.zeros_like(layer) + 1e-3] for layer in layers]
    order = np.concatenate([draw.permutation(len(data)) for _ in range(EPOCHS)])
    batches = np.array_split(order, len(order) // 32)
    for done, batch in enumerate(batches):
        inputs = (np.hstack([data[index][0] for index in batch]) - mean) / spread
        outputs = activations(layers, inputs)
        merits = outputs[-1].reshape(len(batch), -1) + np.stack([data[i][1] for i in batch])
        slope = _softmax(merits)
        slope[:, :GOOD] -= _softmax(merits[:, :GOOD])
        slope = slope.reshape(1, -1) / len(batch)
        for layer, below, moment in zip(layers[::-1], outputs[-2::-1], moments[::-1], strict=True):
            gradient = np.hstack([slope @ below.T, slope.sum(1, keepdims=True)]) + 1e-3 * layer
            slope = (layer[:, :-1].T @ slope) * (below > 0)
            moment[0] += 0.1 * (gradient - moment[0])
            moment[1] += 0.01 * (gradient**2 - moment[1])
            layer -= 0.004 * (1 - done / len(batches)) * moment[0] / (moment[1] ** 0.5 + 1e-8)
    layers[0][:, :-1] /= spread.T
    layers[0][:, -1:] -= layers[0][:, :-1] @ mean
    return layers


def _softmax(merits: Array) -> Array:
    powers: Array = np.exp(merits - merits.max(1, keepdims=True))
    powers /= powers.sum(1, keepdims=True)
    return powers


def main() -> None:
    layers: list[Array] | None = None
    data: list[Group] = []
    for first in range(500_001, 500_001 + ROUNDS * DEALS, DEALS):
        with ProcessPoolExecutor() as pool:
            found = list(pool.map(partial(groups, layers), range(first, first + DEALS)))
        print(f"Won {sum(map(bool, found))} of {DEALS}.", file=sys.stderr)
        data += [group for each in found for group in each]
        layers = whole_numbers(fit(data))
        rows = ("\n".join(" ".join(str(int(w)) for w in row) for row in each) for each in layers)
        network.WEIGHTS.write_text("\n\n".join(rows) + "\n", encoding="ascii")


if __name__ == "__main__":
    main()
