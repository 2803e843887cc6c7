"""Steers round a fault in Textual's command palette."""

from typing import Any

from textual import events
from textual.screen import Screen


def would_crash(event: events.Event, screen: Screen[Any]) -> bool:
    """In Textual 8.2, paging a list that is hidden or has no room raises `KeyError`."""
    if not isinstance(event, events.Key) or event.key not in ("pageup", "pagedown"):
        return False
    return any(not each.scrollable_content_region for each in screen.query("CommandList"))
