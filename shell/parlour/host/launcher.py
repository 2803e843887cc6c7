"""The process that loads Parlour once, and forks a copy of itself for each visitor.

Each request brings a pty and a lifeline. When the server closes a lifeline, that visitor's
process is hung up on, and then killed. When the server's own pipe closes, they all are.
"""

import contextlib
import fcntl
import json
import os
import resource
import selectors
import signal
import socket
import sys
import termios
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

from parlour.core.registry import Registry
from parlour.host import guests
from parlour.host.browser import BrowserApp
from parlour.host.crowd import Crowd
from parlour.host.limits import Limits
from parlour.host.rehearsal import warm_up
from parlour.host.visitor import Visit, VisitorApp
from parlour.solving.batch import cores
from parlour.store.files import sync_all
from parlour.store.log import log_fault
from parlour.store.paths import Home

GRACE_SECONDS = 2.0
MAX_MEMORY = 1024 * 2**20


@dataclass
class _Child:
    lifeline: int | None
    visit: Visit
    may_return: bool
    deadline: float = float("inf")


class Launcher:
    def __init__(
        self,
        home: Home,
        registry: Registry,
        limits: Limits,
        requests: socket.socket,
        reports: socket.socket,
    ) -> None:
        self._home, self._registry, self._limits = home, registry, limits
        self._requests, self._reports = requests, reports
        self._departed: dict[str, float] = {}
        """Guests whose browser may yet come back, and when to forget each."""
        self._children: dict[int, _Child] = {}
        self._crowd = Crowd(cores())
        self._pruners: set[int] = set()
        self._selector = selectors.DefaultSelector()

    def run(self) -> None:
        self._selector.register(self._requests, selectors.EVENT_READ)
        self._selector.register(0, selectors.EVENT_READ)
        self._requests.send(b"ready")
        serving = True
        while serving or self._children:
            for key, _ in self._selector.select(self._patience()):
                if key.data:
                    self._hang_up(key.data)
                elif key.fd == 0:
                    serving = False
                    self._selector.unregister(0)
                    self._selector.unregister(self._requests)
                    for pid in self._children:
                        self._hang_up(pid)
                elif serving:
                    self._launch()
            self._reap()
            self._forget_guests(time.monotonic())
        self._forget_guests(float("inf"))
        for pid in self._pruners:
            os.waitpid(pid, 0)

    def _patience(self) -> float | None:
        """How long there is nothing to do, unless a request comes."""
        if self._pruners or any(child.lifeline is None for child in self._children.values()):
            return 0.02
        if self._departed:
            return min(min(self._departed.values()) - time.monotonic(), 3600)
        return None

    def _launch(self) -> None:
        message, descriptors, _, _ = socket.recv_fds(self._requests, 4096, 2)
        request = json.loads(message)
        guest = request["guest"]
        visit = Visit(
            login=request["login"],
            address=request["address"],
            guest=guest,
            door=request["door"],
            reopen=request["reopen"],
            touch=request["touch"],
            light=request["light"],
            id=request["id"],
            report=self._report,
            crowd=self._crowd,
        )
        try:
            terminal, lifeline = descriptors
            pid = os.fork()
        except (OSError, ValueError):
            for descriptor in descriptors:
                os.close(descriptor)
            return
        if pid == 0:
            self._attend(terminal, visit, request["env"])
        os.close(terminal)
        self._children[pid] = _Child(lifeline, visit, bool(request["tab"]))
        self._departed.pop(guest, None)
        self._selector.register(lifeline, selectors.EVENT_READ, pid)

    def _hang_up(self, pid: int) -> None:
        child = self._children[pid]
        if child.lifeline is not None:
            self._selector.unregister(child.lifeline)
            os.close(child.lifeline)
            child.lifeline, child.deadline = None, time.monotonic() + GRACE_SECONDS
            os.kill(pid, signal.SIGHUP)

    def _reap(self) -> None:
        """A child stays unreaped until its lifeline closes, so that its pid is never another's."""
        self._pruners = {pid for pid in self._pruners if not os.waitpid(pid, os.WNOHANG)[0]}
        for pid, child in list(self._children.items()):
            if time.monotonic() > child.deadline:
                os.kill(pid, signal.SIGKILL)
            if child.lifeline is None and os.waitpid(pid, os.WNOHANG)[0]:
                del self._children[pid]
                guest = child.visit.guest
                if all(other.visit.guest != guest for other in self._children.values()):
                    wait = self._limits.idle_seconds if child.may_return else 0
                    self._departed[guest] = time.monotonic() + wait

    def _forget_guests(self, now: float) -> None:
        for guest, when in list(self._departed.items()):
            if when <= now:
                del self._departed[guest]
                guests.forget(self._home, guest)
                if guests.has_results(self._home, guest):
                    self._prune(guest)

    def _prune(self, guest: str) -> None:
        """In a process of its own, since nobody's arrival should wait for the score lock."""
        with contextlib.suppress(OSError):
            if pid := os.fork():
                self._pruners.add(pid)
                return
            try:
                guests.prune(self._home, self._registry, guest)
                sync_all()
            finally:
                os._exit(0)

    def _report(self, line: str) -> None:
        """In the child. Passes a line to the server's log."""
        with contextlib.suppress(OSError):
            self._reports.send(line.encode(errors="replace")[:2000], socket.MSG_DONTWAIT)

    def _attend(self, terminal: int, visit: Visit, env: dict[str, Any]) -> NoReturn:
        """In the child. Only the app's own drawing reaches the terminal."""
        failed = True
        try:
            self._selector.close()
            self._requests.close()
            for child in self._children.values():
                if child.lifeline is not None:
                    os.close(child.lifeline)
            os.setsid()
            fcntl.ioctl(terminal, termios.TIOCSCTTY, 0)
            for standard in range(3):
                os.dup2(terminal, standard)
            os.close(terminal)
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
            sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
            os.environ.update(env)
            kind = BrowserApp if visit.door == "web" else VisitorApp
            app = kind(self._home, self._registry, self._limits, visit)
            app.run()
            if app.farewell:
                os.write(1, f"{app.farewell}\n".encode())
            failed = app.return_code == 1
            sync_all()
        except BaseException as error:
            log_fault(self._home, error)
        finally:
            if failed:
                with contextlib.suppress(OSError):
                    os.write(1, b"Parlour failed, and the host's log says why.\n")
            os._exit(failed)


def main() -> None:
    config = json.loads(sys.argv[1])
    home = Home(*map(Path, config["home"]))
    sockets = (socket.socket(fileno=config[name]) for name in ("requests", "reports"))
    registry, limits = Registry().working(), Limits(**config["limits"])
    launcher = Launcher(home, registry, limits, *sockets)
    warm_up(registry, limits)
    launcher.run()


if __name__ == "__main__":
    main()
