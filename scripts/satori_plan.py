"""Finds a board of all 55 coloured tiles that scores 463, for the bot's opening plan.

A colour's 11 tiles have 28 arms, and at best 13 connections among themselves, which leaves two
arms loose. This lists every such block, and then joins five of them in a chain.
"""

from collections.abc import Iterator

from parlour_satori.rules import COLOURS, EAST, NORTH, OPPOSITE, SHAPES, SIDE, SOUTH, WEST

STEPS = {NORTH: (0, -1), EAST: (1, 0), SOUTH: (0, 1), WEST: (-1, 0)}
Square = tuple[int, int]
Block = dict[Square, str]
Arm = tuple[Square, int]


def beyond(square: Square, arm: int) -> Square:
    return square[0] + STEPS[arm][0], square[1] + STEPS[arm][1]


def loose(block: Block) -> list[Arm]:
    return [
        (square, arm)
        for square, shape in block.items()
        for arm in STEPS
        if SHAPES[shape] & arm
        and not SHAPES.get(block.get(beyond(square, arm), ""), 0) & OPPOSITE[arm]
    ]


def blocks(block: Block, left_loose: frozenset[Arm] = frozenset()) -> Iterator[Block]:
    arms = [arm for arm in loose(block) if arm not in left_loose]
    if not arms:
        if len(block) == len(SHAPES):
            yield block
        return
    square = beyond(*arms[0])
    if square not in block:
        for shape in SHAPES:
            if shape not in block.values() and SHAPES[shape] & OPPOSITE[arms[0][1]]:
                yield from blocks({**block, square: shape}, left_loose)
    if len(left_loose) < 2:
        yield from blocks(block, left_loose | {arms[0]})


def chains(board: Block, ends: list[Arm], colours: str, kinds: list[Block]) -> Iterator[Block]:
    if not colours:
        yield board
        return
    for end in ends:
        to_x, to_y = beyond(*end)
        for kind in kinds:
            for (x, y), arm in loose(kind):
                moved = {(a + to_x - x, b + to_y - y): shape for (a, b), shape in kind.items()}
                spans = (max(axis) - min(axis) for axis in zip(*board, *moved, strict=True))
                if arm == OPPOSITE[end[1]] and not moved.keys() & board and max(spans) < SIDE:
                    more = board | {square: colours[0] + shape for square, shape in moved.items()}
                    free = [each for each in loose(moved) if beyond(*each) not in more]
                    yield from chains(more, free, colours[1:], kinds)


def main() -> None:
    kinds = sorted(
        blocks({(0, 0): "╬"}), key=lambda b: len({x for x, _ in b}) * len({y for _, y in b})
    )
    first, *rest = COLOURS
    board = next(
        board
        for kind in kinds
        for board in chains(
            {s: first + shape for s, shape in kind.items()}, loose(kind), "".join(rest), kinds
        )
    )
    left, top = map(min, zip(*board, strict=True))
    for y in range(SIDE):
        print(" ".join(board.get((left + x, top + y), "--") for x in range(SIDE)))


if __name__ == "__main__":
    main()
