"""Where each pile goes on a table of any size."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from parlour.patience.rules import Rules

Size = tuple[int, int]
SIZES = ((13, 9), (11, 7), (9, 7), (7, 5), (7, 4), (6, 4), (5, 4), (5, 3), (4, 3), (3, 3))


class Place(NamedTuple):
    x: int
    y: int
    depth: int
    """The rows that the pile may take."""
    band: int
    """Left and right go through the piles of one band, and then through the next."""


@dataclass(frozen=True)
class Layout:
    size: Size
    """Of a card."""
    pitch: int
    """From one pile to the next."""
    places: dict[int, Place]
    """By pile. Foundations that take whole suits all share one place."""


@lru_cache(8)
def lay_out(rules: Rules, width: int, height: int) -> Layout:
    """The largest cards that leave the columns room to grow, so their size never changes."""
    ways = (_spread_above, _spread_between) if rules.spread else (_columns_below, _columns_beside)
    for size in SIZES:
        for way in ways:
            if layout := way(rules, size, width, height):
                return _with_shared_home(rules, layout)
    return _with_shared_home(rules, _crammed(rules, width, height))


def fan_step(layout: Layout) -> int:
    """From one card of the waste to the next."""
    return min(layout.pitch // 2, 4)


def _groups(rules: Rules) -> tuple[list[int | None], list[int | None]]:
    """The piles that give cards, and those that clear them. `None` is room for the waste's fan."""
    giving: list[int | None] = [each for each in (rules.stock, rules.waste) if each is not None]
    if rules.waste is not None and rules.draw > 1:
        giving.append(None)
    homes = rules.foundations[:1] if rules.home_rule.whole else rules.foundations
    clearing: list[int | None] = [*homes]
    if rules.pairs is not None:
        clearing.append(rules.pairs)
    return [*giving, *rules.reserves, *rules.cells], clearing


def _with_shared_home(rules: Rules, layout: Layout) -> Layout:
    for index in rules.foundations:
        layout.places.setdefault(index, layout.places[rules.foundations[0]])
    return layout


def _pitch(size: Size, slots: int, width: int) -> int | None:
    """Piles have a cell on each side for the cursor, and more if there is room."""
    pitch = min((width - 1) // max(slots, 1), size[0] + 1 + size[0] // 5)
    return pitch if pitch > size[0] else None


def _left(size: Size, pitch: int, slots: int, width: int) -> int:
    return (width - (slots - 1) * pitch - size[0]) // 2


def _least_depth(size: Size) -> int:
    return size[1] + (11 if size[1] <= 5 else 15)


def _row(piles: list[int | None], pitch: int, first: Place) -> dict[int, Place]:
    return {
        index: first._replace(x=first.x + slot * pitch)
        for slot, index in enumerate(piles)
        if index is not None
    }


def _stack(piles: list[int | None], size: Size, x: int, y: int) -> dict[int, Place]:
    return {
        index: Place(x, y + slot * (size[1] + 1), size[1], 0)
        for slot, index in enumerate(piles)
        if index is not None
    }


def _columns_below(rules: Rules, size: Size, width: int, height: int) -> Layout | None:
    giving, clearing = _groups(rules)
    slots = max(len(rules.columns), len(giving) + len(clearing))
    pitch, spare = _pitch(size, slots, width), height - size[1] - 1 - _least_depth(size)
    if pitch is None or spare < 0:
        return None
    # Where no waste is drawn, columns grow long, and on a low table they get every row.
    if spare < 8 and (beside := _columns_beside(rules, size, width, height)):
        return beside
    left, top = _left(size, pitch, slots, width), min(spare, 1)
    apart = 1 if rules.cells and slots == len(giving) + len(clearing) and left > 2 else 0
    homes = left + (slots - len(clearing)) * pitch + apart
    y = top + size[1] + (2 if spare > 6 else 1)
    columns = Place(_left(size, pitch, len(rules.columns), width), y, height - y, 1)
    places = _row(giving, pitch, Place(left - apart, top, size[1], 0))
    places |= _row(clearing, pitch, Place(homes, top, size[1], 0))
    return Layout(size, pitch, places | _row([*rules.columns], pitch, columns))


def _columns_beside(rules: Rules, size: Size, width: int, height: int) -> Layout | None:
    giving, clearing = _groups(rules)
    side, slots = giving + clearing, len(rules.columns) + 1
    pitch = _pitch(size, slots, width - 1)
    if pitch is None or rules.waste is not None or height - 1 < _least_depth(size):
        return None
    if len(side) * (size[1] + 1) > height:
        return None
    left = _left(size, pitch, slots, width - 1)
    places = _row([*rules.columns], pitch, Place(left, 1, height - 1, 0))
    return Layout(size, pitch, places | _stack(side, size, left + (slots - 1) * pitch + 1, 1))


def _spread(rules: Rules, pitch: int, step: int, first: Place) -> dict[int, Place]:
    return {
        index: first._replace(
            x=first.x + rules.piles[index].x * pitch // 2, y=first.y + rules.piles[index].y * step
        )
        for index in rules.spread
    }


def _extent(rules: Rules) -> tuple[int, int]:
    """The spread's width in cards, and the number of its rows after the first."""
    piles = [rules.piles[index] for index in rules.spread]
    return (max(pile.x for pile in piles) + 3) // 2, max(pile.y for pile in piles)


def _spread_above(rules: Rules, size: Size, width: int, height: int) -> Layout | None:
    giving, clearing = _groups(rules)
    foot = [*giving, None, *clearing] if clearing else giving
    across, rows = _extent(rules)
    pitch = _pitch(size, max(across, len(foot)), width)
    step = min((height - 2 * size[1] - 1) // max(rows, 1), (size[1] + 2) // 2)
    if pitch is None or step < max(size[1] // 2, 2):
        return None
    pitch = min(pitch, size[0] + 2 - size[0] % 2)
    spare = height - rows * step - 2 * size[1] - 1
    gap = min(spare // 3, 2)
    top = (spare - gap) // 2
    places = _spread(rules, pitch, step, Place(_left(size, pitch, across, width), top, size[1], 0))
    y = top + rows * step + size[1] + 1 + gap
    first = Place(_left(size, pitch + 1, len(foot), width), y, size[1], 1)
    if first.x < 1:
        return None
    return Layout(size, pitch, places | _row(foot, pitch + 1, first))


def _spread_between(rules: Rules, size: Size, width: int, height: int) -> Layout | None:
    giving, clearing = _groups(rules)
    across, rows = _extent(rules)
    pitch = _pitch(size, across + 2, width - 4)
    step = min((height - size[1]) // max(rows, 1), (size[1] + 2) // 2)
    tallest = max(len(giving), len(clearing)) * (size[1] + 1) - 1
    if pitch is None or step < max(size[1] // 2, 2) or None in giving or tallest > height:
        return None
    pitch = min(pitch, size[0] + 2 - size[0] % 2)
    left, top = _left(size, pitch, across, width), (height - rows * step - size[1]) // 2
    # At the top, since beside the last row a pile looks like one more card of it.
    y = min(top, height - tallest)
    places = _spread(rules, pitch, step, Place(left, top, size[1], 0))
    places |= _stack(giving, size, left - pitch - 2, y)
    return Layout(size, pitch, places | _stack(clearing, size, left + across * pitch + 2, y))


def _crammed(rules: Rules, width: int, height: int) -> Layout:
    """The smallest cards, in as many rows of piles as it takes."""
    giving, clearing = _groups(rules)
    size, pitch, across = (3, 2), 4, max((width - 1) // 4, 1)
    places: dict[int, Place] = {}
    head, y = giving + clearing, 0
    for start in range(0, len(head), across):
        places |= _row(head[start : start + across], pitch, Place(1, y, size[1], y))
        y += size[1] + 1
    if rules.spread:
        return Layout(size, pitch, places | _spread(rules, pitch, 1, Place(1, y, size[1], y)))
    bands, y = -(-len(rules.columns) // across), max(y, 1)
    across = -(-len(rules.columns) // bands)
    depth = (height - y + 1) // bands
    for start in range(0, len(rules.columns), across):
        places |= _row([*rules.columns[start : start + across]], pitch, Place(1, y, depth - 1, y))
        y += depth
    return Layout(size, pitch, places)
