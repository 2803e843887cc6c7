"""An app that finishes with each key or click before it looks at the next."""

from typing import Any

from textual import events
from textual.dom import DOMNode
from textual.screen import Screen
from textual.widget import Widget

from parlour.compat.app import drained
from parlour.compat.widget import as_failure
from parlour.table import Table
from parlour.ui.keymap import KeymapApp

_PATIENCE = 2.0
_ROUNDS = 4


class OrderlyApp(KeymapApp):
    """Textual hands input to widgets as messages, and goes on to the next at once. In a burst,
    later keys would then overtake earlier ones, or go to a screen that is about to close.
    """

    _busy: list[DOMNode] = []
    """The widgets that may still be working on the last input."""
    _settled: Screen[Any] | None = None

    def capture(self, event: events.Event) -> bool:
        """Sees all input first, and says whether that is the end of it."""
        return False

    def unbound(self, key: str) -> None:
        """Called with a key that no action has taken."""

    async def on_event(self, event: events.Event) -> None:
        if (
            not isinstance(event, events.Key | events.MouseEvent | events.Paste)
            or event.is_forwarded
        ):
            await super().on_event(event)
            return
        await self._settle()
        if self.is_exiting or not self.screen_stack:
            return
        try:
            if not self.capture(event):
                await self._deliver(event)
        except Exception as error:
            self.handle_failure(error)
        except SystemExit as error:
            self.handle_failure(as_failure(error))

    def on_key(self, event: events.Key) -> None:
        """A key that bubbles up has been through the bindings, and is by now out of its turn."""
        event.prevent_default()

    async def _deliver(self, event: events.Key | events.MouseEvent | events.Paste) -> None:
        screen, target = self.screen, self._target_of(event)
        bound = isinstance(event, events.Key) and await self.run_binding(event.key)
        if not bound:
            if isinstance(event, events.Key):
                self.unbound(event.key)
            await super().on_event(event)
        if not isinstance(target, Table):
            # Twice, since a widget answers an event by posting itself a message.
            self._busy = (target or screen).ancestors_with_self[:-1] * 2
        elif not bound:
            self._busy = [target]

    def _target_of(self, event: events.Event) -> Widget | None:
        if isinstance(event, events.MouseEvent):
            under = self.screen.get_widgets_at(event.x, event.y)
            return self.mouse_captured or next((each for each, _ in under), None)
        self.app_focus = True
        return self.screen.focused

    async def _settle(self) -> None:
        for _ in range(_ROUNDS):
            busy, self._busy = self._busy, []
            if self.screen_stack and self.screen is not self._settled:
                self._settled = self.screen
                busy.append(self.screen)
            if not busy:
                return
            for node in busy:
                await drained(node, _PATIENCE)
            await self.run_next_callbacks()
