"""The text of `scores.toml`."""

import re
import zlib
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from parlour.api import Refused
from parlour.core.bundled import MARK
from parlour.core.deals import portable
from parlour.core.safe_toml import FORMAT, check_format, parse_toml, read_text
from parlour.store import files
from parlour.store.result import Key, Result, top

MAX_BYTES = 16 * 2**20
_HEAD = (
    f"# Parlour's high scores, wins first. An edited file is set aside, and made again.\n"
    f"format = {FORMAT}\n"
)
_FIRST_HEAD = "# Parlour's high scores. An edited file is set aside, and made again.\nformat = 1\n"
"""Release 1.0 ranked by score alone, and counted copies."""
_TABLE, _ENTRY = "\n[[tables]]\n", "\n[[tables.entries]]\n"
_BUNDLED = "\nbundled = true"
_OPTIONAL = {"bundled": False, "par": None, "par_won": False, "opening": None}
_SHARED = ("game", "revision", "variant", "bundled", "best", "settings")


class ScoreFile(NamedTuple):
    """Each table's text, under the lines that name it. Only those that are wanted get parsed."""

    texts: dict[str, str]
    outdated: bool = False
    """It can be shown, but needs a rebuild."""

    @classmethod
    def read(cls, path: Path) -> "ScoreFile":
        """Raises `Refused`, or `TooNew`."""
        text = read_text(path, MAX_BYTES)
        body, _, check = text.rpartition("\n# check ")
        if not body.startswith((_HEAD, _FIRST_HEAD)) or check.strip() != _check(body):
            if newer := re.search(r"^format *= *\d{1,9}\b", text, re.MULTILINE):
                check_format(parse_toml(newer[0]))
            else:
                check_format(parse_toml(text))
            raise Refused("It has been edited, or cut short.")
        texts = {part.partition("\nbest = ")[0]: part for part in body.split(_TABLE)[1:]}
        return cls(texts, outdated=not body.startswith(_HEAD))

    def write(self, path: Path) -> None:
        body = _TABLE.join([_HEAD, *(text for _, text in sorted(self.texts.items()))])
        files.write(path, f"{body}\n# check {_check(body)}\n")

    def with_tables(self, tables: dict[Key, list[Result]]) -> "ScoreFile":
        texts = dict(self.texts)
        for key, table in tables.items():
            if table:
                texts[_title(key)] = _dump(table)
            else:
                texts.pop(_title(key), None)
        return ScoreFile(dict(sorted(texts.items())))

    def table(self, key: Key) -> list[Result]:
        return _parse(self.texts.get(_title(key), ""))

    def tables(self, game: str | None = None) -> list[list[Result]]:
        return [_parse(text) for text in self._of(game)]

    def leaders(self, game: str) -> list[Result]:
        if self.outdated:
            return [table[0] for table in self.tables(game)]
        return [_parse(_ENTRY.join(text.split(_ENTRY)[:2]))[0] for text in self._of(game)]

    def _of(self, game: str | None) -> list[str]:
        """`game` is a storage key."""
        if game is None:
            return list(self.texts.values())
        wanted = _title((game, 0, ""))
        start, bundled = wanted.partition("\n")[0], wanted.endswith(_BUNDLED)
        return [
            text
            for title, text in self.texts.items()
            if title.startswith(start) and title.endswith(_BUNDLED) == bundled
        ]


def _check(body: str) -> str:
    return f"{zlib.crc32(body.encode()):08x}"


def _title(key: Key) -> str:
    import tomli_w

    game = key[0].removesuffix(f".{MARK}")
    title = tomli_w.dumps({"game": game, "revision": key[1], "variant": key[2]}).rstrip("\n")
    return title if game == key[0] else title + _BUNDLED


def _dump(table: list[Result]) -> str:
    import tomli_w

    rows = [_row(result) for result in table]
    head = f"{_title(table[0].table)}\n{tomli_w.dumps({'best': table[0].best})}"
    head += "\n" + tomli_w.dumps({"tables": {"settings": rows[0]["settings"]}})
    entries = ({key: value for key, value in row.items() if key not in _SHARED} for row in rows)
    return _ENTRY.join([head, *map(tomli_w.dumps, entries)])


def _row(result: Result) -> dict[str, Any]:
    row = vars(result) | {"deal": portable(result.deal or 0)}
    for key, default in _OPTIONAL.items():
        if row[key] is default:
            del row[key]
    return row


def _parse(text: str) -> list[Result]:
    return list(_parsed(text))


@lru_cache(maxsize=64)
def _parsed(text: str) -> tuple[Result, ...]:
    table = parse_toml(_TABLE + text)["tables"][0]
    results = []
    for entry in table.pop("entries", []):
        entry["deal"] = int(entry["deal"])
        # Release 1.0's entries lack these two.
        entry.setdefault("id", PurePosixPath(entry["record"]).stem)
        entry.setdefault("ended_early", False)
        results.append(Result(**table, **entry))
    return tuple(top(results))
