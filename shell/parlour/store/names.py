"""Which profiles there are, and what one may be called."""

import contextlib
import re
import unicodedata
from pathlib import Path

from parlour.api import Refused
from parlour.core.safe_toml import read_text
from parlour.core.words import quote
from parlour.store import files
from parlour.store.paths import DEFAULT, Home, owned, records

MAX_NAME = 24
_DEVICE = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\..*)?", re.IGNORECASE)


def checked_name(text: str) -> str:
    """A name that is safe as a file's on every platform, and in a spreadsheet."""
    name = unicodedata.normalize("NFC", text.strip(" "))
    if not 1 <= len(name) <= MAX_NAME:
        raise Refused(f"A name needs 1 to {MAX_NAME} characters.")
    for char in name:
        kind = unicodedata.category(char)
        unseen = "FILLER" in (label := unicodedata.name(char, "")) or "SELECTOR" in label
        if unseen or (kind[0] not in "LMN" and char not in " -_.'"):
            raise Refused(
                f"The name {quote(name)} cannot have {quote(char)} in it. "
                "Use letters, digits, spaces and - _ . '"
            )
    if not name[0].isalnum() or name.endswith("."):
        raise Refused("A name starts with a letter or a digit, and does not end with a full stop.")
    if _DEVICE.fullmatch(name):
        raise Refused(f"{quote(name)} is the name of a device on Windows. Choose another.")
    return name


def likeness(name: str) -> str:
    """Names that differ only in case, width or spacing count as one."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def profile_path(home: Home, name: str) -> Path:
    return home.profiles / f"{name}.toml"


def profile_names(home: Home) -> list[str]:
    """The default profile always exists, though it has no file until something is changed."""
    found = {path.stem for path in home.profiles.glob("*.toml") if path.name[0] != "."}
    return [DEFAULT, *sorted(found - {DEFAULT}, key=likeness)]


def find(home: Home, name: str) -> str | None:
    names = profile_names(home)
    alike = (each for each in names if likeness(each) == likeness(name))
    return name if name in names else next(alike, None)


def unused(home: Home, name: str, but: str | None = None) -> str:
    name = checked_name(name)
    if (taken := find(home, name)) not in (None, but):
        raise Refused(f"There is already a profile called {quote(taken)}.")
    return name


def last_used(home: Home) -> str:
    with contextlib.suppress(Refused):
        return find(home, read_text(_last(home), 1024).strip()) or DEFAULT
    return DEFAULT


def remember(home: Home, name: str) -> None:
    with contextlib.suppress(OSError, UnicodeError):
        files.write(_last(home), name + "\n")


def rename(home: Home, old: str, new: str) -> None:
    """Moves a profile with its games. If this is cut short, each game is under one of the two."""
    for root in (home.history, home.saves):
        for path in list(records(root, old)):
            mine = owned(root, old)
            below = path.relative_to(mine if path.is_relative_to(mine) else root)
            _move(path, owned(root, new) / below)
    for was, now in (
        (home.notes(old), home.notes(new)),
        (profile_path(home, old), profile_path(home, new)),
    ):
        if was.exists():
            _move(was, now)


def delete(home: Home, name: str) -> None:
    """Sets the profile's file aside. Its games and scores stay, for whoever takes the name."""
    path = profile_path(home, name)
    if path.exists():
        path.rename(files.aside(path, "deleted"))


def _move(was: Path, now: Path) -> None:
    now.parent.mkdir(parents=True, exist_ok=True)
    if now.exists() and not now.samefile(was):
        now.rename(files.aside(now, "replaced"))
    was.rename(now)


def _last(home: Home) -> Path:
    return home.data / "last-profile.txt"
