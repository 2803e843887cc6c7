"""An app that finishes with each key or click before it looks at the next."""

import asyncio
from typing import Any

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.message_pump import MessagePump
from textual.screen import Screen

from parlour.table import Table, _unexited
from parlour.ui.base_screen import BaseScreen

_PATIENCE = 2.0
_ROUNDS = 4


class OrderlyApp(App[None]):
    """Textual hands input to widgets as messages, and goes on to the next at once. In a burst,
    later keys would then overtake earlier ones, or go to a screen that is about to close.
    """

    _busy: list[DOMNode] = []
    """The widgets that may still be working on the last input."""
    _settled: Screen[Any] | None = None

    async def on_event(self, event: events.Event) -> None:
        if (
            not isinstance(event, events.Key | events.MouseEvent | events.Paste)
            or event.is_forwarded
        ):
            await super().on_event(event)
            return
        await self._settle()
        if self._exit or not self.screen_stack:
            return
        screen = self.screen
        try:
            if isinstance(screen, BaseScreen) and screen.capture(event):
                return
            if isinstance(event, events.MouseEvent):
                under = next((each for each, _ in screen.get_widgets_at(event.x, event.y)), None)
                target = self.mouse_captured or under
            else:
                self.app_focus = True
                target = screen.focused
            bound = isinstance(event, events.Key) and (
                await self._check_bindings(event.key, True) or await self._check_bindings(event.key)
            )
            if not bound:
                if isinstance(event, events.Key) and isinstance(screen, BaseScreen):
                    screen.unbound(event.key)
                await super().on_event(event)
            if isinstance(target, Table):
                self._busy = [target] * (not bound)
            else:
                # Twice, since a widget answers an event by posting itself a message.
                self._busy = (target or screen).ancestors_with_self[:-1] * 2
        except Exception as error:
            self._handle_exception(error)
        except SystemExit as error:
            self._handle_exception(_unexited(error))

    async def _on_key(self, event: events.Key) -> None:
        """A key that bubbles up has been through the bindings, and is by now out of its turn."""
        event.prevent_default()

    async def _settle(self) -> None:
        for _ in range(_ROUNDS):
            busy, self._busy = self._busy, []
            if self.screen_stack and self.screen is not self._settled:
                self._settled = self.screen
                busy.append(self.screen)
            if not busy:
                return
            for node in busy:
                await _drained(node)
            await self._flush_next_callbacks()


async def _drained(node: MessagePump) -> None:
    """Waits until `node` has dealt with its messages, or has stopped."""
    done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
    if node._task and node.call_later(done.set_result, None):
        await asyncio.wait([done, node._task], timeout=_PATIENCE, return_when="FIRST_COMPLETED")
