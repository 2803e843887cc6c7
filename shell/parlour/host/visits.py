"""What both doors share: the count of who is in, and each visitor's terminal."""

from __future__ import annotations

import asyncio
import contextlib
import json
import os
import socket
import sys
import termios
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import asdict, astuple

from parlour.api import Refused
from parlour.core.words import count
from parlour.host import limits as rule
from parlour.host.accounts import Accounts
from parlour.host.limits import Limits
from parlour.store.paths import Home

_PASSED_ON = ("PATH", "HOME", "TZ", "TMPDIR", "LD_LIBRARY_PATH", "PARLOUR_NO_PLUGINS")
_RESTORE = b"\x1b[<u\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1004l\x1b[?2004l"
_RESTORE += b"\x1b[0m\x1b[?7h\x1b[?1049l\x1b[?25h"
_LEFT = b"\x1b[?1049l"
_SEND_SECONDS = 30.0

Send = Callable[[bytes], Awaitable[object]]


class Visits:
    def __init__(self, home: Home, limits: Limits) -> None:
        self.home, self.limits = home, limits
        self.taken: set[Seat] = set()
        self._addresses: Counter[str] = Counter()
        self._launcher: asyncio.subprocess.Process | None = None
        self._requests: socket.socket | None = None
        self._turn = asyncio.Lock()
        self._closed = False

    async def start(self) -> None:
        async with self._turn:
            await self._keep_launcher()

    async def _keep_launcher(self) -> None:
        """Starts it, with none of the server's own environment, unless it is running."""
        if self._launcher and self._launcher.returncode is None:
            return
        if self._requests:
            self._requests.close()
        self._requests, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._requests.setblocking(False)
        config = {
            "home": astuple(self.home),
            "limits": asdict(self.limits),
            "requests": theirs.fileno(),
        }
        env = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        env |= {"PYTHONUTF8": "1", "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        with theirs:
            self._launcher = await asyncio.create_subprocess_exec(
                *(
                    sys.executable,
                    "-P",
                    "-m",
                    "parlour.host.launcher",
                    json.dumps(config, default=str),
                ),
                stdin=asyncio.subprocess.PIPE,
                env=env | {"TEXTUAL_SMOOTH_SCROLL": "0", "MALLOC_ARENA_MAX": "1"},
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )
        ready = asyncio.create_task(asyncio.get_running_loop().sock_recv(self._requests, 16))
        ended = asyncio.create_task(self._launcher.wait())
        await asyncio.wait([ready, ended], return_when=asyncio.FIRST_COMPLETED)
        ended.cancel()
        if ready.cancel():
            raise Refused("The process that starts players' games has failed.")

    async def close(self) -> None:
        self._closed = True
        for seat in list(self.taken):
            seat.end("The host is stopping.")
        if self._launcher and self._launcher.stdin:
            deadline = time.monotonic() + 2
            while self.taken and time.monotonic() < deadline:
                await asyncio.sleep(0.02)
            self._launcher.stdin.close()
            await self._launcher.wait()

    async def attend(
        self, seat: Seat, login: str | None, address: str, env: Mapping[str, str], send: Send
    ) -> bool:
        """Runs one visit to its end. False if it was refused or cut short, with the reason sent."""
        if why := self._refusal(address):
            seat.end(why)
            await send(f"{why}\r\n".encode())
            return False
        self.taken.add(seat)
        self._addresses[address] += 1
        try:
            try:
                await self._launch(seat, {"login": login, "address": address, "env": dict(env)})
                await seat.relay(send, self.limits.idle_seconds)
            except (OSError, Refused):
                seat.end("The host cannot start a game just now. Try again later.")
            finally:
                seat.close()
            if seat.reason:
                seat.reason += " Your games are saved." * self._knows(login)
                await asyncio.wait_for(send(_RESTORE + f"{seat.reason}\r\n".encode()), 2)
        except (OSError, TimeoutError):
            pass
        finally:
            self.taken.remove(seat)
            self._addresses -= Counter([address])
        return not seat.reason

    def _knows(self, login: str | None) -> bool:
        """False for a guest, whose saves go when they do."""
        with contextlib.suppress(Refused):
            return bool(login and Accounts(self.home).find(login))
        return False

    def _refusal(self, address: str) -> str | None:
        if self._closed:
            return "The host is stopping."
        if len(self.taken) >= self.limits.sessions:
            return (
                f"The parlour is full, with {count(len(self.taken), 'visitor')}. Try again later."
            )
        if self._addresses[address] >= (most := self.limits.sessions_for(address)):
            return (
                f"Your address has reached its limit of {count(most, 'session')}. Close one first."
            )
        return None

    async def _launch(self, seat: Seat, request: Mapping[str, object]) -> None:
        async with self._turn:
            await self._keep_launcher()
            assert self._requests
            theirs = seat.open()
            try:
                while True:
                    with contextlib.suppress(BlockingIOError):
                        socket.send_fds(self._requests, [json.dumps(request).encode()], theirs)
                        return
                    await asyncio.sleep(0.01)
            finally:
                for descriptor in theirs:
                    os.close(descriptor)


class Seat:
    """One visitor's pty. Keys that come before it is open wait for it."""

    def __init__(self, width: int, height: int) -> None:
        self.reason: str | None = None
        self._size = rule.clamped(width, height)
        self._master = self._lifeline = -1
        self._waiting = bytearray()
        self._credit = float(rule.INPUT_BURST)
        self._charged = self._active = time.monotonic()
        self._ended = False
        self._wake = asyncio.Event()

    def open(self) -> list[int]:
        """The far ends of the pty and of the lifeline."""
        self._master, slave = os.openpty()
        os.set_blocking(self._master, False)
        modes = termios.tcgetattr(slave)
        modes[0] &= ~(termios.ICRNL | termios.IXON)
        modes[3] &= ~(termios.ECHO | termios.ICANON | termios.ISIG | termios.IEXTEN)
        termios.tcsetattr(slave, termios.TCSANOW, modes)
        termios.tcsetwinsize(self._master, self._size[::-1])
        try:
            far, self._lifeline = os.pipe()
        except OSError:
            os.close(slave)
            raise
        self._flush()
        return [slave, far]

    def feed(self, data: bytes) -> None:
        if self.charge(len(data) + 1):
            self._active = self._charged
            self._waiting += data
            self._flush()

    def resize(self, width: int, height: int) -> None:
        if self.charge(rule.RESIZE_COST):
            self._size = rule.clamped(width, height)
            if self._master >= 0:
                termios.tcsetwinsize(self._master, self._size[::-1])

    def charge(self, cost: int) -> bool:
        now = time.monotonic()
        earned = (now - self._charged) * rule.INPUT_RATE
        self._credit, self._charged = min(self._credit + earned, rule.INPUT_BURST) - cost, now
        if self._credit < 0 or len(self._waiting) > rule.INPUT_BURST:
            self.end("Input came too fast, so the session was closed.")
        return not self._ended

    def end(self, reason: str | None = None) -> None:
        if not self._ended:
            self._ended, self.reason = True, reason
            self._wake.set()

    async def relay(self, send: Send, idle_seconds: float) -> None:
        """Passes on what the app draws, no faster than the visitor takes it."""
        loop, tail = asyncio.get_running_loop(), b""
        while not self._ended:
            left = self._active + idle_seconds - time.monotonic()
            if left <= 0:
                self.end(f"Closed after {_spell(idle_seconds)} with no input.")
                return
            try:
                data = os.read(self._master, 1 << 16)
            except BlockingIOError:
                self._wake.clear()
                loop.add_reader(self._master, self._wake.set)
                alarm = loop.call_later(left, self._wake.set)
                try:
                    await self._wake.wait()
                finally:
                    alarm.cancel()
                    loop.remove_reader(self._master)
                continue
            except OSError:
                data = b""
            if not data:
                # An app that ends well leaves the alternate screen. One that was killed has not.
                self.end(None if _LEFT in tail else "The game stopped short.")
                return
            tail = (tail + data)[-512:]
            try:
                async with asyncio.timeout(_SEND_SECONDS):
                    await send(data)
            except OSError:
                return

    def close(self) -> None:
        self._ended = True
        if self._master >= 0:
            asyncio.get_running_loop().remove_writer(self._master)
        for descriptor in (self._master, self._lifeline):
            if descriptor >= 0:
                os.close(descriptor)
        self._master = self._lifeline = -1

    def _flush(self) -> None:
        if self._master < 0:
            return
        loop = asyncio.get_running_loop()
        try:
            del self._waiting[: os.write(self._master, self._waiting)]
        except BlockingIOError:
            pass
        except OSError:
            self._waiting.clear()
        if self._waiting:
            loop.add_writer(self._master, self._flush)
        else:
            loop.remove_writer(self._master)


def _spell(seconds: float) -> str:
    return (
        count(round(seconds / 60), "minute") if seconds >= 120 else count(round(seconds), "second")
    )
