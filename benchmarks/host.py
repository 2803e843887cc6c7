"""A real `parlour serve` on loopback, at each door. The clients run here too, on the same cores.

`python -m benchmarks.host --players 10 --seconds 8 --visits 20` is a sample, of about a minute.
"""

import asyncio
import os
import random
import re
import tempfile
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import click
import psutil

from benchmarks.host_clients import Visitor, by_ssh, by_web
from benchmarks.measuring import PARLOUR, compare, judge, p99
from parlour.core import record
from parlour.core.registry import Registry

PLAYERS, SECONDS, VISITS = 100, 60, 1000
DOORS = {"ssh": by_ssh, "web": by_web}
KEYS = [b"\x1b[C", b"d", b"\x1b[D", b"D"]
"""Half move the cursor, and half move a card, with animation and the clock on. A host that
is busy shows some moves without animation, as it would for real players."""
_OPENING_MOVES = 4
"""What `f` deals, so that there is a line to move along."""

Connect = Callable[[bool], Awaitable[Visitor]]


def run(
    players: int = PLAYERS,
    seconds: int = SECONDS,
    visits: int = VISITS,
    doors: Sequence[str] = tuple(DOORS),
) -> None:
    print(f"{len(Registry().games)} games are installed.")
    for door in doors:
        print(f"The {door} door:")
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(_run(Path(folder), door, players, seconds // len(KEYS) * len(KEYS), visits))


async def _run(home: Path, door: str, players: int, presses: int, visits: int) -> None:
    server = await asyncio.create_subprocess_exec(
        *PARLOUR,
        *("serve", "--ssh", "0", "--web", "0", "--max-sessions", str(players + 50)),
        env={**os.environ, "PARLOUR_HOME": str(home)},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
    )
    try:
        assert server.stdout
        banner = await server.stdout.readuntil(b"Ctrl+C")
        port = re.findall(rb"-p (\d+)" if door == "ssh" else rb":(\d+)/\n", banner)[0]
        connect, process = partial(DOORS[door], int(port)), psutil.Process(server.pid)
        await _crowd(connect, process, home, players, presses)
        if visits:
            await _churn(connect, process, visits)
    finally:
        server.terminate()
        await server.wait()


async def _arrive(connect: Connect, name: str | None = None) -> Visitor:
    visitor = await connect(name is not None)
    await visitor.shown()
    if name:
        await visitor.press(f"{name}\rgaccordion:1\r".encode(), re.compile(b"0 moves"))
        await visitor.press(b"f")
    return visitor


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


def _cpu_ms(server: psutil.Process) -> float:
    return float(sum(sum(each.cpu_times()[:2]) for each in _family(server)) * 1000)


async def _crowd(
    connect: Connect, server: psutil.Process, home: Path, players: int, presses: int
) -> None:
    visitor, lone_presses = await _arrive(connect, "Lone"), min(4 * presses, 200)
    lone = await _play(visitor, lone_presses, 0.33, 0)
    await visitor.drop()
    crowd = [await _arrive(connect, f"Player {number}") for number in range(players)]
    psutil.cpu_percent()
    times = await _all_play(crowd, presses, len(KEYS))
    print(f"{players} players kept the machine {psutil.cpu_percent():.0f}% busy.")
    print(f"Median key to paint: {median(times):.1f} ms, and {median(lone):.1f} ms alone.")
    compare(f"p99 key to paint, {players} players / 1", p99(times), p99(lone), "ms", 8)
    before = _cpu_ms(server)
    times = await _all_play(crowd, presses, 1)
    spent = (_cpu_ms(server) - before) / len(times)
    compare("the same, when all move a card in one second", p99(times), p99(lone), "ms", 8)
    own = median(each.memory_full_info().uss for each in server.children()[0].children()) / 1e6
    print(f"A key costs the host {spent:.1f} ms of CPU. A player has {own:.1f} MB of their own.")
    each = _pss(server) / players
    judge("PSS for each player, server included", f"{each:.1f} MB", each <= 25, "25 MB")
    for visitor in crowd:
        await visitor.drop()
    await _emptied(server)
    kept = sum(len(record.read(path).moves) for path in (home / "saves").rglob("*.toml"))
    sent = (players + 1) * _OPENING_MOVES + players * presses + lone_presses // 2
    judge("moves saved / sent", f"{kept} / {sent}", kept == sent, "all")


async def _emptied(server: psutil.Process) -> None:
    """Waits until only the server and its launcher are left, or long enough."""
    deadline = time.monotonic() + 15
    while len(_family(server)) > 2 and time.monotonic() < deadline:
        await asyncio.sleep(0.5)


async def _churn(connect: Connect, server: psutil.Process, visits: int) -> None:
    async def come_and_go() -> None:
        for _ in range(visits // 4):
            await (await _arrive(connect)).drop()

    async def footprint() -> tuple[int, int, float]:
        await _emptied(server)
        return len(_family(server)), sum(each.num_fds() for each in _family(server)), _pss(server)

    before = await footprint()
    await asyncio.gather(*(come_and_go() for _ in range(4)))
    after = await footprint()
    for name, was, now in zip(("processes", "descriptors", "MB"), before, after, strict=True):
        slack = 1.05 if name == "MB" else 1
        figure = f"{was:.4g} before, {now:.4g} after"
        judge(f"{visits:,} connects and drops, {name}", figure, now <= was * slack, f"{slack}x")


@click.command(help=__doc__)
@click.option("--players", type=click.IntRange(1), default=PLAYERS)
@click.option("--seconds", type=click.IntRange(len(KEYS)), default=SECONDS, help="For each round.")
@click.option("--visits", type=click.IntRange(0), default=VISITS, help="Connects and drops.")
@click.option("--door", "doors", type=click.Choice(list(DOORS)), multiple=True)
def main(players: int, seconds: int, visits: int, doors: Sequence[str]) -> None:
    run(players, seconds, visits, doors or tuple(DOORS))


if __name__ == "__main__":
    main()
