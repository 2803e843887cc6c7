"""A real `parlour serve` on loopback. The SSH clients run here too, on the same cores."""

import asyncio
import os
import random
import re
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

import asyncssh
import psutil

from benchmarks.measuring import PARLOUR, compare, judge, p99
from parlour.core import record

PLAYERS, PRESSES, LONE_PRESSES, VISITS = 100, 60, 200, 1000
KEYS = [b"\x1b[C", b"d", b"\x1b[D", b"D"]
"""Half move the cursor, and half move a card, with animation and the clock on."""
_BELOW_THE_CLOCK = re.compile(rb"\x1b\[(?!1;)\d+;\d+H")


class Visitor(asyncssh.SSHClientSession[bytes]):
    def __init__(self) -> None:
        self._seen = b""
        self._wanted = re.compile(rb"Satori|call you")
        self.shown: asyncio.Future[float] = asyncio.get_running_loop().create_future()

    def connection_made(self, chan: asyncssh.SSHClientChannel[bytes]) -> None:
        self._channel = chan

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._seen = self._seen[-64:] + data
        if not self.shown.done() and self._wanted.search(self._seen):
            self.shown.set_result(time.perf_counter())

    async def press(self, keys: bytes, wanted: re.Pattern[bytes] = _BELOW_THE_CLOCK) -> float:
        self._seen, self._wanted, began = b"", wanted, time.perf_counter()
        self.shown = asyncio.get_running_loop().create_future()
        self._channel.write(keys)
        return (await asyncio.wait_for(self.shown, 60) - began) * 1000


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(_run(Path(folder)))


async def _run(home: Path) -> None:
    env = {**os.environ, "PARLOUR_HOME": str(home)}
    server = await asyncio.create_subprocess_exec(
        *PARLOUR, "serve", "--ssh", "0", "--web", "0", env=env, stdout=asyncio.subprocess.PIPE
    )
    try:
        assert server.stdout
        port = int(re.findall(rb"-p (\d+)", await server.stdout.readuntil(b"Ctrl+C"))[0])
        await _crowd(port, psutil.Process(server.pid), home)
        await _churn(port, psutil.Process(server.pid))
    finally:
        server.terminate()
        await server.wait()


async def _arrive(port: int, name: str | None = None) -> tuple[Any, Visitor]:
    connection = await asyncssh.connect(
        "127.0.0.1",
        port,
        username="player" if name else "guest",
        client_keys=[asyncssh.generate_private_key("ssh-ed25519")] if name else None,
        known_hosts=None,
        config=None,
        agent_path=None,
        gss_host=None,
    )
    _, visitor = await connection.create_session(
        Visitor, term_type="xterm-256color", term_size=(80, 24), encoding=None
    )
    assert isinstance(visitor, Visitor)
    await asyncio.wait_for(visitor.shown, 60)
    if name:
        await visitor.press(f"{name}\rg1\r".encode(), re.compile(b"0 moves"))
        await visitor.press(b"f")
    return connection, visitor


async def _play(visitor: Visitor, presses: int, pace: float, delay: float) -> list[float]:
    times, first = [], time.monotonic() + 1 + delay
    for number, key in enumerate(islice(cycle(KEYS), presses)):
        await asyncio.sleep(first + number * pace - time.monotonic())
        times.append(await visitor.press(key))
    return times


async def _all_play(crowd: list[Visitor], presses: int, spread: float) -> list[float]:
    """Each player starts at a moment of their own, within `spread` seconds."""
    draw = random.Random(0)
    games = (_play(each, presses, 1, draw.random() * spread) for each in crowd)
    return [took for game in await asyncio.gather(*games) for took in game]


def _family(server: psutil.Process) -> list[psutil.Process]:
    return [server, *server.children(recursive=True)]


def _pss(server: psutil.Process) -> float:
    return float(sum(each.memory_full_info().pss for each in _family(server)) / 1e6)


async def _crowd(port: int, server: psutil.Process, home: Path) -> None:
    connection, visitor = await _arrive(port, "Lone")
    lone = await _play(visitor, LONE_PRESSES, 0.33, 0)
    connection.close()
    crowd = [await _arrive(port, f"Player {number}") for number in range(PLAYERS)]
    visitors = [visitor for _, visitor in crowd]
    psutil.cpu_percent()
    times = await _all_play(visitors, PRESSES, len(KEYS))
    print(f"{PLAYERS} players kept the machine {psutil.cpu_percent():.0f}% busy.")
    print(f"Median key to paint: {median(times):.1f} ms, and {median(lone):.1f} ms alone.")
    compare(f"p99 key to paint, {PLAYERS} players / 1", p99(times), p99(lone), "ms", 10)
    times = await _all_play(visitors, PRESSES, 1)
    compare("the same, when all move a card in one second", p99(times), p99(lone), "ms", 10)
    each = _pss(server) / PLAYERS
    judge("PSS for each player, server included", f"{each:.1f} MB", each <= 25, "25 MB")
    for connection, _ in crowd:
        connection.abort()
    kept = sum(len(record.read(path).moves) for path in (home / "saves").rglob("*.toml"))
    sent = (PLAYERS + 1) * 4 + (2 * PLAYERS * PRESSES + LONE_PRESSES) // 2
    judge("moves saved / sent", f"{kept} / {sent}", kept == sent, "all")


async def _churn(port: int, server: psutil.Process) -> None:
    async def come_and_go(visits: int) -> None:
        for _ in range(visits):
            connection, _ = await _arrive(port)
            connection.abort()

    async def footprint() -> tuple[int, int, float]:
        await asyncio.sleep(5)
        return len(_family(server)), sum(each.num_fds() for each in _family(server)), _pss(server)

    before = await footprint()
    await asyncio.gather(*(come_and_go(VISITS // 4) for _ in range(4)))
    after = await footprint()
    for name, was, now in zip(("processes", "descriptors", "MB"), before, after, strict=True):
        slack = 1.05 if name == "MB" else 1
        figure = f"{was:.4g} before, {now:.4g} after"
        judge(f"{VISITS:,} connects and drops, {name}", figure, now <= was * slack, f"{slack}x")
