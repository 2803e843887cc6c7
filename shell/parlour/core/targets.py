"""The result to beat that a share code may carry. It is only its sender's word."""

from __future__ import annotations

import re
import zlib
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from parlour.api import Refused
from parlour.core.words import printable

PREFIX = "vs"
MAX_NAME = 24
_SPELT = re.compile(
    rf"{PREFIX}\.(-?\d{{1,18}})\.(\d{{1,10}})\.([wn])(a?)\.([^.]*)\.([0-9a-f]{{4}})",
    re.IGNORECASE | re.ASCII,
)
_DAMAGED = (
    "This challenge is damaged: it was cut short or changed on its way. Ask for it again, or "
    f"leave out the part from ':{PREFIX}' to play the deal with no target."
)


class Target(NamedTuple):
    score: int
    seconds: int
    won: bool = False
    assisted: bool = False
    name: str = ""

    def spelt(self, deal_code: str) -> str:
        """Such as `vs.3.95.n.Ada.1f2e`. The last part checks all of the code, to show damage."""
        name = quote(self.name[:MAX_NAME], safe="", errors="replace").replace(".", "%2E")
        how = ("w" if self.won else "n") + ("a" if self.assisted else "")
        text = f"{PREFIX}.{self.score}.{self.seconds}.{how}.{name}"
        return f"{text}.{_check(deal_code, text)}"

    @classmethod
    def read(cls, text: str, deal_code: str) -> Target:
        found = _SPELT.fullmatch(text)
        if not found or found[6].lower() != _check(deal_code, text.rpartition(".")[0]):
            raise Refused(_DAMAGED)
        name = unquote(found[5])
        if len(name) > MAX_NAME:
            raise Refused(f"The name in a challenge has at most {MAX_NAME} characters.")
        won, assisted = found[3].lower() == "w", bool(found[4])
        return cls(int(found[1]), int(found[2]), won, assisted, _shown(name))

    def table(self) -> dict[str, Any]:
        """As a record holds it."""
        return self._asdict()

    @classmethod
    def from_table(cls, table: object) -> Target | None:
        kinds = {"score": int, "seconds": int, "won": bool, "assisted": bool, "name": str}
        if not isinstance(table, dict):
            return None
        if any(type(table.get(key)) is not kind for key, kind in kinds.items()):
            return None
        target = cls(**{key: table[key] for key in kinds})
        return target._replace(name=_shown(target.name))


def _check(deal_code: str, text: str) -> str:
    return f"{zlib.crc32(f'{deal_code}:{text}'.lower().encode(errors='replace')) & 0xFFFF:04x}"


def _shown(name: str) -> str:
    return printable(" ".join(name.split()))[:MAX_NAME]
