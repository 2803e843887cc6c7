"""Satori's hints and par."""

from __future__ import annotations

from parlour.api import Answer, Job
from parlour_satori.rules import Garden


def solve(job: Job[Garden]) -> Answer:
    """A square for the drawn tile, or no move if the game is over."""
    return Answer(moves=tuple(job.state.legal()[:1]))
