"""The best finish of a game with few tiles left, with proof.

In novice mode the order does not matter. The tiles to come end up in clusters that connect with
the board but not with one another, so the best finish is the best set of clusters that fit.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from parlour_satori.rules import (
    ARMS,
    BLANK,
    EAST,
    NORTH,
    OPPOSITE,
    SIDE,
    SOUTH,
    SQUARES,
    WEST,
    Position,
    join_points,
)

NOVICE_TILES, EXPERT_TILES = 6, 2
_ROW = SIDE + NOVICE_TILES
"""So wide that no cluster wraps from one row to the next."""
_STEPS = {NORTH: -_ROW, EAST: 1, SOUTH: _ROW, WEST: -1}
_CELLS = [square // SIDE * _ROW + square % SIDE for square in range(SIDE * SIDE)]
_SQUARE_AT = {cell: square for square, cell in enumerate(_CELLS)}

Shape = tuple[tuple[int, int], ...]
"""Cells counted from the first, each with the number of its tile."""
Cluster = tuple[int, int, int, Shape]
"""Its points, its cells as bits, its first cell and its shape."""


def in_reach(position: Position) -> bool:
    """Few enough tiles are left. With two, the hidden order of expert mode is no secret."""
    return len(position.stack) <= (EXPERT_TILES if position.expert else NOVICE_TILES)


def finish(position: Position) -> tuple[int, tuple[str, ...]]:
    """The best final score, and the squares for the stack that reach it."""
    if not position.stack:
        return position.points, ()
    if len(position.stack) == 1:
        move = position.legal()[0]
        return position.play(move).points, (move,)
    if position.expert:
        endings = [(finish(position.play(move)), move) for move in position.legal()]
        (score, rest), move = max(endings, key=lambda ending: ending[0][0])
        return score, (move, *rest)
    tiles = tuple(sorted(tile for tile in position.stack if tile != BLANK))
    points, chosen = _cover(_clusters(position, tiles), len(tiles))
    plan = {
        tiles[tile]: _SQUARE_AT[first + cell]
        for _, _, first, shape in chosen
        for cell, tile in shape
    }
    spare = (square for square in position.open_squares if square not in plan.values())
    squares = [next(spare) if tile == BLANK else plan[tile] for tile in position.stack]
    return position.points + points, tuple(SQUARES[square] for square in squares)


def _clusters(position: Position, tiles: tuple[str, ...]) -> dict[int, list[Cluster]]:
    """For each set of tiles, as bits, every place for every shape of it, the best first."""
    gains = [
        {_CELLS[square]: position.gain_of(tile, square) for square in position.open_squares}
        for tile in tiles
    ]
    empty = sum(1 << _CELLS[square] for square in position.open_squares)
    found: dict[int, list[Cluster]] = {}
    for shape, inside in _shapes(tiles).items():
        fits, cells, members = empty, 0, 0
        for cell, tile in shape:
            fits &= empty >> cell
            cells |= 1 << cell
            members |= 1 << tile
        while fits:
            first = fits.bit_length() - 1
            fits ^= 1 << first
            points = inside
            for cell, tile in shape:
                points += gains[tile][first + cell]
            found.setdefault(members, []).append((points, cells << first, first, shape))
    for clusters in found.values():
        clusters.sort(key=lambda cluster: -cluster[0])
    return found


@lru_cache(maxsize=8)
def _shapes(tiles: tuple[str, ...]) -> dict[Shape, int]:
    """Every way in which some of `tiles` connect, with the points between them."""
    shapes: dict[Shape, int] = {((0, tile),): 0 for tile in range(len(tiles))}
    waiting = list(shapes)
    for shape in waiting:
        for grown, points in _grown(shape, tiles):
            if grown not in shapes:
                shapes[grown] = shapes[shape] + points
                waiting.append(grown)
    return shapes


def _grown(shape: Shape, tiles: Sequence[str]) -> Iterator[tuple[Shape, int]]:
    """`shape` with one more tile that connects with it, and the points that this adds."""
    for new, name in enumerate(tiles):
        if any(tile == new for _, tile in shape):
            continue
        gains: dict[int, int] = {}
        for cell, tile in shape:
            for arm, step in _STEPS.items():
                if ARMS[tiles[tile]] & arm and ARMS[name] & OPPOSITE[arm]:
                    gains[cell + step] = gains.get(cell + step, 0) + join_points(name, tiles[tile])
        for cell, _ in shape:
            gains.pop(cell, None)
        for place, points in gains.items():
            if place < 0:
                yield ((0, new), *((cell - place, tile) for cell, tile in shape)), points
            else:
                yield tuple(sorted((*shape, (place, new)))), points


def _cover(clusters: dict[int, list[Cluster]], count: int) -> tuple[int, tuple[Cluster, ...]]:
    """The best clusters that hold each tile once and share no cell, by branch and bound."""
    parts: list[list[int]] = [[]]
    ceiling = [0]
    for left in range(1, 1 << count):
        lowest = left & -left
        parts.append([part for part in clusters if part & lowest and not part & ~left])
        ceiling.append(max(clusters[part][0][0] + ceiling[left ^ part] for part in parts[left]))
    best: tuple[int, tuple[Cluster, ...]] = (-1, ())

    def extend(left: int, taken: int, points: int, chosen: tuple[Cluster, ...]) -> None:
        nonlocal best
        if not left:
            best = (points, chosen)
        for part in sorted(parts[left], key=lambda p: -clusters[p][0][0] - ceiling[left ^ p]):
            for cluster in clusters[part]:
                if points + cluster[0] + ceiling[left ^ part] <= best[0]:
                    break
                if not cluster[1] & taken:
                    extend(left ^ part, taken | cluster[1], points + cluster[0], (*chosen, cluster))

    extend((1 << count) - 1, 0, 0, ())
    return best
