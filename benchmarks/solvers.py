"""How well the solver and the bot play, on one core."""

import json
import random
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import fmean, median
from typing import Any

from benchmarks import accordion as beside_release
from benchmarks.measuring import PARLOUR, judge, new_game
from parlour import cards
from parlour.core.registry import Registry
from parlour.solving import search
from parlour.solving.batch import wilson

SECONDS, RIVAL_DEALS = 2, 30


def accordion(solvitaire: Path | None, size: int = 1000) -> None:
    """`size` is a number of deals. Every part is cut in its proportion to 1000."""
    beside_release.run(size)
    found = _solve("--deals", f"1-{size}", "--preset", "traditional", "--time", str(SECONDS))
    wins = sum(map(_won_in_time, found))
    judge(f"traditional, won within {SECONDS} s", f"{wins} of {size}", wins >= 0.99 * size, "99%")
    middle = median(each["seconds"] for each in found)
    judge("traditional, median time", f"{middle:.3f} s", middle < 0.25, "0.25 s")
    if solvitaire:
        _beside_solvitaire(solvitaire)
    _short_deals(5 * size)


def _won_in_time(found: dict[str, Any]) -> bool:
    return bool(found["verdict"] == "winnable" and found["seconds"] <= SECONDS)


def _beside_solvitaire(binary: Path) -> None:
    for preset, moves in (("standard", ["L1", "L2"]), ("traditional", ["L1", "L3"])):
        found = _solve("--deals", f"1-{RIVAL_DEALS}", "--preset", preset, "--time", str(SECONDS))
        theirs = sum(_rival(binary, each["layout"], moves) for each in found)
        print(
            f"Of the first {RIVAL_DEALS} {preset} deals, Parlour won "
            f"{sum(map(_won_in_time, found))} and Solvitaire {theirs}, in {SECONDS} s each."
        )


def _short_deals(size: int) -> None:
    draw = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "layouts.txt")
        path.write_text("\n".join(" ".join(draw.sample(cards.deck(1), 18)) for _ in range(size)))
        found = _solve("--layouts", str(path), "--preset", "traditional")
    verdicts = Counter(each["verdict"] for each in found)
    decided = size - verdicts["unknown"]
    judge("18 cards, traditional, decided", f"{decided} of {size}", decided == size, "all")
    low, high = wilson(verdicts["winnable"], size)
    print(f"Winnable: {verdicts['winnable'] / size:.2%} (95% interval {low:.1%} to {high:.1%}).")


def satori() -> None:
    registry = Registry()
    for mode, deals, least in (("novice", 20, 463), ("expert", 100, 400)):
        scores, times = [], []
        for number in range(1, deals + 1):
            session = new_game(registry, "satori", number, mode=mode)
            while session.legal:
                began = time.perf_counter()
                session.play(search.solve(session.game, session.state, lambda: False).moves)
                times.append(time.perf_counter() - began)
            scores.append(session.score)
        figure = f"{fmean(scores):.1f} ({min(scores)} to {max(scores)})"
        judge(f"{mode}, mean of deals 1-{deals}", figure, fmean(scores) >= least, f"{least}")
        figure = f"mean {fmean(times):.3f} s, most {max(times):.3f} s"
        judge(f"{mode}, time for a move", figure, max(times) <= 0.2, "0.2 s")


def _solve(*args: str) -> list[dict[str, Any]]:
    command = [*PARLOUR, "solve", "accordion", *args, "--jobs", "1", "--json"]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    return [json.loads(line) for line in lines]


def _rival(binary: Path, layout: str, moves: list[str]) -> bool:
    """Whether Solvitaire wins this deal in time."""
    line = layout.replace("T", "10").split()
    accordion = {"size": len(line), "moves": moves, "build policies": ["same-suit", "same-rank"]}
    rules = {"foundations": {"present": False}, "tableau piles": {"count": 0}}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "rules.json").write_text(json.dumps({**rules, "accordion": accordion}))
        Path(folder, "deal.json").write_text(json.dumps({"accordion": line}))
        options = ["--custom-rules", "rules.json", "--classify", "--timeout", f"{SECONDS * 1000}"]
        command = [str(binary.absolute()), *options, "deal.json"]
        said = subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout
    if not any(word in said for word in (b"solved", b"unsolvable", b"timed-out", b"memory")):
        raise RuntimeError(f"Solvitaire said: {said!r}")
    return b"solved" in said
