"""Every action of a screen as a button, for those that its own row has no room for."""

from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen

from parlour.ui.dialogs.base import Dialog
from parlour.ui.keymap import RESERVED, bindings, key_for, state_of
from parlour.ui.widgets.button_grid import LEAST_WIDTH, ButtonGrid
from parlour.ui.widgets.buttons import Button
from parlour.ui.widgets.canvas_widget import wrapped

_CURSOR = ("choose", "quick", "next")
"""A table's keys that stand for what a finger does directly."""


class MenuPage(Dialog[None]):
    """Unlike the command palette it has no text field, which would raise a phone's keyboard."""

    DEFAULT_CSS = """
    MenuPage.-wide > #panel { width: 80; padding: 0; }
    MenuPage ButtonGrid { max-height: 17; }
    MenuPage.-narrow ButtonGrid { max-height: 32; }
    """

    def __init__(self, screen: Screen[Any]) -> None:
        super().__init__("More")
        self._under = screen
        found: list[tuple[DOMNode, Binding]] = [
            (screen, each) for each in bindings(screen) if each.key not in RESERVED
        ]
        if table := screen.focused:
            found += [
                (table, each)
                for each in bindings(table)
                if (each.tooltip or each.show) and each.id not in _CURSOR
            ]
        self._entries = [
            (node, binding)
            for node, binding in found
            if binding.description and state_of(node, binding)
        ]

    def body(self) -> ComposeResult:
        yield ButtonGrid([self._button(*entry) for entry in self._entries], self._run)

    def _button(self, node: DOMNode, binding: Binding) -> Button:
        """A finger needs no key, which leaves a row to say what a table's own action does."""
        if not self.touch:
            return Button("", key_for(self._under, binding), binding.description)
        fits = binding.tooltip and len(wrapped(binding.tooltip, LEAST_WIDTH)) <= 2
        label = binding.tooltip if fits and node is not self._under else binding.description
        return Button("", "", label)

    def _run(self, index: int) -> None:
        node, binding = self._entries[index]
        self.action_close()
        self.app.call_next(self.app.run_action, binding.action, node)
