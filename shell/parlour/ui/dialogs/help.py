"""A game's rules and advice, and the keys that work where the player is."""

from collections.abc import Sequence
from typing import Any

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.dom import DOMNode
from textual.widgets import Markdown, Static

from parlour.api import Game
from parlour.core.words import printable, printable_lines
from parlour.ui.dialogs.base import Actions, Page
from parlour.ui.keymap import bindings, key_for


class HelpPage(Page[None]):
    BINDINGS = [("question_mark", "close"), ("k", "keys")]
    DEFAULT_CSS = """
    HelpPage.-page > #panel { max-width: 90; }
    HelpPage VerticalScroll { height: 1fr; scrollbar-size-vertical: 1; }
    HelpPage Markdown { padding: 1 1 0 1; }
    HelpPage MarkdownH2 { margin: 0 0 1 0; color: $accent; text-style: bold; }
    HelpPage Static.keys { padding: 0 1; }
    """

    def __init__(self, game: Game[Any], bound: Sequence[DOMNode]) -> None:
        super().__init__(game.title)
        self._game, self._bound = game, bound

    def body(self) -> ComposeResult:
        text = printable_lines(self._game.help.expandtabs())
        yield VerticalScroll(Markdown(text, open_links=False), Static(self._keys(), classes="keys"))

    def buttons(self) -> Actions:
        return {"Close": self.action_close, "Keys": self.action_keys}

    def action_keys(self) -> None:
        self.query_one(".keys").scroll_visible(top=True, animate=False)

    def _keys(self) -> Content:
        parts: list[str | tuple[str, str]] = [("Keys\n", "bold $accent")]
        for node in self._bound:
            for binding in bindings(node):
                if (
                    node is not self._bound[-1]
                    or node.check_action(binding.action, ()) is not False
                ):
                    key, does = key_for(self, binding), binding.tooltip or binding.description
                    parts += [(f"\n{key:>10}  ", "bold"), printable(does)]
        return Content.assemble(*parts)
