"""The fast paint: changed cells go straight to the terminal, past Textual's compositor.

The compositor waits for its timer, and sends each changed row from its left edge: over ten
times the bytes for a cursor move. Where its internals have changed, `send_cells` declines.
"""

import time
from collections.abc import Mapping
from functools import cache
from typing import Any

from rich.console import Console
from textual.geometry import Region
from textual.widget import Widget


def send_cells(widget: Widget, runs: Mapping[Region, str]) -> bool:
    """Writes rendered runs of cells at once. If false, the caller must `refresh` them."""
    try:
        return _send(widget, runs)
    except (AttributeError, ImportError, TypeError):
        return False


def _send(widget: Widget, runs: Mapping[Region, str]) -> bool:
    app = widget.app
    if not widget.is_attached or not (screen := widget.screen).is_active or app._batch_count:
        return False
    if screen._layout_required or screen._repaint_required:
        return False
    corner, layers = widget.content_region.offset, screen._compositor.layers_visible
    patch, inset = "", widget.gutter.top_left
    for region, text in runs.items():
        place = region.translate(corner)
        row = layers[place.y] if 0 <= place.y < len(layers) else ()
        top = next((each for each in row if each[1].overlaps(place)), None)
        if top is None or top[0] is not widget or not top[1].contains_region(place):
            return False
        patch += f"\x1b[{place.y + 1};{place.x + 1}H{text}"
    widget._styles_cache.set_dirty(*(run.translate(inset) for run in runs))
    app._display(screen, _patch_class()(patch))
    time.sleep(0)  # Lets the driver's thread write it before we draw anything else.
    return True


@cache
def _patch_class() -> Any:
    from textual._compositor import CompositorUpdate

    class Patch(CompositorUpdate):
        def __init__(self, text: str) -> None:
            self._text = text

        def render_segments(self, console: Console) -> str:
            return self._text

    return Patch
