"""Variations to beat in turn. A little look-ahead wins each less often than the one before."""

from parlour.api import Settings

LADDER: dict[str, Settings] = {
    "gentle": {"right": (1, 2), "rank": "near", "suit": "colour"},
    "near-ranks": {"right": (1, 2), "rank": "near"},
    "beginner": {"right": (1, 2)},
    "long-jump": {"left": (1, 2, 3)},
    "traditional": {"left": (1, 3)},
    "standard": {},
    "neighbours": {"left": (1,), "rank": "near", "suit": "colour"},
}
