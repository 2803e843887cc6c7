"""The rows of keys and buttons at the foot of a screen."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import Any

from rich.cells import cell_len
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen

from parlour.canvas import Canvas, _fitted
from parlour.ui.widgets.canvas_widget import CanvasWidget

_NAMES = {
    **dict(zip(("left", "right", "up", "down"), "←→↑↓", strict=True)),
    **{"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "question_mark": "?"},
}


def bindings(node: DOMNode | type[DOMNode]) -> tuple[Binding, ...]:
    """The bindings that have ids, each once, with the keys that they were declared with."""
    return _declared(node if isinstance(node, type) else type(node))


@cache
def _declared(kind: type[DOMNode]) -> tuple[Binding, ...]:
    found: dict[str, Binding] = {}
    for key, binding in kind._merged_bindings or ():
        if binding.id:
            earlier = found.get(binding.id)
            found[binding.id] = binding.with_key(f"{earlier.key},{key}" if earlier else key)
    return tuple(found.values())


def shortcut(key: str, action: str, label: str, help: str, show: bool = False) -> Binding:
    """A binding that players can change, under its action's name."""
    return Binding(key, action, label, id=action, tooltip=help, show=show)


@cache
def key_name(key: str) -> str:
    """A key of Textual's as players know it."""
    from textual.keys import key_to_character

    if "+" in key[1:]:
        held, _, key = key.rpartition("+")
        return f"^{key}" if held == "ctrl" else f"{held.title()}+{key_name(key)}"
    char = key_to_character(key) or ""
    return _NAMES.get(key) or (char if char.strip() and char.isprintable() else key.title())


def clashes(screen: Screen[Any], nodes: Sequence[DOMNode]) -> Iterator[str]:
    """A notice for each key that the profile gives to an action while another has it."""
    keymap = screen.app._keymap
    every = [binding for node in nodes for binding in bindings(node)] if keymap else []
    keys = {each.id: keys_for(screen, each) for each in every}
    for (one, mine), (other, theirs) in combinations(keys.items(), 2):
        for key in set(mine).intersection(theirs) if {one, other} & keymap.keys() else ():
            yield (
                f"Both {one} and {other} have the key {key_name(key)}, so only one can use it. "
                "Change one in Options."
            )


def keys_for(screen: Screen[Any], binding: Binding) -> list[str]:
    """The keys that do this now: the player's own choice, if they have made one."""
    return screen.app._keymap.get(binding.id or "", binding.key).split(",")


def key_for(screen: Screen[Any], binding: Binding) -> str:
    """The first of them, as players know it."""
    return key_name(keys_for(screen, binding)[0])


class Buttons(CanvasWidget):
    """A button for each of the screen's shown bindings. It is also the footer of keys."""

    def __init__(self, label: Callable[[Binding], str | None]) -> None:
        super().__init__()
        self._label = label

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(0, 0, canvas.width, 1, "on bar")
        shown = []
        for binding in bindings(self.screen):
            label = self._label(binding)
            if label and (enabled := self.screen.check_action(binding.action, ())) is not False:
                shown.append((key_for(self.screen, binding), label, binding.action, enabled))
        spare = canvas.width - sum(cell_len(key + label) + 2 for key, label, _, _ in shown) + 1
        after = " " if spare >= len(shown) else ""
        before = " " if spare >= 2 * len(shown) else ""
        x = max(spare - len(shown) * len(before + after), 0) // 2
        for key, label, action, enabled in shown:
            paper = " on button" if enabled and before else ""
            styles = ("bold accent", "text") if enabled else ("dim muted", "dim muted")
            end = canvas.text(x, 0, before + key, styles[0] + paper)
            end = canvas.text(end, 0, f" {label}{after}", styles[1] + paper)
            canvas.spot(action, x, 0, end - x, 1)
            x = end + 1

    def press(self, spot: str) -> str:
        return spot


def draw_keys(canvas: Canvas, keys: list[tuple[str, str]]) -> None:
    """As many as fit, in the middle of one row."""
    while (width := sum(cell_len(key + label) + 3 for key, label in keys) - 2) > canvas.width:
        keys = keys[:-1]
    x = (canvas.width - width) // 2
    for key, label in keys:
        x = canvas.text(canvas.text(x, 0, key, "bold text"), 0, f" {label}  ", "muted")


def draw_ends(canvas: Canvas, left: list[tuple[str, str]], right: list[tuple[str, str]]) -> None:
    """A row with styled items at each end. Those on the left give way."""
    canvas.fill(0, 0, canvas.width, 1, "on bar")
    edge = canvas.width - sum(cell_len(text) + 2 for text, _ in right) + 1
    for x, items, limit in ((1, left, edge - 2), (edge, right, canvas.width)):
        for text, style in items:
            x = canvas.text(x, 0, _fitted(text, max(limit - x, 0)), style) + 2
