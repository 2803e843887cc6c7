"""What a run of results adds up to."""

from collections.abc import Sequence
from dataclasses import dataclass

from parlour.store.result import Result, best_of_each_game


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
    whole: int
    """The finished games that were played out, not ended early."""
    whole_mean: float | None


def statistics(results: Sequence[Result]) -> Statistics:
    """`results` come oldest first. A game counts once, with its best finish."""
    games = best_of_each_game(results)
    finished = [game for game in games if game.status != "abandoned"]
    whole = [game for game in games if game.played_out]
    times = [game.seconds for game in games if game.status == "won"]
    streak = longest = 0
    for game in games:
        streak = streak + 1 if game.status == "won" else 0
        longest = max(longest, streak)
    return Statistics(
        played=len(games),
        finished=len(finished),
        assisted=sum(game.assisted for game in games),
        best=min(finished, key=lambda game: game.rank).score if finished else None,
        mean=_mean([game.score for game in finished]),
        wins=len(times),
        win_seconds=_mean(times),
        streak=streak,
        longest_streak=longest,
        whole=len(whole),
        whole_mean=_mean([game.score for game in whole]),
    )


def _mean(values: Sequence[float]) -> float | None:
    return sum(values) / len(values) if values else None
