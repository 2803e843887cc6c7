"""Chooses a move from what the player can see."""

from parlour.api import Answer, Job
from parlour.patience.position import Position


def advise(job: Job[Position]) -> Answer:
    return Answer(moves=tuple(job.state.legal()[:1]))
