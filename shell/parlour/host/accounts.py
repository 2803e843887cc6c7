"""Who a key or a cookie is. A login is the hash of one, so no secret is stored."""

import contextlib
import hashlib
import secrets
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


class Damaged(Refused):
    """An account's file cannot be read. The message has its whole path, so it is for the host."""

    def __init__(self, path: Path, error: Refused) -> None:
        super().__init__(f"{path} is damaged. {error}")
        self.path = path


def guest_name(profile: str) -> str:
    """What the score tables, the log and `parlour players` call a guest."""
    return f"Guest {profile.removeprefix(GUEST)[:4]}"


def login_of(kind: str, secret: bytes) -> str:
    return f"{kind}-{hashlib.sha256(secret).hexdigest()}"


class Accounts:
    def __init__(self, home: Home) -> None:
        self._home, self._root = home, home.data / "host"

    def find(self, login: str) -> Person | None:
        """Raises `Damaged`, so that such a login is never given to a new player."""
        path = self.login_path(login)
        return _read(path) if path.exists() else None

    def login_path(self, login: str) -> Path:
        return self._root / "logins" / f"{login}.toml"

    def read_all(self, folder: str) -> tuple[dict[str, Person], list[Damaged]]:
        """Those of `"logins"` or `"names"`, each under its file's stem."""
        found, damaged = {}, []
        for path in sorted((self._root / folder).glob("[!.]*.toml")):
            try:
                found[path.stem] = _read(path)
            except Damaged as error:
                if path.exists():
                    damaged.append(error)
        return found, damaged

    def logins_of(self, profile: str) -> list[str]:
        logins, _ = self.read_all("logins")
        return [login for login, person in logins.items() if person.profile == profile]

    def join(self, login: str, text: str, address: str, allowance: int) -> Person:
        """Makes a player, wholly or not at all. Raises `Refused` or `OSError`."""
        name = _allowed_name(text)
        claim = self._claim(name)
        with self._locked():
            if found := self.find(login):
                return found
            if self._is_taken(claim):
                raise Refused(
                    f"{quote(name)} is taken. If it is you, get a link code where you play now, "
                    "or ask the host."
                )
            if len(list(claim.parent.glob("*.toml"))) >= MAX_PLAYERS:
                raise Refused("This host has all the players that it can hold. Play as a guest.")
            newcomers = self._with_newcomer(address, allowance)
            person = Person(f"player-{secrets.token_hex(6)}", name)
            try:
                _write(claim, person)
                _write(self.login_path(login), person)
                files.write(self._root / "newcomers.txt", newcomers, mode=0o600)
            except OSError:
                self.login_path(login).unlink(missing_ok=True)
                claim.unlink(missing_ok=True)
                raise
        return person

    def offer_code(self, person: Person, seconds: int = CODE_SECONDS) -> str:
        """It works once, and replaces this player's last one."""
        code = "".join(secrets.choice(_LETTERS) for _ in range(10))
        path = self._root / "codes" / f"{_hashed(code)}.{person.profile}.toml"
        with self._locked():
            self._drop_codes(person)
            _write(path, person, seconds=seconds)
        return f"{code[:5]}-{code[5:]}"

    def link(self, login: str, code: str) -> Person:
        """A code that could not be acted on is not used up."""
        with self._locked():
            for path in (self._root / "codes").glob(f"{_hashed(code)}.*.toml"):
                if not _expired(path):
                    person = _read(path)
                    self._point(login, person)
                    path.unlink()
                    return person
        raise Refused("That code is wrong, used or too old.")

    def attach(self, login: str, person: Person) -> None:
        with self._locked():
            self._point(login, person)

    def detach(self, person: Person) -> None:
        """None of this player's keys, browsers or link codes works any more."""
        with self._locked():
            self._drop_codes(person)
            for login in self.logins_of(person.profile):
                self.login_path(login).unlink()

    def rename(self, person: Person, text: str) -> Person:
        """If this is cut short, the player holds both names until it is run again."""
        renamed = Person(person.profile, _allowed_name(text))
        claim = self._claim(renamed.name)
        with self._locked():
            if self._is_taken(claim) and _read(claim).profile != person.profile:
                raise Refused(f"{quote(renamed.name)} is taken.")
            _write(claim, renamed)
            self._drop_codes(person)
            for login in self.logins_of(person.profile):
                _write(self.login_path(login), renamed)
            self._drop_claims(person, but=claim)
        return renamed

    def free_name(self, person: Person) -> None:
        with self._locked():
            self._drop_claims(person)

    def _locked(self) -> contextlib.AbstractContextManager[None]:
        return files.locked(self._home.lock("people"))

    def _claim(self, name: str) -> Path:
        return self._root / "names" / f"{login_of('name', likeness(name).encode())}.toml"

    def _is_taken(self, claim: Path) -> bool:
        """A crash during a join can leave a claim that nobody holds, and with no games."""
        if not claim.exists():
            return False
        try:
            profile = _read(claim).profile
        except Damaged:
            return True
        roots = (self._home.saves, self._home.history)
        if any(owned(root, profile).exists() for root in roots):
            return True
        has_code = any((self._root / "codes").glob(f"*.{profile}.toml"))
        return has_code or bool(self.logins_of(profile))

    def _point(self, login: str, person: Person) -> None:
        try:
            self.find(login)
        except Damaged as error:
            error.path.rename(files.aside(error.path, "damaged"))
        _write(self.login_path(login), person)

    def _drop_claims(self, person: Person, but: Path | None = None) -> None:
        claims, _ = self.read_all("names")
        held = [stem for stem, holder in claims.items() if holder.profile == person.profile]
        paths = {self._root / "names" / f"{stem}.toml" for stem in held}
        if self._claim(person.name).stem not in claims:  # It may be there, but damaged.
            paths.add(self._claim(person.name))
        for path in paths - {but}:
            path.unlink(missing_ok=True)

    def _drop_codes(self, person: Person) -> None:
        """This player's, and all that have expired."""
        for path in (self._root / "codes").glob("*.toml"):
            if _expired(path) or path.name.endswith(f".{person.profile}.toml"):
                path.unlink()

    def _with_newcomer(self, address: str, allowance: int) -> str:
        """The next text of `newcomers.txt`."""
        path, hour_ago = self._root / "newcomers.txt", time.time() - 3600
        lines = path.read_text(errors="replace").splitlines() if path.exists() else []
        recent = [line for line in lines if line[:10].isdecimal() and int(line[:10]) > hour_ago]
        if sum(line.endswith(f" {address}") for line in recent) >= allowance:
            raise Refused(
                "Too many new players have come from your address this hour. "
                "Play as a guest, or come back later."
            )
        return "\n".join([*recent, f"{time.time():.0f} {address}"])


def _allowed_name(text: str) -> str:
    name = checked_name(text)
    if likeness(name).startswith("guest") or likeness(name) == DEFAULT:
        raise Refused(f"{quote(name)} is reserved. Choose another name.")
    scripts = {unicodedata.name(char, "").partition(" ")[0] for char in name}
    if len(scripts & {"LATIN", "CYRILLIC", "GREEK"}) > 1:
        raise Refused("A name cannot mix Latin, Cyrillic and Greek letters, which look alike.")
    return name


def _hashed(code: str) -> str:
    return login_of("code", "".join(filter(str.isalnum, code.upper())).encode(errors="replace"))


def _expired(path: Path) -> bool:
    try:
        seconds = parse_toml(read_text(path, 4096)).get("seconds", CODE_SECONDS)
        return not -60 < time.time() - path.stat().st_mtime < seconds
    except (Refused, TypeError):
        return True


def _read(path: Path) -> Person:
    try:
        data = parse_toml(read_text(path, 4096))
        check_format(data)
        if not all(isinstance(data.get(key), str) for key in ("profile", "name")):
            raise Refused("It needs both a 'profile' and a 'name'.")
        return Person(checked_name(data["profile"]), checked_name(data["name"]))
    except Refused as error:
        raise Damaged(path, error) from error


def _write(path: Path, person: Person, **more: int) -> None:
    import tomli_w

    files.write(path, tomli_w.dumps({"format": FORMAT, **vars(person), **more}), mode=0o600)
