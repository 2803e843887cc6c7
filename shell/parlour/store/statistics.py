"""What a run of results adds up to."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from parlour.store.history import Result


@dataclass(frozen=True)
class Statistics:
    played: int
    finished: int
    """Games that were not given up. `best` and `mean` cover these."""
    assisted: int
    best: int | None
    mean: float | None
    wins: int
    win_seconds: float | None
    """The mean time of the games that were won."""
    streak: int
    longest_streak: int


def statistics(results: Sequence[Result]) -> Statistics:
    """`results` come oldest first."""
    finished = [result for result in results if result.status != "abandoned"]
    times = [result.seconds for result in results if result.status == "won"]
    runs = [won * len(list(run)) for won, run in groupby(r.status == "won" for r in results)]
    return Statistics(
        played=len(results),
        finished=len(finished),
        assisted=sum(result.assisted for result in results),
        best=min(finished, key=lambda result: result.rank).score if finished else None,
        mean=sum(result.score for result in finished) / len(finished) if finished else None,
        wins=len(times),
        win_seconds=sum(times) / len(times) if times else None,
        streak=runs[-1] if runs else 0,
        longest_streak=max(runs, default=0),
    )
