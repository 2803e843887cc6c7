"""What the store has to tell the player, kept until a screen or a command can show it."""

import re

from parlour.core.words import printable
from parlour.store.paths import Home


class Notices:
    """With `hide_paths`, as for a hosted player, no notice shows where a file is."""

    def __init__(self, home: Home, *, hide_paths: bool = False) -> None:
        self._hidden = [home.data, home.config] if hide_paths else []
        self._told: list[str] = []
        self._taken = 0

    def tell(self, text: str) -> None:
        """Keeps a notice for the player, unless they have had it."""
        text = self.redact_paths(text)
        if text not in self._told:
            self._told.append(text)

    def take(self) -> list[str]:
        """The notices that have not been shown yet."""
        notices = self._told[self._taken :]
        self._taken += len(notices)
        return notices

    def redact_paths(self, text: str) -> str:
        for root in self._hidden:
            text = re.sub(re.escape(str(root)) + r"[^\s:]*", "a file on the host", text)
        return printable(text)
