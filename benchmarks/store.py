"""What a long history costs, and what saving adds to a move."""

import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.measuring import PARLOUR, Program, compare, judge, new_game
from parlour.core import record
from parlour.core.registry import Registry
from parlour.core.session import Session
from parlour.store.paths import Home
from parlour.store.player import Player

FEW, MANY, SAMPLES = 10, 10_000, 15


def run() -> None:
    registry = Registry()
    with tempfile.TemporaryDirectory() as folder:
        players = [_veteran(Path(folder, str(games)), games, registry) for games in (MANY, FEW)]
        times: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
        for _ in range(SAMPLES):
            for side, player in enumerate(players):
                with Program(PARLOUR, player.home.data, b"Satori") as lobby:
                    times["start-up"][side].append(lobby.launch)
                    times["opening the scores"][side].append(lobby.press(b"s", b"default")[0])
        for sample in range(SAMPLES * 3):
            for side, player in enumerate(players):
                finish = partial(player.finish, _finished(registry, MANY + 1 + sample))
                times["recording a result"][side].append(_timed(finish))
        for name, (many, few) in times.items():
            compare(f"{name}, {MANY:,} games / {FEW}", median(many), median(few), "ms", 1.5)
        session, saves = new_game(registry, "accordion", 1), []
        for move in ["deal", "undeal"] * 550:
            session.play([move])
            saves.append(_timed(partial(players[0].save, session)))
        for name, took in (("1-100", median(saves[:100])), ("1,001-1,100", median(saves[1000:]))):
            judge(f"saving, median of moves {name}", f"{took:.2f} ms", took <= 2, "2 ms")


def _timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def _finished(registry: Registry, number: int) -> Session[Any]:
    session = new_game(registry, "accordion", number)
    while session.legal:
        session.play(session.legal[:1])
    session.abandoned = True  # So that no save is left waiting.
    return session


def _veteran(root: Path, games: int, registry: Registry) -> Player:
    player = Player(Home.at(root), "default", registry)
    played = [_finished(registry, number) for number in range(1, min(games, 200) + 1)]
    with player.scores.rebuilding():
        for number in range(games):
            session = played[number % len(played)]
            session.id = f"game-{number}"
            path = player.history.path_for("default", session)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(record.dump(player.history.stamped(session, None)), "utf-8")
    return player
