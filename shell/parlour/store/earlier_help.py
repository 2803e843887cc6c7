"""Release 1.0 marked a game as assisted, but kept no note of its deal. This finds such games."""

import contextlib
from collections.abc import Iterator

from parlour.api import Refused
from parlour.core import record
from parlour.core.record import Record
from parlour.core.safe_toml import read_text
from parlour.store import files
from parlour.store.paths import Home, records


def is_noted(home: Home, owner: str) -> bool:
    return home.help_noted(owner).exists()


def set_noted(home: Home, owner: str) -> None:
    """Spares later games the search. It is only a cache: a second search adds nothing."""
    with contextlib.suppress(OSError):
        files.write(home.help_noted(owner), "The notes have every assisted game.\n", wait=False)


def assisted_records(home: Home, owner: str) -> Iterator[Record]:
    """Saved or finished. Only a file with the line that Parlour writes for help is parsed."""
    for root in (home.saves, home.history):
        for path in records(root, owner):
            with contextlib.suppress(OSError, Refused):
                text = read_text(path)
                if "\nassisted = true" in text and (found := record.parse(text)).assisted:
                    yield found
