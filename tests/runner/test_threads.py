"""What is particular to threads. See test_executors.py for the rest."""

import gc
import os
import signal
import threading
import weakref
from functools import reduce

import numpy as np
import pytest

import simkit
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.runner import jobs
from simkit.runner.interrupts import CtrlC
from simkit.runner.playing import chunks_of
from simkit.runner.threads import ThreadExecutor
from tests.helpers import simulator, timeless
from tests.toys import LOTTERY


@pytest.mark.parametrize(("threads", "chunk_seconds"), [(1, 0.05), (2, 0.05), (3, 0), (7, 1e-4), (2, 10**6)])
def test_threads_and_chunk_size_change_nothing(threads, chunk_seconds):
    space = simulator("wild-vikings", policy=["hoarder", "default:noise=0.1"], seed=9)
    whole = space.play(0, 700, keep_rows=True)
    with ThreadExecutor(threads, CtrlC()) as executor:
        executor.chunk_seconds = chunk_seconds
        chunks = [
            chunk for _, chunk, _ in chunks_of([Task(space.match, (50, 700))], space.build, executor, True)
        ]
    assert reduce(Tally.merge, (chunk.tally for chunk in chunks)) == whole.tally
    assert np.array_equal(np.concatenate([chunk.rows for chunk in chunks]), whole.rows)
    assert 50 in [chunk.tally.spans[0][1] for chunk in chunks]


def test_uncompiled_play_gives_the_same_result():
    arguments = {"games": 40, "policy": ["thrifty", "default"], "seed": 3}
    assert timeless(simkit.run("wild-vikings", uncompiled=True, **arguments)) == timeless(
        simkit.run("wild-vikings", **arguments)
    )


def test_ctrl_c_leaves_no_thread_behind(monkeypatch):
    merge = Tally.merge

    def interrupt_after_a_while(tally, other):
        if tally.games > 1000:
            os.kill(os.getpid(), signal.SIGINT)
        return merge(tally, other)

    with monkeypatch.context() as patch, pytest.raises(simkit.Interrupted):
        patch.setattr(Tally, "merge", interrupt_after_a_while)
        simkit.run(LOTTERY, games=10**12)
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


def test_a_studys_records_are_freed_without_waiting_for_the_garbage_collector(monkeypatch):
    made = weakref.WeakSet()
    for job in (jobs.Playing, jobs.Training):

        def noted(self, halt, new_worker=job.new_worker):
            made.add(worker := new_worker(self, halt))
            kinds.add(type(worker).__name__)
            return worker

        monkeypatch.setattr(job, "new_worker", noted)
    monkeypatch.setattr("simkit.runner.careers.stored_player", lambda key: None)
    arguments, kinds = {"policy": "learned:decisions=5000,learners=2", "games": 100, "threads": 2}, set()
    simkit.run("pig", **arguments)  # compiling leaves cycles of its own
    gc.collect()
    gc.disable()
    try:
        simkit.run("pig", **arguments)
        assert (kinds, len(made)) == ({"TaskRunner", "Learner"}, 0)
    finally:
        gc.enable()
