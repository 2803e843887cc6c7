"""Starts a solver's process, puts questions to it, and kills it when it must."""

import contextlib
import json
import os
import subprocess
import sys
import threading
from queue import Empty, SimpleQueue
from typing import Any

from parlour.api import Refused
from parlour.core.faults import PluginFault
from parlour.core.session import Session
from parlour.solving.search import Stop, timer

START_SECONDS = 60.0
LATE_SECONDS = 5.0
"""How long after its time a solver is killed. It is generous, since the machine may be busy."""
CANCEL_SECONDS = 0.5
POLL_SECONDS = 0.02
_NICENESS = 10
_RECORD_KEYS = ("game", "revision", "deal", "layout", "settings", "moves", "steps")


class SolverProcess:
    """A `parlour.solving.worker`, started when first needed.

    Call it from one thread that outlives it: Linux ends the process with that thread.
    """

    def __init__(self, *, nice: bool = True) -> None:
        self._nice = nice
        self._process: subprocess.Popen[bytes] | None = None
        self._replies: SimpleQueue[bytes] = SimpleQueue()

    def call(
        self, task: str, session: Session[Any], seconds: float, cancelled: Stop, **options: object
    ) -> dict[str, Any] | None:
        """The worker's reply. None if the call was cancelled, or the solver had to be killed."""
        if cancelled():
            return None
        if self._process is None or self._process.poll() is not None:
            self._start()
        record = session.record()
        request = {
            "task": task,
            "record": {key: getattr(record, key) for key in _RECORD_KEYS},
            "solver": session.game.solver,
            "seconds": seconds,
            "options": options,
        }
        self._send(json.dumps(request))
        line = self._wait(seconds, cancelled)
        if not line:
            status = self.close()
            if line is None or cancelled():
                return None
            raise PluginFault(session.game, f"its solver's process ended with status {status}.")
        if cancelled():
            return None
        reply: dict[str, Any] = json.loads(line)
        if "fault" in reply:
            fault = PluginFault(session.game, reply["fault"])
            fault.add_note(reply["trace"])
            raise fault
        return reply

    def kill(self) -> None:
        """Ends the process without waiting. Any thread may call this."""
        if process := self._process:
            process.kill()

    def close(self) -> int | None:
        """Ends the process, and returns its exit status. The next call starts another."""
        process, self._process = self._process, None
        if process is None:
            return None
        process.kill()
        assert process.stdin
        with contextlib.suppress(OSError):
            process.stdin.close()
        return process.wait()

    def _wait(self, seconds: float, cancelled: Stop) -> bytes | None:
        """The reply; empty if the process has died, and None if it is overdue."""
        overdue, started, stopping = timer(START_SECONDS), False, False
        while True:
            if not stopping and cancelled():
                stopping = True
                self._send("")
                # One that is still starting is spared, or quick play would never get an answer.
                overdue = timer(CANCEL_SECONDS) if started else overdue
            try:
                line = self._replies.get(timeout=POLL_SECONDS)
            except Empty:
                if overdue():
                    return None
                continue
            if line != b"{}\n":
                return line
            started = True
            overdue = timer(CANCEL_SECONDS if stopping else seconds + LATE_SECONDS)

    def _send(self, line: str) -> None:
        assert self._process and self._process.stdin
        # If the process has died, the end of its output says so.
        with contextlib.suppress(OSError):
            self._process.stdin.write(line.encode() + b"\n")
            self._process.stdin.flush()

    def _start(self) -> None:
        self.close()
        # It finds the modules that we find. A library's thread pool would not fit its memory.
        path = os.pathsep.join(entry for entry in map(str, sys.path) if entry)
        env = {**os.environ, "PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"}
        # Its own process group keeps Ctrl-C from it.
        apart: dict[str, Any] = {"process_group": 0}
        if sys.platform == "win32":
            priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS if self._nice else 0
            apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | priority}
        try:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "parlour.solving.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=env,
                **apart,
            )
        except OSError as error:
            raise Refused(f"The solver could not be started: {error.strerror}.") from error
        if self._nice and sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + _NICENESS)
        self._process, self._replies = process, SimpleQueue()
        threading.Thread(target=_read, args=(process, self._replies), daemon=True).start()


def _read(process: subprocess.Popen[bytes], replies: SimpleQueue[bytes]) -> None:
    assert process.stdout
    with process.stdout as lines:
        for line in lines:
            if line.endswith(b"\n"):
                replies.put(line)
    replies.put(b"")
