"""Gives one profile's things to another, and renames or removes a player's finished games.

Each raises `OSError`, and can be run again if it was cut short. The score file follows at the next
`Scores.refresh`, in any process.
"""

import contextlib
import shutil
from dataclasses import replace
from pathlib import Path
from typing import Any

from parlour.api import Refused
from parlour.core import record
from parlour.core.safe_toml import parse_toml, read_text
from parlour.store import files, pending
from parlour.store.paths import Home, owned, records


def carry_over(home: Home, old: str, new: str, title: str | None = None) -> None:
    """Gives a guest's games, notes, streak and preferences to the profile `new`.

    A preference that `new` already has stays. `title` is the name that the scores will show.
    """
    if title:
        retitle(home, old, title)
    move_games(home, old, new)
    _merge_profile(home, old, new)


def move_games(home: Home, old: str, new: str) -> None:
    """Moves the notes first, so that no game arrives without the memory of its help."""
    files.sync_all()
    _merge_notes(home.notes(old), home.notes(new))
    # The second pass takes what a window wrote as it learned of the new name.
    for _ in range(2):
        for was, now in _destinations(home.saves, old, new).items():
            move(was, now)
        if moves := _destinations(home.history, old, new):
            with pending.changing(home, [*moves, *moves.values()]):
                for was, now in moves.items():
                    move(was, now)
    _merge_notes(home.notes(old), home.notes(new))
    files.remove(home.cache(old))
    files.remove(home.help_noted(old))


def retitle(home: Home, owner: str, title: str) -> None:
    """Changes the name that the scores show for a hosted player's games."""
    files.sync_all()
    paths = list(records(home.history, owner))
    if not paths:
        return
    with pending.changing(home, paths):
        for path in paths:
            with contextlib.suppress(Refused):
                found = record.read(path)
                if found.extra.get("player") != title:
                    named = replace(found, extra={**found.extra, "player": title})
                    files.rewrite(path, record.dump(named))


def erase(home: Home, owner: str, *, scores_only: bool = False) -> None:
    """Deletes a player's finished games and, unless `scores_only`, all else that is theirs."""
    with pending.changing(home, None):
        _erase_records(home.history, owner)
    files.remove(home.cache(owner))
    if not scores_only:
        _erase_records(home.saves, owner)
        files.remove(home.profile(owner))
        files.remove(home.notes(owner))
        files.remove(home.help_noted(owner))


def move(was: Path, now: Path) -> None:
    """A file that is in the way is set aside. One that has gone meanwhile is no matter."""
    now.parent.mkdir(parents=True, exist_ok=True)
    with contextlib.suppress(FileNotFoundError):
        if now.exists() and not now.samefile(was):
            now.rename(files.aside(now, "replaced"))
        shutil.move(was, now)


def _erase_records(root: Path, owner: str) -> None:
    for path in list(records(root, owner)):
        files.remove(path)
    shutil.rmtree(owned(root, owner), ignore_errors=True)


def _destinations(root: Path, old: str, new: str) -> dict[Path, Path]:
    mine = owned(root, old)
    return {
        path: owned(root, new) / path.relative_to(mine if path.is_relative_to(mine) else root)
        for path in records(root, old)
    }


def _merge_notes(was: Path, now: Path) -> None:
    if not was.exists():
        return
    if now.exists() and now.samefile(was):
        was.rename(now)  # The names differ in letter case, which this disk ignores.
        return
    with now.open("ab") as file:
        file.write(b"\n" + was.read_bytes() + b"\n")
    files.retire(was, after=now)
    files.sync_all()


def _merge_profile(home: Home, old: str, new: str) -> None:
    import tomli_w

    was, now = home.profile(old), home.profile(new)
    with files.locked(home.lock("profiles")), contextlib.suppress(Refused):
        if was.exists() and not now.exists():
            move(was, now)
        elif was.exists():
            merged = _merged(parse_toml(read_text(was)), parse_toml(read_text(now)))
            files.write(now, tomli_w.dumps(merged))
            files.remove(was)


def _merged(weaker: dict[str, Any], stronger: dict[str, Any]) -> dict[str, Any]:
    merged = {**weaker, **stronger}
    for key, value in weaker.items():
        if isinstance(value, dict) and isinstance(stronger.get(key), dict):
            merged[key] = _merged(value, stronger[key])
    return merged
