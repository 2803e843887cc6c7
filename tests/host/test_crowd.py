import os
import time

from parlour.host.crowd import Crowd


def test_a_crowd_is_busy_only_while_other_processes_move_fast(monkeypatch):
    now = 1000.0
    monkeypatch.setattr(time, "monotonic", lambda: now)
    crowd = Crowd(cores=2)
    for _ in range(50):
        now += 1 / 50
        crowd.note_move()
        assert not crowd.is_busy()
    if (pid := os.fork()) == 0:
        for _ in range(30):
            crowd.note_move()
        os._exit(0)
    os.waitpid(pid, 0)
    assert crowd.is_busy()
    now += 0.5
    assert not crowd.is_busy()
