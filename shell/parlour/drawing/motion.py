"""The timing of an animation that passes through several positions."""

import time
from collections.abc import Sequence
from typing import Generic

from parlour.api import S

LONGEST = 2.0
"""Seconds. The steps of a long chain are hurried to fit."""


class Motion(Generic[S]):
    def __init__(self, positions: Sequence[S], step_seconds: float, head_start: float) -> None:
        self._positions = positions
        self.steps = len(positions) - 1
        self.seconds = min(self.steps * step_seconds, max(LONGEST, step_seconds))
        self._began = time.monotonic() - head_start
        self._step = 0

    def ends(self) -> tuple[S, S]:
        """The positions before and after the step that is under way."""
        return self._positions[self._step], self._positions[self._step + 1]

    def advance(self) -> float:
        """How far the present step has got, eased. It is 1 only at the end of the last."""
        done = (time.monotonic() - self._began) / self.seconds * self.steps
        if done >= self.steps:
            return 1.0
        self._step = int(done)
        part = min(done - self._step, 0.999)
        return part * part * (3 - 2 * part)

    def skip_step(self) -> None:
        self._began -= self.seconds / self.steps
