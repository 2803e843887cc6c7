"""The baseline: a Textual app that counts keys."""

from textual.app import App, ComposeResult
from textual.widgets import Static


class Bare(App[None]):
    keys = 0

    def compose(self) -> ComposeResult:
        self.label = Static("Ready")
        yield self.label

    def on_key(self) -> None:
        self.keys += 1
        self.label.update(str(self.keys), layout=False)


Bare().run()
