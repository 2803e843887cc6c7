"""How quickly a whole game is analysed, and whether a planted blunder is found.

`python -m benchmarks.analysis GAMES [BLUNDERS]` runs a sample. An Accordion game takes up to 20 s,
and a Satori game about 25 s.
"""

import asyncio
import random
import sys
import time
from typing import Any

from benchmarks.measuring import judge, new_game
from parlour.core.registry import Registry
from parlour.core.session import Session
from parlour.solving import search
from parlour.solving.advisor import Advisor
from parlour.solving.analysis.base import SECONDS, Analysis

EARLY_SECONDS = 5.0
MERGES_TO_CHOOSE_FROM = 3
BLUNDER = 14


def run(games: int = 20, blunders: int = 10) -> None:
    registry = Registry()
    if games:
        _accordion(registry, games)
    if blunders:
        _satori(registry, blunders)


def casual(session: Session[Any], draw: random.Random) -> Session[Any]:
    """Deals until there are three merges, and takes one at random."""
    while session.status == "playing":
        merges = [move for move in session.legal if ">" in move]
        deals = len(merges) < MERGES_TO_CHOOSE_FROM and "deal" in session.legal
        session.play(["deal" if deals else draw.choice(merges)])
    return session


def _accordion(registry: Registry, games: int) -> None:
    times, early, turned, proved = [], 0, 0, 0
    for number in range(1, games + 1):
        session = casual(new_game(registry, "accordion", number), random.Random(number))
        analysis, seconds, settled = asyncio.run(_timed(session))
        times.append(seconds)
        early += settled <= EARLY_SECONDS
        for mistake in analysis.mistakes():
            turned += mistake.lets_win_go
            proved += mistake.lets_win_go and mistake.proved
    slowest = max(times)
    judge("a whole game, the slowest", f"{slowest:.1f} s", slowest <= SECONDS, f"{SECONDS:g} s")
    name = f"last win known after {EARLY_SECONDS:g} s"
    judge(name, f"{early} of {games}", early >= 0.9 * games, "9 of 10")
    print(f"The turning point is proved in {proved} of the {turned} games where one is found.")


async def _timed(session: Session[Any]) -> tuple[Analysis, float, float]:
    """Also the seconds in all, and until the last position with a win found stopped changing."""
    advisor, began = Advisor(), time.monotonic()
    analysis, wins, settled = advisor.analysis(session), 0, 0.0
    async for _ in analysis.stream():
        now = sum(point.verdict == "winnable" for point in analysis.points())
        if now != wins:
            wins, settled = now, time.monotonic() - began
    advisor.close()
    return analysis, time.monotonic() - began, settled


def _satori(registry: Registry, games: int) -> None:
    found = 0
    for number in range(1, games + 1):
        mode = "expert" if number % 2 else "novice"
        session = new_game(registry, "satori", number, mode=mode)
        planted = _play_with_blunder(session, random.Random(number))
        analysis, _, _ = asyncio.run(_timed(session))
        found += planted in [mistake.number for mistake in analysis.mistakes()[:3]]
    name = "planted blunder among the three costliest"
    judge(name, f"{found} of {games}", found >= 0.8 * games, "8 of 10")


def _play_with_blunder(session: Session[Any], draw: random.Random) -> int | None:
    """The bot plays, but one tile goes where it scores `BLUNDER` less. Returns its number."""
    earliest, planted = draw.randint(15, 45), None
    while session.status == "playing":
        state = session.state
        move = search.solve(session.game, state, lambda: False).moves[0]
        if planted is None and session.cursor >= earliest:
            most = state.play(move).score() - BLUNDER
            if worse := [each for each in session.legal if state.play(each).score() <= most]:
                move, planted = draw.choice(worse), session.cursor + 1
        session.play([move])
    return planted


if __name__ == "__main__":
    sizes = [int(each) for each in sys.argv[1:]]
    run(*sizes)
