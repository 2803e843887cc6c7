"""What the store has to tell the player, kept until a screen or a command can show it."""

import re
from pathlib import Path

from parlour.core.words import printable
from parlour.store.paths import Home


class Notices:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._hidden: list[Path] = []
        self._told: list[str] = []
        self._taken = 0

    def hide_paths(self) -> None:
        """From now on no notice shows where a file is, as for a hosted player."""
        self._hidden = [self._home.data, self._home.config]

    def tell(self, text: str) -> None:
        """Keeps a notice for the player, unless they have had it."""
        if text not in self._told:
            self._told.append(text)

    def take(self) -> list[str]:
        """The notices that have not been shown yet."""
        notices = self._told[self._taken :]
        self._taken += len(notices)
        return [self.redact_paths(text) for text in notices]

    def redact_paths(self, text: str) -> str:
        for root in self._hidden:
            text = re.sub(re.escape(str(root)) + r"[^\s:]*", "a file on the host", text)
        return printable(text)
