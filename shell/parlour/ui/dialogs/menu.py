"""Every action of a screen as a button, for those that its own row has no room for."""

from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen

from parlour.ui.dialogs.base import Dialog
from parlour.ui.keymap import RESERVED, bindings, key_for, state_of
from parlour.ui.widgets.button_grid import ButtonGrid
from parlour.ui.widgets.buttons import Button

_CURSOR = ("choose", "quick", "next")
"""A table's keys that stand for what a finger does directly."""


class MenuPage(Dialog[None]):
    """Unlike the command palette it has no text field, which would raise a phone's keyboard."""

    DEFAULT_CSS = """
    MenuPage ButtonGrid { max-height: 16; }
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
        buttons = [
            Button("", key_for(self._under, binding), binding.description)
            for _, binding in self._entries
        ]
        yield ButtonGrid(buttons, self._run)

    def _run(self, index: int) -> None:
        node, binding = self._entries[index]
        self.action_close()
        self.app.call_next(self.app.run_action, binding.action, node)
