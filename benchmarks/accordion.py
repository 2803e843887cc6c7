"""Accordion's solver beside that of release 1.0. They take turns on one core, timed in CPU seconds.

All 1000 deals take about 25 minutes, and a sample of 50 about two.
"""

import csv
import io
import json
import os
import random
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations, product
from pathlib import Path
from statistics import median
from typing import Any

import click

from benchmarks.measuring import compare, judge
from parlour import cards

ROOT = Path(__file__).parents[1]
RELEASE = "b1f32bd"
MIDGAME = ROOT.parent / "shared" / "accordion-midgame.csv"
STANDARD = {"left": [1, 2], "right": [], "rank": "same", "suit": "same"}
DEALS, SECONDS, OTHER_SECONDS, WIDE = 1000, 2, 0.5, 16_000

Result = dict[str, Any]


class Runner:
    """A process that runs the solver of one tree."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process

    def ask(self, layout: str, rules: dict[str, Any] = STANDARD, **task: object) -> Result:
        assert self._process.stdin
        assert self._process.stdout
        task = {"layout": layout, "rules": rules, **task}
        print(json.dumps(task), file=self._process.stdin, flush=True)
        found: Result = json.loads(self._process.stdout.readline())
        return found


@contextmanager
def runner(tree: Path) -> Iterator[Runner]:
    path = os.pathsep.join(str(tree / part) for part in ("shell", "games/accordion"))
    env = {**os.environ, "PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-P", str(Path(__file__).with_name("accordion_runner.py"))]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=env, text=True) as process:
        yield Runner(process)


@contextmanager
def release() -> Iterator[Path]:
    command = ["git", "archive", RELEASE, "shell", "games/accordion"]
    archive = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
        yield Path(folder)


def run(size: int = DEALS, midgame: Path = MIDGAME) -> None:
    """Every part is cut in the proportion of `size` to 1000."""
    with release() as tree, runner(ROOT) as ours, runner(tree) as released:
        both = (ours, released)
        wide_sweeps(both, max(1, size // 250))
        whole_deals(both, size)
        positions(both, size, midgame)
        variations(both, max(1, size // 4))


def wide_sweeps(both: Sequence[Runner], size: int) -> None:
    for name in ("learned", "fitted"):
        found = _in_turn(both, [{"layout": each} for each in _deals(size)], judge=name, width=WIDE)
        ours, base = (_total(each, "rows") / _total(each, "seconds") for each in found)
        figure = f"{ours:,.0f} / {base:,.0f} = {ours / base:.1f}x"
        judge(f"rows a second, {name}, width {WIDE}", figure, ours >= 5 * base, "5x")


def whole_deals(both: Sequence[Runner], size: int) -> None:
    tasks = [{"layout": each} for each in _deals(size)]
    found = _in_turn(both, tasks, seconds=SECONDS, verdict_only=False)
    ours, base = (sum(result["verdict"] == "winnable" for result in each) for each in found)
    name = f"standard, deals 1-{size}, won in {SECONDS} s"
    judge(name, f"{ours} (1.0: {base})", ours >= 0.945 * size, "94.5%")
    middles = [median(result["seconds"] for result in each) for each in found]
    compare("standard, median time", middles[0], middles[1], "s", 0.5)


def positions(both: Sequence[Runner], size: int, path: Path) -> None:
    if not path.exists():
        print(f"Skipped the midgame positions: {path} is missing.")
        return
    rows = list(csv.DictReader(path.read_text().splitlines()))
    rows = random.Random(0).sample(rows, max(1, len(rows) * min(size, DEALS) // DEALS))
    tasks = [{"layout": row["layout"]} for row in rows]
    found = _in_turn(both, tasks, seconds=SECONDS, verdict_only=True)
    ours, base = (sum(result["verdict"] != "unknown" for result in each) for each in found)
    figure = f"{ours} of {len(rows)} (1.0: {base})"
    judge(f"midgame, decided in {SECONDS} s", figure, ours * 239 >= 198 * len(rows), "198 of 239")
    wrong = sum(
        {row["verdict"], result["verdict"]} == {"winnable", "unwinnable"}
        for row, result in zip(rows, found[0], strict=True)
    )
    judge("midgame, verdicts contradicted", f"{wrong}", wrong == 0, "none")


def variations(both: Sequence[Runner], size: int) -> None:
    """One deal under each of a sample of the rules."""
    sides = [side for count in range(4) for side in combinations((1, 2, 3), count)]
    every = [
        {"left": left, "right": right, "rank": rank, "suit": suit}
        for left, right, rank, suit in product(sides, sides, ("same", "near"), ("same", "colour"))
        if left or right
    ]
    chosen = random.Random(0).sample(every, min(size, len(every)))
    tasks = [{"layout": a, "rules": b} for a, b in zip(_deals(size), chosen, strict=False)]
    found = _in_turn(both, tasks, seconds=OTHER_SECONDS, verdict_only=False)
    name = f"{len(tasks)} variations, {OTHER_SECONDS} s each"
    ours, base = (sum(result["verdict"] != "unknown" for result in each) for each in found)
    judge(f"{name}, decided", f"{ours} (1.0: {base})", ours >= base, "no fewer")
    piles, base_piles = (_total(each, "piles") for each in found)
    judge(f"{name}, piles left", f"{piles} (1.0: {base_piles})", piles <= base_piles, "no more")


def _deals(size: int) -> list[str]:
    return [" ".join(cards.deck(number)) for number in range(1, size + 1)]


def _in_turn(both: Sequence[Runner], tasks: Sequence[Result], **limits: Any) -> list[list[Result]]:
    """Each runner's results. They take turns, so a change in the machine's load falls on both."""
    found = [[each.ask(**task, **limits) for each in both] for task in tasks]
    return [list(results) for results in zip(*found, strict=True)]


def _total(results: Sequence[Result], key: str) -> float:
    total: float = sum(result[key] for result in results)
    return total


@click.command(help=__doc__)
@click.argument("size", type=click.IntRange(1), default=DEALS)
@click.option("--midgame", type=click.Path(dir_okay=False, path_type=Path), default=MIDGAME)
def main(size: int, midgame: Path) -> None:
    run(size, midgame)


if __name__ == "__main__":
    main()
