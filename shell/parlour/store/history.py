"""Finished games: the source of truth for scores and statistics.

Where a record is says what it earned, so a streak needs no file to be read. Below a player's
folder for a game, `daily/NUMBER/` has the games that were played out on their day, and
`dated/NUMBER/` the other games of a day's deal. A game's first finish is `ID.toml`, and its later
ones are in `ID.later/`. No finish is written over another, so windows need no lock.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any

from parlour.api import Game, Refused
from parlour.core import record
from parlour.core.bundled import is_classic, is_marked, record_mark, storage_key
from parlour.core.deals import daily, day_of
from parlour.core.faults import PluginFault
from parlour.core.registry import Registry
from parlour.core.session import Session
from parlour.core.settings import plain, variant_key
from parlour.core.words import printable
from parlour.store import files, pending
from parlour.store.paths import Home, owned, owner_of, records, records_in
from parlour.store.result import Result, counted

__all__ = ["History", "Result"]

EARNED, DATED = "daily", "dated"
_LATER = ".later"
_RESULT = {"score": int, "status": str, "best": str, "variant": str}
"""The keys of a record's `[result]`. They let it be ranked without its plugin."""


class History:
    def __init__(self, home: Home, registry: Registry, tell: Callable[[str], object]) -> None:
        self._home, self._root, self._registry, self._tell = home, home.history, registry, tell

    def add(self, owner: str, session: Session[Any], title: str | None = None) -> Result:
        """Keeps this finish, unless the game has one as good. Returns the one that stands.

        It never waits. `Scores.place` then syncs it and ranks it. Raises `OSError`.
        """
        finished = self.stamped(session, title)
        home = owned(self._root, owner) / storage_key(session.game)
        paths = _files(home, session.number, session.id)
        finish = self.summary(home / f"{session.id}.toml", finished)
        earlier = [each for each in self.read(paths) if each.identity == finish.identity]
        rivals = [each for each in earlier if finish.assisted or not each.assisted]
        standing = [each for each in counted(rivals) if not finish.beats(each)]
        earns = finish.played_out and session.number == daily()
        if standing and (not earns or any(map(earned_streak, earlier))):
            return standing[0]
        outdone = [each for each in earlier if _replaces(finish, each)]
        earns = earns or any(map(earned_streak, outdone))
        path = _folder(home, session.number, earns) / f"{session.id}.toml"
        if paths:
            path = path.with_suffix(_LATER) / f"{os.urandom(4).hex()}.toml"
        if earns:
            finished = replace(finished, extra={**finished.extra, "daily": True})
        for each in earlier:
            if each.par is not None and each.opening is not None:
                finished = _with_par(finished, each.par, each.par_won, each.opening)
        with pending.changing(self._home, [path]):
            files.supersede(None, path, record.dump(finished))
        for each in outdone:
            files.retire(self.path(each), after=path)
        return standing[0] if standing else self.summary(path, finished)

    def has(self, owner: str, session: Session[Any]) -> bool:
        """Whether this game has been counted, with any finish."""
        home = owned(self._root, owner) / storage_key(session.game)
        return bool(_files(home, session.number, session.id))

    def of_game(self, owner: str, session: Session[Any]) -> list[Result]:
        """The finishes of this game that are written down."""
        home = owned(self._root, owner) / storage_key(session.game)
        return self.read(_files(home, session.number, session.id))

    def keep_par(self, result: Result, score: int, won: bool, opening: int) -> None:
        """Writes par into each record of the game. It waits for the disk, and raises `OSError`."""
        for path in [self.path(each) for each in self.finishes(result) if each.par is None]:
            with contextlib.suppress(Refused), pending.changing(self._home, [path]):
                files.rewrite(path, record.dump(_with_par(record.read(path), score, won, opening)))

    def finishes(self, result: Result) -> list[Result]:
        """What is written down of the game that `result` is a finish of, copies apart."""
        home = owned(self._root, result.owner) / result.game_key
        found = self.read({self.path(result), *_files(home, result.deal, result.id)})
        return [each for each in found if each.identity == result.identity]

    def path(self, result: Result) -> Path:
        return self._root / result.record

    def stamped(self, session: Session[Any], title: str | None) -> record.Record:
        """The session's record, with its date and result."""
        extra = {k: v for k, v in session.extra.items() if k not in ("daily", "player", "par")}
        extra |= record_mark(session.game)
        extra["date"] = datetime.now().astimezone().replace(microsecond=0)
        if title:
            extra["player"] = title
        return replace(session.record(), extra={**extra, "result": _outcome(session)})

    def result(self, path: Path, *, prove: bool = False) -> Result:
        """Replays the record if it states no result, or to `prove` it while its game is here."""
        found = record.read(path)
        stated = found.extra.get("result")
        sound = isinstance(stated, dict) and all(
            type(stated.get(k)) is t for k, t in _RESULT.items()
        )
        if not sound or (prove and self._installed(found)):
            session = Session.replay(self._registry.game_of(found), found)
            extra = {**found.extra, **record_mark(session.game), "result": _outcome(session)}
            found = replace(found, settings=plain(session.settings), extra=extra)
        return self.summary(path, found)

    def summary(self, path: Path, found: record.Record) -> Result:
        when, title = found.extra.get("date"), found.extra.get("player")
        if not isinstance(when, date):
            when = datetime.fromtimestamp(int(path.stat().st_mtime)).astimezone()
        outcome = {key: found.extra["result"][key] for key in _RESULT}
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
            id=found.id or _fingerprint(found),
            ended_early=found.ended and outcome["status"] == "finished",
            bundled=is_marked(found),
            **_par(found.extra.get("par")),
            **outcome,
        )

    def read(self, paths: Iterable[Path], *, prove: bool = False) -> list[Result]:
        """A record that cannot be read is told of, and left as it is."""
        found = []
        for path in paths:
            try:
                found.append(self.result(path, prove=prove))
            except (Refused, PluginFault, OSError) as error:
                if os.path.lexists(path):
                    self._tell(f"A finished game is left out of the scores. {path}: {error}")
        return found

    def results(self, owner: str) -> list[Result]:
        """One profile's finishes that count, the oldest first. A cache spares reading each."""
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
                stamp = f"{about.st_mtime_ns:020} {about.st_size} {about.st_ino} {path}"
                for result in [known[stamp]] if stamp in known else self.read([path]):
                    found[stamp] = result
        if found.keys() != known.keys():
            with contextlib.suppress(OSError):
                files.write(cache, json.dumps({k: asdict(v) for k, v in found.items()}), wait=False)
        stamps = {result.record: stamp for stamp, result in found.items()}
        return sorted(counted(found.values()), key=lambda r: (r.instant, stamps[r.record]))

    def of_day(self, owner: str, game: str, number: int) -> list[Result]:
        """Every finish of a day's deal by one profile, on that day or since."""
        home = owned(self._root, owner) / game
        folders = (home / kind / str(number) for kind in (EARNED, DATED))
        found = self.read(path for folder in folders for path in records(folder))
        return [result for result in found if (result.game_key, result.deal) == (game, number)]

    def streak(self, owner: str, game: Game[Any]) -> tuple[int, bool]:
        """On how many days running the deal of the day was played out, and whether today is one."""
        folder = owned(self._root, owner) / storage_key(game) / EARNED

        def done(days_ago: int) -> bool:
            day = folder / str(daily(date.today() - timedelta(days_ago)))
            return bool(records_in(day)) or any(day.glob(f"*{_LATER}/[!.]*.toml"))

        before = 0
        while done(before + 1):
            before += 1
        today = done(0)
        return (before + 1 if today else before), today

    def open(self, result: Result) -> Session[Any]:
        path = self.path(result)
        if ".." in path.parts or not path.is_relative_to(self._root):
            raise Refused("This entry points outside the history.")
        if not path.exists() and (since := counted(self.finishes(result))):
            path = self.path(since[0])
        found = record.read(path)
        return Session.replay(self._registry.game_of(found), found)

    def _installed(self, found: record.Record) -> bool:
        try:
            game = self._registry.game_of(found)
        except Refused:
            return False
        return game.revision == found.revision and is_classic(game) == is_marked(found)


def earned_streak(result: Result) -> bool:
    return f"/{result.game_key}/{EARNED}/{result.deal}/" in result.record


def _replaces(finish: Result, earlier: Result) -> bool:
    stands_apart = finish.assisted and not earlier.assisted and earlier.status != "abandoned"
    return finish.beats(earlier) and not stands_apart


def _folder(home: Path, number: int | None, earned: bool) -> Path:
    day = day_of(number)
    if earned:
        return home / EARNED / str(number)
    return home / DATED / str(number) if day and day <= date.today() else home


def _files(home: Path, number: int | None, game_id: str) -> list[Path]:
    folders = [home]
    if day_of(number):
        folders += [home / kind / str(number) for kind in (EARNED, DATED)]
    found = []
    for folder in folders:
        first = folder / f"{game_id}.toml"
        if os.path.lexists(first):
            found.append(first)
        found += records_in(first.with_suffix(_LATER))
    return found


def _with_par(found: record.Record, score: int, won: bool, opening: int) -> record.Record:
    par = {"score": score, "won": won, "opening": opening}
    return replace(found, extra={**found.extra, "par": par})


def _par(stated: object) -> dict[str, Any]:
    if not isinstance(stated, dict):
        return {}
    score, opening = stated.get("score"), stated.get("opening")
    if type(score) is not int or type(opening) is not int:
        return {}
    return {"par": score, "par_won": stated.get("won") is True, "opening": opening}


def _fingerprint(found: record.Record) -> str:
    """Stands for the id of a record that has none."""
    facts = [found.layout, list(found.moves), found.seconds, str(found.extra.get("date"))]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


def _outcome(session: Session[Any]) -> dict[str, Any]:
    return {
        "score": session.score,
        "status": "abandoned" if session.status == "playing" else session.status,
        "best": session.game.best,
        "variant": variant_key(session.game, session.settings),
    }
