"""The app that `textual run parlour.app:Parlour` starts."""

from parlour.core.registry import Registry
from parlour.store.paths import Home
from parlour.store.player import Player
from parlour.ui.shell import Shell

__all__ = ["Parlour"]


class Parlour(Shell):
    """Opens the lobby, with the profile last chosen."""

    def __init__(self) -> None:
        super().__init__(Player.named(Home.default(), None, Registry()))
