"""How much of a host's disk a player may fill."""

import contextlib
import fnmatch
import math
from collections.abc import Iterator
from typing import NamedTuple

from parlour.store.paths import Home, owners, record_entries, records
from parlour.store.saves import latest_versions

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
        left = self.limit
        for size in self._sizes():
            left -= math.ceil(size / _BLOCK) * _BLOCK
            if left <= 0:
                break
        return left <= 0

    def _sizes(self) -> Iterator[int]:
        """A save's older versions are about to go, so they are not charged."""
        names = [self.pattern]
        if "*" in self.pattern:
            names = fnmatch.filter(owners(self.home.saves), self.pattern)
        for name in names:
            for save in latest_versions(records(self.home.saves, name)):
                yield save.size
            for entry in record_entries(self.home.history, name):
                with contextlib.suppress(OSError):
                    yield entry.stat().st_size
