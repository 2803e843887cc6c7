"""Lets the player give any action another key."""

from collections.abc import Mapping, Sequence

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.dom import DOMNode

from parlour.ui.dialogs.base import Actions, Line, Page
from parlour.ui.keymap import bindings, key_name, keys_for
from parlour.ui.widgets.rows import Rows

_HOW = "Choose an action, press Enter, and then press its new key."
_RESERVED = ("ctrl+c", "ctrl+q", "ctrl+p")


class KeysPage(Page):
    def __init__(self, bound: Sequence[DOMNode | type[DOMNode]]) -> None:
        super().__init__("Keys")
        found = {each.id: each for node in bound for each in bindings(node)}
        self._all = [each for each in found.values() if each.key not in _RESERVED]
        self._rows = Rows(
            {"Action": 0, "Keys": 16, "Name in a profile": 18}, self._cells, self._ask
        )
        self._rows.fill(self._all)
        self._how, self._waiting = Line(_HOW), False

    def body(self) -> ComposeResult:
        yield from (self._how, self._rows)
        if all(each.id != "undo" for each in self._all):
            yield Line(
                "These are the lobby's. For a game's keys, open Options at its table.", "muted"
            )

    def buttons(self) -> Actions:
        return {"Change": self._ask, "Reset all": self._reset, "Done": self.action_close}

    def capture(self, event: events.Event) -> bool:
        if super().capture(event):
            return True
        if not self._waiting or not isinstance(event, events.Key | events.MouseDown):
            return False
        self._waiting = False
        self._how.set(_HOW)
        if isinstance(event, events.Key) and event.key != "escape":
            self._bind(self._rows.current, event.key)
        return isinstance(event, events.Key)

    def _cells(self, binding: Binding) -> list[str]:
        keys = " ".join(map(key_name, keys_for(self, binding)))
        return [binding.tooltip or binding.description, keys, binding.id or ""]

    def _ask(self) -> None:
        self._waiting = True
        self.complain("")
        self._how.set(f"Press the new key for: {self._cells(self._rows.current)[0]}. Esc cancels.")

    def _bind(self, binding: Binding, key: str) -> None:
        rival = next((b for b in self._all if b is not binding and key in keys_for(self, b)), None)
        if rival or key in _RESERVED:
            taken = self._cells(rival)[0] if rival else "Parlour itself"
            self.complain(f"{key_name(key)} is taken by: {taken}.")
        else:
            self._set({**self.player.profile.prefs.keys, binding.id or "": key})

    def _reset(self) -> None:
        ours = {binding.id for binding in self._all}
        self._set({k: v for k, v in self.player.profile.prefs.keys.items() if k not in ours})

    def _set(self, keys: Mapping[str, str]) -> None:
        self.player.profile.set_prefs(keys=keys)
        self.shell.apply_prefs()
