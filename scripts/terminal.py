"""Runs a program on a real pty, and reads its screen as a terminal would."""

import os
import re
import time
from collections.abc import Sequence
from typing import Any, Self

import pexpect
import pyte

KEYS = {
    "enter": "\r",
    "escape": "\x1b[27u",
    "tab": "\t",
    "space": " ",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
}
# pyte does not know the kitty keyboard protocol, and would print its requests.
UNKNOWN = re.compile(rb"\x1b\[[<>=?][\d;]*u|\x1b\[\?\d+\$p")


class Terminal:
    def __init__(self, command: Sequence[object], size: tuple[int, int] = (80, 24), **env: str):
        env = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", **env}
        self.screen = pyte.Screen(*size)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        program, *args = map(str, command)
        self.child: pexpect.spawn[Any] = pexpect.spawn(
            program, args, env=env, dimensions=size[::-1]
        )
        self.child.delaybeforesend = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.child.close(force=True)

    @property
    def text(self) -> str:
        return "\n".join(self.screen.display)

    def read(self, seconds: float = 0.05) -> bool:
        """Takes in what has arrived. False if nothing has."""
        try:
            data = self.child.read_nonblocking(1 << 16, seconds)
        except (pexpect.TIMEOUT, pexpect.EOF):
            return False
        self.raw += data
        self._stream.feed(UNKNOWN.sub(b"", data))
        return True

    def settle(self, quiet: float = 0.3) -> None:
        while self.read(quiet):
            pass

    def expect(self, text: str, timeout: float = 30) -> None:
        deadline = time.monotonic() + timeout
        while text not in self.text:
            if not self.read() and not self.child.isalive():
                deadline = 0
            assert time.monotonic() < deadline or text in self.text, f"no {text!r} in\n{self.text}"

    def send(self, data: str | bytes) -> None:
        self.child.send(data)

    def press(self, *keys: str) -> None:
        """All in one burst."""
        self.send("".join(KEYS.get(key, key) for key in keys))

    def find(self, text: str) -> tuple[int, int]:
        self.expect(text)
        return next(
            (row.index(text), y) for y, row in enumerate(self.screen.display) if text in row
        )

    def click(self, x: int, y: int, button: int = 0) -> None:
        self.send(f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m")

    def resize(self, width: int, height: int) -> None:
        self.screen.resize(height, width)
        self.child.setwinsize(height, width)

    def status(self, timeout: float = 30) -> int | None:
        """Waits for the program to end."""
        deadline = time.monotonic() + timeout
        while self.read() or self.child.isalive():
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
        return self.child.exitstatus
