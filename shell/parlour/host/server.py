"""Opens the doors, says how to connect, and closes them on a signal."""

import asyncio
import contextlib
import logging
import os
import resource
import signal
import socket
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from parlour.api import Refused
from parlour.host import guests
from parlour.host.journal import Journal
from parlour.host.limits import Limits, is_loopback
from parlour.host.visits import Visits
from parlour.store import files
from parlour.store.paths import Home


@dataclass(frozen=True)
class Doors:
    host: str
    ssh: int | None
    web: int | None
    authorized_keys: Path | None = None
    password: str | None = None
    public: bool = False
    behind_proxy: bool = False

    def check(self) -> None:
        """Refuses to open an unguarded door to the network, unless that was asked for."""
        if self.ssh and self.ssh == self.web:
            raise Refused("--ssh and --web need different ports.")
        if self.authorized_keys and self.ssh is None:
            raise Refused("--authorized-keys guards only the SSH door. Open it with --ssh PORT.")
        try:
            found = socket.getaddrinfo(self.host, None, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError) as error:
            raise Refused(f"--host {self.host!r} is not an address of this machine.") from error
        if self.public or all(is_loopback(str(each[4][0])) for each in found):
            return
        needs = []
        if self.ssh is not None and not self.authorized_keys:
            needs.append("--authorized-keys FILE")
        if self.web is not None and not self.password:
            needs.append("--web-password-file FILE")
        if needs:
            raise Refused(
                f"Other machines can reach {self.host}. Say who may come in, with "
                f"{' and '.join(needs)}, or let anyone in with --public."
            )


async def serve(home: Home, doors: Doors, limits: Limits, say: Callable[[str], object]) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    loop.add_signal_handler(signal.SIGINT, stop.set)
    loop.add_signal_handler(signal.SIGTERM, stop.set)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # Under nohup, it stays ignored.
        loop.add_signal_handler(signal.SIGHUP, stop.set)
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)
    logging.getLogger("asyncio").setLevel(logging.ERROR)  # It warns of each write after a drop.
    _allow_descriptors(4 * limits.sessions + 256)
    journal = Journal()
    visits, lines = Visits(home, limits, journal), []
    everywhere = doors.host in ("0.0.0.0", "::")
    name = socket.gethostname() if everywhere else doors.host
    anyone = "anyone on this machine" if is_loopback(doors.host) else "anyone who can reach it"
    async with contextlib.AsyncExitStack() as stack:
        stack.callback(journal.close)
        if doors.ssh is not None:
            # asyncssh's import warns about old ciphers that we do not use.
            with warnings.catch_warnings(action="ignore"):
                from parlour.host.ssh import SshDoor

            door = SshDoor(visits, doors.authorized_keys)
            with _binding("--ssh", doors.ssh):
                listener = await door.listen(doors.host, doors.ssh)
            stack.callback(listener.close)
            lines += [
                f"  ssh -p {listener.get_port()} {name}",
                f"    for {'the listed keys' if doors.authorized_keys else anyone}",
                f"    host key {door.key.get_fingerprint()}",
            ]
        if doors.web is not None:
            from parlour.host.web import WebDoor

            with _binding("--web", doors.web):
                runner = await WebDoor(visits, doors.password, doors.behind_proxy).listen(
                    doors.host, doors.web
                )
            stack.push_async_callback(runner.cleanup)
            lines += [
                f"  http://{f'[{name}]' if ':' in name else name}:{runner.addresses[0][1]}/",
                f"    for {'those with the password' if doors.password else anyone}",
            ]
        stack.push_async_callback(visits.close)
        guests.forget(home, guests.ANY_GUEST)
        guests.forget_old_places(home)
        await visits.start()
        say("\n".join(["The parlour is open. Connect with:", *lines, "Press Ctrl+C to close it."]))
        await stop.wait()


@contextlib.contextmanager
def _binding(option: str, port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # asyncio words its own message, and differently in each version of Python.
        why = os.strerror(error.errno).lower() if error.errno else files.reason(error)
        raise Refused(
            f"Port {port} cannot be opened: {why}. Choose another with {option}."
        ) from error


def _allow_descriptors(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard)
        )
