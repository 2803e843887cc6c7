"""`scores.toml`: the top ten of each game and variant, which the history can always rebuild."""

import contextlib
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from parlour.api import Refused
from parlour.core import record
from parlour.core.deals import portable
from parlour.core.safe_toml import FORMAT, TooNew, check_format, parse_toml, read_text
from parlour.store import files
from parlour.store.history import History, Result
from parlour.store.paths import Home, records

PLACES = 10
MAX_BYTES = 16 * 2**20
_HEAD = (
    f"# Parlour's high scores. An edited file is set aside, and made again.\nformat = {FORMAT}\n"
)
_TABLE, _ENTRY = "\n[[tables]]\n", "\n[[tables.entries]]\n"
_SHARED = ("game", "revision", "variant", "best", "settings")

Key = tuple[str, int, str]
Tables = dict[str, str]
"""Each table's text, under the lines that name it. Only those that are wanted get parsed."""


@dataclass(frozen=True)
class Placing:
    result: Result
    place: int | None
    """None if the game is not ranked, or is outside the top ten."""


def top(results: Iterable[Result]) -> list[Result]:
    """Assisted games get only the places that unassisted ones leave."""
    ranked = sorted((r for r in results if r.ranked), key=lambda r: (r.assisted, r.rank))
    return sorted(ranked[:PLACES], key=lambda result: result.rank)


class Scores:
    def __init__(self, home: Home, history: History, tell: Callable[[str], object]) -> None:
        self._home, self._history, self._tell = home, history, tell
        # While this exists, the history may hold something that the tables do not.
        self._pending = home.lock("scores").with_suffix(".pending")

    def table(self, key: Key) -> list[Result]:
        """Raises `TooNew`."""
        return _parse(self._current().get(_title(key), ""))

    def tables(self, game: str | None = None) -> list[list[Result]]:
        """Raises `TooNew`."""
        return [_parse(text) for text in self._of(game)]

    def leaders(self, game: str) -> list[Result]:
        """The first entry of each of a game's tables. Raises `TooNew`."""
        return [_parse(_ENTRY.join(text.split(_ENTRY)[:2]))[0] for text in self._of(game)]

    def add(self, path: Path, finished: record.Record) -> Placing:
        """Puts a game in the history, unless it has a better finish there. Raises `OSError`."""
        result = self._history.summary(path, finished)
        with files.locked(self._home.lock("scores")):
            try:
                tables: Tables | None = self._mended()
            except (TooNew, OSError) as error:
                self._tell(f"The game is kept, but {self._home.scores} is not updated. {error}")
                tables = None
            earlier = self._history.read([path] if path.exists() else [])
            if path.exists() and not earlier:
                path.rename(files.aside(path, "damaged"))
            if earlier and not result.beats(earlier[0]):
                result = earlier[0]
            else:
                self._pending.touch()
                files.write(path, record.dump(finished))
            if tables is None:
                return Placing(result, None)
            before = _parse(tables.get(_title(result.table), ""))
            table = top([result, *(each for each in before if each.record != result.record)])
            if earlier and earlier[0] in before and result.assisted > earlier[0].assisted:
                # It gave up an unassisted place, which an older game may have a claim to.
                self._write(tables := self._rebuilt())
                table = _parse(tables.get(_title(result.table), ""))
            elif table != before:
                self._write({**tables, _title(result.table): _dump(table)})
            self._pending.unlink(missing_ok=True)
        return Placing(result, table.index(result) + 1 if result in table else None)

    @contextlib.contextmanager
    def rebuilding(self) -> Iterator[None]:
        """Surrounds a change to the history. Raises `OSError`."""
        with files.locked(self._home.lock("scores")):
            self._pending.touch()
            yield
            with contextlib.suppress(TooNew):
                self._mended()

    def _of(self, game: str | None) -> list[str]:
        start = _title((game, 0, "")).partition("\n")[0] if game else ""
        return [text for text in self._current().values() if text.startswith(start)]

    def _current(self) -> Tables:
        try:
            if not self._pending.exists():
                with contextlib.suppress(Refused):
                    return self._read()
                if not self._home.scores.exists() and not self._home.history.exists():
                    return {}
            with files.locked(self._home.lock("scores")):
                return self._mended()
        except OSError as error:
            self._tell(f"The score file cannot be brought up to date: {files.reason(error)}.")
            return self._rebuilt()

    def _mended(self) -> Tables:
        """The tables, after whatever a crash or an editor left. The lock must be held."""
        path = self._home.scores
        try:
            tables = self._read()
        except TooNew as error:
            raise TooNew(f"{path}: {error}") from error
        except Refused as error:
            if path.exists():
                kept = path.rename(files.aside(path, "damaged"))
                self._tell(
                    f"The score file was damaged. {error} "
                    f"It has been rebuilt from the history, and the old one is kept as {kept}"
                )
            elif any(records(self._home.history)):
                self._tell("The score file was missing. It has been rebuilt from the history.")
        else:
            if not self._pending.exists():
                return tables
        self._write(tables := self._rebuilt())
        self._pending.unlink(missing_ok=True)
        return tables

    def _read(self) -> Tables:
        text = read_text(self._home.scores, MAX_BYTES)
        body, _, check = text.rpartition("\n# check ")
        if not body.startswith(_HEAD) or check.strip() != _check(body):
            if newer := re.search(r"^format *= *\d{1,9}\b", text, re.MULTILINE):
                check_format(parse_toml(newer[0]))
            check_format(parse_toml(text))
            raise Refused("It has been edited, or cut short.")
        return {part.partition("\nbest = ")[0]: part for part in body.split(_TABLE)[1:]}

    def _write(self, tables: Tables) -> None:
        body = _TABLE.join([_HEAD, *(text for _, text in sorted(tables.items()) if text)])
        files.write(self._home.scores, f"{body}\n# check {_check(body)}\n")

    def _rebuilt(self) -> Tables:
        """Every entry is proved by replay. The other games are taken at their word."""
        root = self._home.history
        results = {result.record: result for result in self._history.read(records(root))}
        proved: set[str] = set()
        while True:
            groups = defaultdict(list)
            for result in results.values():
                groups[result.table].append(result)
            tables = {key: top(group) for key, group in groups.items()}
            doubtful = {each.record for table in tables.values() for each in table} - proved
            if not doubtful:
                return {_title(key): _dump(table) for key, table in tables.items() if table}
            proved |= doubtful
            for name in doubtful:
                del results[name]
                results |= {r.record: r for r in self._history.read([root / name], prove=True)}


def _check(body: str) -> str:
    return f"{zlib.crc32(body.encode()):08x}"


def _title(key: Key) -> str:
    import tomli_w

    return tomli_w.dumps(dict(zip(_SHARED, key, strict=False))).rstrip("\n")


def _dump(table: list[Result]) -> str:
    import tomli_w

    rows = [asdict(result) | {"deal": portable(result.deal or 0)} for result in table]
    head = tomli_w.dumps({key: rows[0][key] for key in _SHARED[:-1]})
    head += "\n" + tomli_w.dumps({"tables": {"settings": rows[0]["settings"]}})
    entries = ({key: value for key, value in row.items() if key not in _SHARED} for row in rows)
    return _ENTRY.join([head, *map(tomli_w.dumps, entries)])


def _parse(text: str) -> list[Result]:
    table = parse_toml(_TABLE + text)["tables"][0]
    entries = table.pop("entries", [])
    return [Result(**table, **entry | {"deal": int(entry["deal"])}) for entry in entries]
