"""The keys that a finished game's record has beyond a save's, and the result that they state."""

import json
from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path
from typing import Any

from parlour.core import record
from parlour.core.bundled import is_marked, record_mark
from parlour.core.session import Session
from parlour.core.settings import plain, variant_key
from parlour.core.words import printable
from parlour.store.paths import owner_of
from parlour.store.result import Result

_OF_A_FINISH = ("date", "daily", "player", "par", "result")
_STATED = {"score": int, "status": str, "best": str, "variant": str}
"""The keys of a record's `[result]`. They let it be ranked without its plugin."""


def stamped(session: Session[Any], title: str | None) -> record.Record:
    """The session's record, with its date and result."""
    extra = unstamped(session.extra)
    extra["date"] = datetime.now().astimezone().replace(microsecond=0)
    if title:
        extra["player"] = title
    return restated(replace(session.record(), extra=extra), session)


def unstamped(extra: Mapping[str, Any]) -> dict[str, Any]:
    """A record's further keys, without those that belong to one finish."""
    return {key: value for key, value in extra.items() if key not in _OF_A_FINISH}


def restated(found: record.Record, replayed: Session[Any]) -> record.Record:
    """`found`, with the result that its moves really have."""
    extra = {**found.extra, **record_mark(replayed.game), "result": _outcome(replayed)}
    return replace(found, settings=plain(replayed.settings), extra=extra)


def states_a_result(found: record.Record) -> bool:
    stated = found.extra.get("result")
    return isinstance(stated, dict) and all(type(stated.get(k)) is t for k, t in _STATED.items())


def summary(root: Path, path: Path, found: record.Record) -> Result:
    when, title = found.extra.get("date"), found.extra.get("player")
    if not isinstance(when, date):
        when = datetime.fromtimestamp(int(path.stat().st_mtime)).astimezone()
    outcome = {key: found.extra["result"][key] for key in _STATED}
    return Result(
        game=found.game,
        revision=found.revision,
        settings=json.loads(json.dumps(dict(found.settings), default=str)),
        player=printable(title if isinstance(title, str) else owner_of(root, path))[:64],
        seconds=round(found.seconds, 3),
        date=when.isoformat(),
        deal=found.deal,
        assisted=found.assisted,
        record=printable(path.relative_to(root).as_posix()),
        id=found.id or _fingerprint(found),
        ended_early=found.ended and outcome["status"] == "finished",
        bundled=is_marked(found),
        **_par(found.extra.get("par")),
        **outcome,
    )


def with_par(found: record.Record, score: int, won: bool, opening: int) -> record.Record:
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
    import hashlib

    stated = [str(found.extra.get(key)) for key in ("date", "player")]
    facts = [found.layout, list(found.moves), found.seconds, *stated]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


def _outcome(session: Session[Any]) -> dict[str, Any]:
    return {
        "score": session.score,
        "status": "abandoned" if session.status == "playing" else session.status,
        "best": session.game.best,
        "variant": variant_key(session.game, session.settings),
    }
