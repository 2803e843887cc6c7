"""The SSH door. It gives a terminal with the parlour in it, and nothing else."""

from __future__ import annotations

import asyncio
import contextlib
import re
import sys
import time
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import asyncssh

from parlour.api import Refused
from parlour.core.words import printable
from parlour.host.accounts import login_of
from parlour.host.limits import network
from parlour.host.visits import Seat, Visits
from parlour.store import files

_NO_TERMINAL = "This is a solitaire parlour, and it needs a terminal. Use ssh -t, with no command."
_TRUECOLOR = re.compile("kitty|alacritty|wezterm|ghostty|foot|direct|iterm")
_SPARE = 20
"""Connections beyond a limit on sessions, so that those refused can be told why."""


class SshDoor:
    def __init__(self, seats: Visits, authorized: Path | None) -> None:
        self.seats, self.authorized = seats, authorized
        self.connections: Counter[str] = Counter()
        self.visits: set[asyncio.Task[None]] = set()
        self.key = _host_key(seats.home.data / "host" / "ssh_host_ed25519_key")
        self._warned = float("-inf")
        self.allowed()

    def warn(self, text: str) -> None:
        """Tells the host, at most once a minute."""
        if time.monotonic() - self._warned > 60:
            self._warned = time.monotonic()
            print(f"parlour: {printable(text)}", file=sys.stderr, flush=True)

    def allowed(self) -> asyncssh.SSHAuthorizedKeys | None:
        """Read for each visitor, so that an edit needs no restart."""
        try:
            return asyncssh.read_authorized_keys(str(self.authorized)) if self.authorized else None
        except (OSError, ValueError) as error:
            why = files.reason(error) if isinstance(error, OSError) else "it holds no valid key"
            raise Refused(f"{self.authorized} cannot be used: {why}.") from error

    async def listen(self, host: str, port: int) -> asyncssh.SSHAcceptor:
        return await asyncssh.listen(
            host,
            port,
            server_factory=lambda: _Connection(self),
            server_host_keys=[self.key],
            config=None,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            compression_algs=None,
            login_timeout=30,
            keepalive_interval=30,
            reuse_address=True,
            backlog=256,
        )


class _Connection(asyncssh.SSHServer):
    def __init__(self, door: SshDoor) -> None:
        self._door = door
        self._offer: str | None = None
        self._login: str | None = None
        self._guest = False
        self._sessions = 0

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._peer = (conn.get_extra_info("peername") or ("",))[0]
        self._address = address = network(self._peer)
        counts, limits = self._door.connections, self._door.seats.limits
        counts[address] += 1
        crowded = counts.total() > 2 * limits.sessions + _SPARE
        if crowded or counts[address] > limits.sessions_for(address) + _SPARE:
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._door.connections -= Counter([self._address])

    # A key is also validated when it is only offered, unsigned. So every way in sets `_offer`,
    # and the identity is whatever the way that succeeded left there.

    def begin_auth(self, username: str) -> bool:
        self._offer, self._guest = None, username == "guest"
        return username != "guest" or self._door.authorized is not None

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._offer = login_of("key", key.public_data)
        try:
            allowed = self._door.allowed()
        except Refused as error:
            self._door.warn(f"{error} No key is let in until it is mended.")
            return False
        return allowed is None or allowed.validate(key, self._peer, self._peer) is not None

    def kbdint_auth_supported(self) -> bool:
        return self._door.authorized is None

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._offer = None
        return self._door.authorized is None

    def auth_completed(self) -> None:
        self._login = None if self._guest else self._offer

    def session_requested(self) -> _Session:
        self._sessions += 1
        if self._sessions > _SPARE:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, "Too many sessions")
        return _Session(self._door, self._login, self._address)


class _Session(asyncssh.SSHServerSession[bytes]):
    def __init__(self, door: SshDoor, login: str | None, address: str) -> None:
        self._door, self._login, self._address = door, login, address
        self._seat: Seat | None = None
        self._term = ""
        self._command = False
        self._flowing = asyncio.Event()
        self._flowing.set()

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        if self._seat is None:
            self._seat, self._term = Seat(*term_size[:2]), term_type
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        self._command = True
        return True

    def session_started(self) -> None:
        if self._seat is None or self._command:
            self._channel.write_stderr(f"{_NO_TERMINAL}\r\n".encode())
            self._channel.exit(1)
            return
        visit = asyncio.create_task(self._visit(self._seat))
        self._door.visits.add(visit)
        visit.add_done_callback(self._door.visits.discard)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._seat:
            self._seat.feed(data)

    def eof_received(self) -> bool:
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._seat:
            self._seat.resize(width, height)

    def pause_writing(self) -> None:
        self._flowing.clear()

    def resume_writing(self) -> None:
        self._flowing.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self._flowing.set()
        if self._seat:
            self._seat.end()

    async def _visit(self, seat: Seat) -> None:
        with contextlib.suppress(OSError):
            whole = await self._door.seats.attend(
                seat, self._login, self._address, self._env(), self._send
            )
            self._channel.exit(0 if whole else 1)

    async def _send(self, data: bytes) -> None:
        self._channel.write(data)
        await self._flowing.wait()

    def _env(self) -> dict[str, str]:
        """Only how many colours there are is taken from the visitor, and in our own words."""
        theirs = self._channel.get_environment_bytes()
        true = theirs.get(b"COLORTERM") in (b"truecolor", b"24bit") or _TRUECOLOR.search(self._term)
        return {
            "TERM": "xterm-256color" if "256" in self._term else "xterm",
            **({"COLORTERM": "truecolor"} if true else {}),
            **({"NO_COLOR": "1"} if theirs.get(b"NO_COLOR") else {}),
        }


def _host_key(path: Path) -> asyncssh.SSHKey:
    try:
        if not path.exists():
            made = asyncssh.generate_private_key("ssh-ed25519").export_private_key()
            files.write(path, made.decode(), mode=0o600)
        return asyncssh.read_private_key(path)
    except (OSError, asyncssh.KeyImportError) as error:
        why = files.reason(error) if isinstance(error, OSError) else "it is damaged"
        raise Refused(f"The host key {path} cannot be used: {why}.") from error
