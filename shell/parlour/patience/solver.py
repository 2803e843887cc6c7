"""Solves a patience with every card known."""

from parlour.api import Answer, Job
from parlour.patience.position import Position


def solve(job: Job[Position]) -> Answer:
    return Answer()
