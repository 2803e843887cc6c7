"""Times the Accordion solver that is first on the path: this tree's, or that of release 1.0.

It answers each line of JSON on its input with one on its output. Times are CPU seconds.
"""

import gc
import json
import sys
import time
from importlib import import_module
from typing import Any
from unittest.mock import patch

from parlour.api import Job
from parlour_accordion import rules, solver


def solve(line: rules.Line, seconds: float, verdict_only: bool) -> dict[str, Any]:
    began = time.process_time()

    def stop() -> bool:
        return time.process_time() - began > seconds

    answer = solver.solve(Job(state=line, stop=stop, verdict_only=verdict_only))
    taken = time.process_time() - began
    for move in answer.moves:
        line = line.play(move)
    if answer.verdict == "winnable" and line.status() != "won":
        raise RuntimeError("A line said to win does not.")
    verdict = answer.verdict if taken <= seconds else "unknown"
    return {"verdict": verdict, "piles": line.score(), "seconds": taken}


def sweep(line: rules.Line, judge: str, width: int) -> dict[str, Any]:
    """Counts the different rows that one sweep makes and has judged."""
    internals: Any = solver
    released = hasattr(solver, "Puzzle")
    judges = import_module("parlour_accordion." + ("judges" if released else "heuristics"))
    chosen, counts = getattr(judges, judge), []

    def counting(space: Any, waiting: bytes, rows: Any, *rest: Any) -> Any:
        counts.append(len(rows) if released else rows.shape[1])
        return chosen(space, waiting, rows, *rest)

    began = time.process_time()
    if released:
        # Given one wide width under standard rules, release 1.0 makes one sweep, with `learned`.
        with patch.object(judges, "learned", counting):
            internals.solve(Job(state=line, stop=lambda: False), [width])
    else:
        effort = internals.Effort(lambda: False)
        internals.Sweep(internals.SearchSpace(line), effort).finish(counting, width, prune=False)
    return {"rows": sum(counts), "seconds": time.process_time() - began}


def main() -> None:
    gc.set_threshold(200_000)  # As in a solver's process.
    import_module("parlour_accordion.network").load()
    for text in sys.stdin:
        task = json.loads(text)
        line = rules.start(task.pop("layout"), task.pop("rules"))
        print(
            json.dumps(sweep(line, **task) if "width" in task else solve(line, **task)), flush=True
        )


if __name__ == "__main__":
    main()
