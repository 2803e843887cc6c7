"""The solver's process. It reads a JSON request a line, and writes two lines for each: an empty
object when the solver starts, and then the reply. An empty line asks it to stop.
"""

import contextlib
import gc
import json
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import asdict, replace
from queue import SimpleQueue
from typing import Any, BinaryIO

from parlour.api import Refused
from parlour.core.faults import PluginFault, blame, summary
from parlour.core.record import Record
from parlour.core.registry import Registry
from parlour.core.session import Session
from parlour.solving import search
from parlour.solving.search import Stop, timer

MAX_MEMORY = 512 * 2**20
_PR_SET_PDEATHSIG = 1
_SHARES = 20

Message = dict[str, Any]


def main() -> None:
    # Plugins get the null device, so that nothing they print or read touches the conversation.
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    null = os.open(os.devnull, os.O_RDWR)
    os.dup2(null, 0)
    os.dup2(null, 1)
    _confine()
    gc.set_threshold(200_000)  # A search makes many small objects, and few cycles.
    requests: SimpleQueue[tuple[Message, Stop]] = SimpleQueue()
    threading.Thread(target=_listen, args=(questions, requests), daemon=True).start()

    def send(message: Message) -> None:
        answers.write(json.dumps(message).encode() + b"\n")
        answers.flush()

    registry = Registry()
    while True:
        request, cancelled = requests.get()
        try:
            reply = _answer(registry, request, cancelled, send)
        except Exception as error:
            known = error.reason if isinstance(error, PluginFault) else str(error)
            reason = known if isinstance(error, PluginFault | Refused) else summary(error)
            reply = {"fault": reason, "trace": traceback.format_exc()[-20_000:]}
        send(reply)


def _confine() -> None:
    if sys.platform != "win32":
        import resource

        # This fails where the platform has no such limit, or a lower one is in force.
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    if sys.platform == "linux":
        # `_listen` cannot notice the parent's death while a solver holds the interpreter lock.
        with contextlib.suppress(ImportError, OSError, AttributeError):
            import ctypes

            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def _listen(questions: BinaryIO, requests: SimpleQueue[tuple[Message, Stop]]) -> None:
    cancelled = threading.Event()
    try:
        for line in questions:
            cancelled.set()
            if line.strip():
                cancelled = threading.Event()
                requests.put((json.loads(line), cancelled.is_set))
    finally:
        os._exit(0)


def _answer(
    registry: Registry, request: Message, cancelled: Stop, send: Callable[[Message], None]
) -> Message:
    record = Record(**request["record"])
    game = replace(registry.game(record.game), solver=request["solver"])
    session = Session.replay(game, record)
    search.load_solver(game)
    send({})
    began = time.monotonic()
    task: Callable[..., Message] = _solve if request["task"] == "solve" else _play
    reply = task(session, request["seconds"], cancelled, **request["options"])
    return {**reply, "seconds": time.monotonic() - began}


def _solve(
    session: Session[Any],
    seconds: float,
    cancelled: Stop,
    verdict_only: bool = False,
    earlier: tuple[int, list[str]] | None = None,
) -> Message:
    """One position. `earlier` is a cursor of this game, and the line that was found there."""
    game, state, stop = session.game, session.state, timer(seconds, cancelled)
    if earlier is None:
        return asdict(search.solve(game, state, stop, verdict_only=verdict_only))
    cursor, line = earlier
    since = session.moves[len(session.at(cursor).moves) :]
    kept = search.carry_over(game, state, session.states[cursor], since, line)
    if kept.verdict == "winnable":
        return asdict(kept)
    found = search.solve(game, state, stop, verdict_only=verdict_only)
    return {**asdict(found), "kept": kept.moves}


def _play(
    session: Session[Any], seconds: float, cancelled: Stop, turn: float | None = None
) -> Message:
    """The bot's game. With a `turn`, it pauses between moves once that many seconds are up, and
    each move may take all of `seconds`. Without, they share them.
    """
    game, state, moves = session.game, session.state, []
    deadline, paused = time.monotonic() + seconds, timer(turn or 0)
    shares = _SHARES if game.mask and turn is None else 1

    def each_stop() -> Stop:
        return timer((deadline - time.monotonic()) / shares, cancelled)

    over = True
    for move, state in search.play_out(game, session.state, each_stop, session.states):  # noqa: B007
        moves.append(move)
        if cancelled() or (game.mask and turn is not None and paused()):
            over = False
            break
    with blame(game):
        won = state.status() == "won"
        return {"moves": moves, "score": state.score(), "won": won, "over": over}


if __name__ == "__main__":
    main()
