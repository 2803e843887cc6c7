"""Where an arrow key takes the cursor, among spots of any size and arrangement."""

from collections.abc import Mapping

from parlour.drawing.cells import Spot


def step(spots: Mapping[str, Spot], here: Spot, dx: int, dy: int, wrap: bool) -> str | None:
    """The nearest spot that way. With `wrap`, left and right go in the order of drawing."""
    if wrap and dx and here in spots.values():
        names, index = list(spots), list(spots.values()).index(here) + dx
        return names[index] if 0 <= index < len(names) else None
    ranked = []
    for name, spot in spots.items():
        across, down = _offset(here, spot)
        ahead, aside = (across * dx, abs(down)) if dx else (down * dy, abs(across))
        # Spots that overlap sideways are in line; a spot that overlaps ahead is not beyond.
        wide, tall = here.width + spot.width, 2 * (here.height + spot.height)
        in_line = aside < (tall if dx else wide)
        if ahead > 0 and (in_line or ahead >= (wide if dx else tall)):
            ranked.append((not in_line and bool(dx), ahead + 2 * aside, name))
    return min(ranked, key=lambda each: each[:2])[2] if ranked else None


def nearest(spots: Mapping[str, Spot], here: Spot) -> str | None:
    return min(spots, key=lambda name: sum(map(abs, _offset(here, spots[name]))), default=None)


def _offset(a: Spot, b: Spot) -> tuple[int, int]:
    """From centre to centre, in half widths of a cell. A cell is twice as tall as it is wide."""
    return 2 * (b.x - a.x) + b.width - a.width, 2 * (2 * (b.y - a.y) + b.height - a.height)
