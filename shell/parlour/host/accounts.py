"""Who a key or a cookie is. A login is the hash of one, so no secret is stored."""

import contextlib
import hashlib
import secrets
import shutil
import time
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from parlour.api import Refused
from parlour.core.safe_toml import FORMAT, check_format, parse_toml, read_text
from parlour.core.words import quote
from parlour.host.limits import MAX_PLAYERS
from parlour.store import files
from parlour.store.names import checked_name, likeness
from parlour.store.paths import DEFAULT, Home, owned

GUEST = "guest-"
CODE_SECONDS = 600
_LETTERS = "ABCDEFGHJKMNPQRSTVWXYZ23456789"


@dataclass(frozen=True)
class Person:
    profile: str
    name: str


def login_of(kind: str, secret: bytes) -> str:
    return f"{kind}-{hashlib.sha256(secret).hexdigest()}"


class Accounts:
    def __init__(self, home: Home) -> None:
        self._home, self._root = home, home.data / "host"

    def find(self, login: str) -> Person | None:
        """Raises `Refused` if the login's file is damaged, so that it is never replaced."""
        path = self._root / "logins" / f"{login}.toml"
        return _read(path) if path.exists() else None

    def join(self, login: str, text: str, address: str, allowance: int) -> Person:
        name = checked_name(text)
        if likeness(name).startswith("guest") or likeness(name) == DEFAULT:
            raise Refused(f"{quote(name)} is reserved. Choose another name.")
        scripts = {unicodedata.name(char, "").partition(" ")[0] for char in name}
        if len(scripts & {"LATIN", "CYRILLIC", "GREEK"}) > 1:
            raise Refused("A name cannot mix Latin, Cyrillic and Greek letters, which look alike.")
        claim = self._root / "names" / f"{login_of('name', likeness(name).encode())}.toml"
        with files.locked(self._home.lock("people")):
            if found := self.find(login):
                return found
            if claim.exists():
                raise Refused(
                    f"{quote(name)} is taken. If it is you, get a link code where you play now, "
                    "or ask the host."
                )
            if len(list(claim.parent.glob("*.toml"))) >= MAX_PLAYERS:
                raise Refused("This host has all the players that it can hold. Play as a guest.")
            self._count_newcomer(address, allowance)
            person = Person(f"player-{secrets.token_hex(6)}", name)
            _write(claim, person)
            _write(self._root / "logins" / f"{login}.toml", person)
        return person

    def offer_code(self, person: Person) -> str:
        """It works once, and replaces this player's last one."""
        code = "".join(secrets.choice(_LETTERS) for _ in range(10))
        with files.locked(self._home.lock("people")):
            for path in (self._root / "codes").glob("*.toml"):
                if _expired(path) or path.name.endswith(f".{person.profile}.toml"):
                    path.unlink()
            _write(self._root / "codes" / f"{_hashed(code)}.{person.profile}.toml", person)
        return f"{code[:5]}-{code[5:]}"

    def link(self, login: str, code: str) -> Person:
        with files.locked(self._home.lock("people")):
            for path in (self._root / "codes").glob(f"{_hashed(code)}.*.toml"):
                person, expired = _read(path), _expired(path)
                path.unlink()
                if not expired:
                    _write(self._root / "logins" / f"{login}.toml", person)
                    return person
        raise Refused("That code is wrong, used or more than ten minutes old.")

    def forget_guest(self, profile: str) -> None:
        """Removes all but a guest's finished games. `profile` may be a pattern."""
        home = self._home
        for pattern in (
            home.profiles / f"{profile}.toml",
            home.notes(profile),
            home.cache(profile),
        ):
            for path in pattern.parent.glob(pattern.name):
                with contextlib.suppress(OSError):
                    path.unlink()
        for folder in owned(home.saves, "").glob(profile):
            shutil.rmtree(folder, ignore_errors=True)

    def _count_newcomer(self, address: str, allowance: int) -> None:
        path, hour_ago = self._root / "newcomers.txt", time.time() - 3600
        lines = path.read_text().splitlines() if path.exists() else []
        recent = [line for line in lines if line[:10].isdigit() and int(line[:10]) > hour_ago]
        if sum(line.endswith(f" {address}") for line in recent) >= allowance:
            raise Refused(
                "Too many new players have come from your address this hour. "
                "Play as a guest, or come back later."
            )
        files.write(path, "\n".join([*recent, f"{time.time():.0f} {address}"]), mode=0o600)


def _hashed(code: str) -> str:
    return login_of("code", "".join(filter(str.isalnum, code.upper())).encode(errors="replace"))


def _expired(path: Path) -> bool:
    return not -60 < time.time() - path.stat().st_mtime < CODE_SECONDS


def _read(path: Path) -> Person:
    data = parse_toml(read_text(path, 4096))
    check_format(data)
    return Person(
        checked_name(str(data.get("profile", ""))), checked_name(str(data.get("name", "")))
    )


def _write(path: Path, person: Person) -> None:
    import tomli_w

    files.write(path, tomli_w.dumps({"format": FORMAT, **vars(person)}), mode=0o600)
