"""How quickly a whole Accordion game is analysed.

`python -m benchmarks.analysis GAMES` runs a sample. A game takes up to 20 s.
"""

import asyncio
import random
import sys
import time
from typing import Any

from benchmarks.measuring import judge, new_game
from parlour.core.registry import Registry
from parlour.core.session import Session
from parlour.solving.advisor import Advisor
from parlour.solving.analysis.base import SECONDS, Analysis

EARLY_SECONDS = 5.0
MERGES_TO_CHOOSE_FROM = 3


def casual(session: Session[Any], draw: random.Random) -> Session[Any]:
    """Deals until there are three merges, and takes one at random."""
    while session.status == "playing":
        merges = [move for move in session.legal if ">" in move]
        deals = len(merges) < MERGES_TO_CHOOSE_FROM and "deal" in session.legal
        session.play(["deal" if deals else draw.choice(merges)])
    return session


def run(games: int = 20) -> None:
    registry = Registry()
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


if __name__ == "__main__":
    run(*map(int, sys.argv[1:2]))
