import os
import signal
import threading
from functools import reduce

import numpy as np
import pytest
from simkit.runner.pool import Pool

import simkit
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.runner.interrupts import CtrlC
from tests.helpers import simulator, timeless
from tests.toys import LOTTERY


@pytest.mark.parametrize(("threads", "chunk_blocks"), [(1, None), (2, None), (3, 1), (7, 13), (2, 10**6)])
def test_threads_and_chunk_size_change_nothing(threads, chunk_blocks):
    space = simulator("wild-vikings", policy=["hoarder", "default:noise=0.1"], seed=9)
    whole = space.play(0, 700, keep_rows=True)
    with Pool(
        [Task(space.match, (50, 700))],
        space.build,
        threads,
        CtrlC(),
        keep_rows=True,
        chunk_blocks=chunk_blocks,
    ) as pool:
        chunks = [chunk for _, chunk in pool]
    assert reduce(Tally.merge, (chunk.tally for chunk in chunks)) == whole.tally
    assert np.array_equal(np.concatenate([chunk.rows for chunk in chunks]), whole.rows)
    assert 50 in [chunk.tally.spans[0][1] for chunk in chunks]


def test_uncompiled_play_gives_the_same_result():
    arguments = {"games": 40, "policy": ["thrifty", "default"], "seed": 3}
    assert timeless(simkit.run("wild-vikings", uncompiled=True, **arguments)) == timeless(
        simkit.run("wild-vikings", **arguments)
    )


def test_ctrl_c_leaves_a_result_equal_to_a_shorter_run_and_no_thread_behind(monkeypatch):
    merge = Tally.merge

    def interrupt_after_a_while(tally, other):
        if tally.games > 1000:
            os.kill(os.getpid(), signal.SIGINT)
        return merge(tally, other)

    with monkeypatch.context() as patch, pytest.raises(simkit.Interrupted) as raised:
        patch.setattr(Tally, "merge", interrupt_after_a_while)
        simkit.run(LOTTERY, games=10**12)
    partial = raised.value.result
    assert timeless(partial) == timeless(simkit.run(LOTTERY, games=partial.games)) | {"complete": False}
    assert "PARTIAL" in str(partial)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    for thread in threading.enumerate():
        if thread.name == "simkit":
            thread.join(30)
            assert not thread.is_alive()


def test_a_run_works_from_another_thread():
    results = []
    thread = threading.Thread(target=lambda: results.append(simkit.run(LOTTERY, games=100).games))
    thread.start()
    thread.join()
    assert results == [100]
