"""The Accordion solver."""

from __future__ import annotations

from parlour.api import Answer, Job
from parlour_accordion.puzzle import Puzzle, Row
from parlour_accordion.rules import Line


def solve(job: Job[Line]) -> Answer:
    puzzle = Puzzle(job.state)
    lost = not job.state.rules.reach_one and len(puzzle.row) > 1
    best, width = [puzzle.row], 10
    while width < 30000 and not (lost and job.verdict_only):
        path, whole = _sweep(puzzle, width, job)
        best = max(best, path, key=len)
        if len(best[-1]) == 1:
            return Answer(moves=puzzle.moves(best), verdict="winnable")
        lost = lost or whole
        if whole or job.stop():
            break
        width *= 3
    return Answer(moves=puzzle.moves(best), verdict="unwinnable" if lost else "unknown")


def _sweep(puzzle: Puzzle, width: int, job: Job[Line]) -> tuple[list[Row], bool]:
    ranks = [card[0] for card in puzzle.cards]
    kept: dict[Row, tuple[Row, ...]] = {b"": ()}
    whole = True
    for place in reversed(puzzle.row):
        if len(kept) > width:
            order = sorted(kept, key=lambda row: len(row) + 3 * len({ranks[c] for c in row}))
            kept, whole = {row: kept[row] for row in order[:width]}, False
        kept = {bytes([place]) + row: path for row, path in kept.items()}
        todo = list(kept)
        for row in todo:
            if job.stop():
                return [puzzle.row], False
            if len(todo) > 8 * width:
                whole = False
                break
            for _, _, after in puzzle.merges(row):
                if after not in kept:
                    kept[after] = (*kept[row], puzzle.row[:place] + after)
                    todo.append(after)
    return [puzzle.row, *kept[min(kept, key=len)]], whole
