"""How hard each variation is, for the Change Rules dialog."""

from __future__ import annotations

from parlour.api import Settings


def describe(settings: Settings) -> str | None:
    """One line on how hard these rules are, or None if they have not been measured."""
    return None
