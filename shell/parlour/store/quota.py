"""How much of a host's disk a player may fill."""

import contextlib
import fnmatch
from typing import NamedTuple

from parlour.store.paths import Home, owners, record_entries

_BLOCK = 4096


class Quota(NamedTuple):
    """`limit` is the bytes that a profile's games may take, in whole blocks.

    A `pattern` with a star is shared by the guests who are here: those with a folder of saves.
    What departed guests leave is kept small by `Scores.prune`, and is charged to nobody.
    """

    home: Home
    pattern: str
    limit: int

    def is_full(self) -> bool:
        names = [self.pattern]
        if "*" in self.pattern:
            names = fnmatch.filter(owners(self.home.saves), self.pattern)
        left = self.limit
        for name in names:
            for root in (self.home.saves, self.home.history):
                for entry in record_entries(root, name):
                    with contextlib.suppress(OSError):
                        left -= -(-entry.stat().st_size // _BLOCK) * _BLOCK
                    if left <= 0:
                        return True
        return left <= 0
