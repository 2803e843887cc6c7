"""Steers round a fault in Textual's wrapping of text."""

from functools import cache
from typing import Any

from textual.content import Content


@cache
def allow_any_width() -> None:
    """In Textual 8.2, wrapping raises `ValueError` if a widget's padding leaves no column.

    Any widget with text can be squeezed to that, a plugin's too. So the text always gets one
    column, and the widget crops it.
    """
    wrap = Content._wrap_and_format

    def wrap_with_room(self: Content, width: int, *more: Any, **named: Any) -> Any:
        least = 2 * named.get("line_pad", 0) + 1
        return wrap(self, max(width, least), *more, **named)

    Content._wrap_and_format = wrap_with_room  # type: ignore[method-assign]
