from itertools import chain, combinations, product

_SIDES = list(chain.from_iterable(combinations((1, 2, 3), n) for n in range(4)))
VARIATIONS = [
    {"left": left, "right": right, "rank": rank, "suit": suit}
    for left, right, rank, suit in product(_SIDES, _SIDES, ("same", "near"), ("same", "colour"))
    if left or right
]
