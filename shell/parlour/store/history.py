"""Finished games: the source of truth for scores and statistics."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any

from parlour.api import Game, Refused
from parlour.core import record
from parlour.core.deals import daily
from parlour.core.faults import PluginFault
from parlour.core.registry import Registry
from parlour.core.session import Session
from parlour.core.settings import plain, variant_key
from parlour.core.words import printable
from parlour.store import files
from parlour.store.paths import Home, owned, owner_of, records

_RESULT = {"score": int, "status": str, "best": str, "variant": str}
"""The keys of a record's `[result]`. They let it be ranked without its plugin."""


@dataclass(frozen=True)
class Result:
    game: str
    revision: int
    variant: str
    settings: dict[str, Any]
    best: str
    player: str
    score: int
    status: str
    """A game's own status, or `"abandoned"`."""
    seconds: float
    date: str
    """ISO 8601, in the player's local time."""
    deal: int | None
    assisted: bool
    record: str
    """The file, below `history/`."""

    @property
    def ranked(self) -> bool:
        return self.deal is not None and self.status != "abandoned"

    @property
    def table(self) -> tuple[str, int, str]:
        return self.game, self.revision, self.variant

    @property
    def rank(self) -> tuple[int, float, str, str]:
        """Less is better."""
        return self.score * (1 if self.best == "low" else -1), self.seconds, self.date, self.record

    def beats(self, other: Result) -> bool:
        """Of two finishes of one game, this is the one to keep."""
        mine = (self.status == "won", self.status != "abandoned", -self.rank[0])
        return mine > (other.status == "won", other.status != "abandoned", -other.rank[0])


class History:
    def __init__(self, home: Home, registry: Registry, tell: Callable[[str], object]) -> None:
        self._home, self._root, self._registry, self._tell = home, home.history, registry, tell

    def path_for(self, owner: str, session: Session[Any]) -> Path:
        """A deal of the day goes in that day's folder, so a streak needs no file to be read."""
        folder = owned(self._root, owner) / session.game.id
        if session.extra.get("daily") is True and session.number:
            folder = folder / "daily" / str(session.number)
        return folder / f"{session.id}.toml"

    def stamped(self, session: Session[Any], title: str | None) -> record.Record:
        """The session's record, with its date and result."""
        extra = {**session.extra, "date": datetime.now().astimezone().replace(microsecond=0)}
        named = {"player": title} if title else {}
        return replace(session.record(), extra={**extra, **named, "result": _outcome(session)})

    def result(self, path: Path, *, prove: bool = False) -> Result:
        """Replays the record if it states no result, or to `prove` it while its game is here."""
        found = record.read(path)
        stated = found.extra.get("result")
        sound = isinstance(stated, dict) and all(
            type(stated.get(k)) is t for k, t in _RESULT.items()
        )
        if not sound or (prove and self._installed(found)):
            session = Session.replay(self._registry.game(found.game), found)
            extra = {**found.extra, "result": _outcome(session)}
            found = replace(found, settings=plain(session.settings), extra=extra)
        return self.summary(path, found)

    def summary(self, path: Path, found: record.Record) -> Result:
        when, title = found.extra.get("date"), found.extra.get("player")
        if not isinstance(when, date):
            when = datetime.fromtimestamp(int(path.stat().st_mtime)).astimezone()
        return Result(
            game=found.game,
            revision=found.revision,
            settings=json.loads(json.dumps(dict(found.settings), default=str)),
            player=printable(title if isinstance(title, str) else owner_of(self._root, path))[:64],
            seconds=round(found.seconds, 3),
            date=when.isoformat(),
            deal=found.deal,
            assisted=found.assisted,
            record=printable(path.relative_to(self._root).as_posix()),
            **{key: found.extra["result"][key] for key in _RESULT},
        )

    def read(self, paths: Iterable[Path], *, prove: bool = False) -> list[Result]:
        """A record that cannot be read is told of, and left as it is."""
        found = []
        for path in paths:
            try:
                found.append(self.result(path, prove=prove))
            except (Refused, PluginFault, OSError) as error:
                self._tell(f"A finished game is left out of the scores. {path}: {error}")
        return found

    def results(self, owner: str) -> list[Result]:
        """All of one profile's games, the oldest first. A cache spares reading each again."""
        cache = self._home.cache(owner)
        try:
            known = {
                stamp: Result(**each) for stamp, each in json.loads(cache.read_bytes()).items()
            }
        except (OSError, ValueError, TypeError, AttributeError, RecursionError):
            known = {}
        found = {}
        for path in records(self._root, owner):
            with contextlib.suppress(OSError):
                about = path.stat()
                stamp = f"{about.st_mtime_ns:020} {about.st_size} {path}"
                for result in [known[stamp]] if stamp in known else self.read([path]):
                    found[stamp] = result
        if found.keys() != known.keys():
            with contextlib.suppress(OSError):
                files.write(cache, json.dumps({k: asdict(v) for k, v in found.items()}), wait=False)
        return [found[stamp] for stamp in sorted(found, key=lambda s: (found[s].date[:19], s))]

    def of_today(self, game: Game[Any]) -> list[Result]:
        """Everybody's results on the deal of the day."""
        return self.read(owned(self._root, "").glob(f"*/{game.id}/daily/{daily()}/*.toml"))

    def streak(self, owner: str, game: Game[Any]) -> tuple[int, bool]:
        """On how many days running the deal of the day was finished, and whether today is one."""
        folder = owned(self._root, owner) / game.id / "daily"

        def done(days_ago: int) -> bool:
            return any((folder / str(daily(date.today() - timedelta(days_ago)))).glob("*.toml"))

        days, today = 1, done(0)
        while done(days):
            days += 1
        return days - (not today), today

    def open(self, result: Result) -> Session[Any]:
        path = self._root / result.record
        if ".." in path.parts or not path.is_relative_to(self._root):
            raise Refused("This entry points outside the history.")
        found = record.read(path)
        return Session.replay(self._registry.game(found.game), found)

    def _installed(self, found: record.Record) -> bool:
        return (found.game, found.revision) in ((g.id, g.revision) for g in self._registry.games)


def _outcome(session: Session[Any]) -> dict[str, Any]:
    return {
        "score": session.score,
        "status": "abandoned" if session.status == "playing" else session.status,
        "best": session.game.best,
        "variant": variant_key(session.game, session.settings),
    }
