"""What the advisor answers with."""

from dataclasses import dataclass

from parlour.api import Verdict


@dataclass(frozen=True)
class Advice:
    moves: tuple[str, ...]
    """The best line known; one move from a bot; none if nothing would improve the score."""
    verdict: Verdict
    """`"unwinnable"` only with a proof. A bot says `"unknown"` until the game is over."""
    score: int | None
    """Where the line ends. None from a bot, and where there is no solver."""
    has_solver: bool
    """False if the game has no solver."""
    chance: float | None = None
    """With `"unknown"`: the measured share of such positions that can be won."""
    sees_hidden: bool = False
    """It was worked out with every card known, so it is no hint."""


@dataclass(frozen=True)
class Review:
    last_winnable: int | None
    """The greatest cursor, up to the session's, that is known to be winnable."""
    proved: bool
    """The position one step later is proved lost; or, with None, the opening is."""
    better: str | None
    """A winning move from there."""


@dataclass(frozen=True)
class Par:
    """What the solver or the bot makes of a deal, with a fixed amount of work."""

    score: int
    won: bool
    moves: tuple[str, ...]
    """From the opening."""


@dataclass(frozen=True, kw_only=True)
class Judgement:
    """How a move compares with the best one known."""

    good: bool
    """It is as good."""
    proved: bool
    """False if the judgement rests on an estimate, or on a search that failed."""
    score: int | None
    """The best result found or expected after it."""
    line: tuple[str, ...] = ()
    """What follows from it, with the best play found."""
    text: str
    """One or two sentences for the player."""
