"""How well each kind of work uses many cores. `python -m benchmarks.scaling` needs no other engine."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median
from typing import Any
from unittest.mock import patch

import simkit
from benchmarks import targets
from simkit.engine.build import Build, Code
from simkit.runner import machines, processes
from simkit.runner.machines import cores

GAME = "wild-vikings"
MANY = 16  # cores


def _run(size: int, threads: int) -> None:
    simkit.run(GAME, games=1_000_000 * size, threads=threads)


def _sweep(size: int, threads: int) -> None:
    simkit.sweep(GAME, vary={"cards.joker": range(1, 1 + 10 * size)}, games=100_000, threads=threads)


def _compare(size: int, threads: int) -> None:
    simkit.compare(GAME, change="cards.joker=10", games=500_000 * size, threads=threads)


def _cards(size: int, threads: int) -> None:
    simkit.cards(GAME, games=100_000 * size, threads=threads)


def _tension(size: int, threads: int) -> None:
    simkit.run(GAME, games=300_000 * size, require="margin=0..", threads=threads)


def _learners(size: int, threads: int) -> None:
    seed = time.time_ns() % 2**31  # so that the cache has no such players
    policy = f"learned:decisions=1500k,learners={min(size, MANY)},seed={seed}"
    simkit.run("charter", policy=policy, games=100, threads=threads)


@contextmanager
def _compiled_time() -> Iterator[list[float]]:
    """The list gains the processor's time in each call of compiled code, which holds no lock."""
    seconds: list[float] = []
    usual = Build.code

    def code(*arguments: Any, **named: Any) -> Code:
        found = usual(*arguments, **named)

        def call(*given: Any) -> Any:
            before = time.thread_time()
            answer = found.call(*given)
            seconds.append(time.thread_time() - before)
            return answer

        return Code(call, found.address)

    with patch.object(Build, "code", code):
        yield seconds


def _measure(work: Callable[[int, int], None], size: int, threads: int) -> tuple[float, float]:
    """The seconds that it took, and those that this process spent outside compiled code."""
    with _compiled_time() as compiled:
        began, used = time.perf_counter(), time.process_time()
        work(size, threads)
        return time.perf_counter() - began, time.process_time() - used - sum(compiled)


def many_cores() -> Iterator[str]:
    """Efficiency on every core, and the share of the work that is left under this process's lock"""
    count = cores()
    # As in a long run on 16 cores: the processes have started, and take the same work that they would there.
    as_on_many = {"SECONDS_ALONE": 0, "BUSY_LOCK": processes.BUSY_LOCK * count / MANY}
    for work in (_run, _sweep, _compare, _cards, _tension, _learners):
        with (
            patch.multiple(processes, IDLE_SECONDS=60, **as_on_many),
            patch.object(machines, "THREADS_FOR_PROCESSES", 2),
        ):
            work(count, count)  # compiles, and starts the processes
            (one, alone), (every, helped) = _measure(work, 1, 1), _measure(work, count, count)
        efficiency = f"{one / every:.2f} on {count} cores (target 0.85)"
        shares = f"{alone / one:.1%} in Python, and {helped / (one * count):.1%} left with other processes"
        yield f"{work.__name__.lstrip('_'):<10}{efficiency}; {shares}"


def one_learner() -> Iterator[str]:
    """One learner's speed on two cores against one, beside that of plain play, which shares nothing"""

    def learn(threads: int) -> None:
        # The same training each time, so the player must not be found in the cache. The code stays loaded.
        with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, SIMKIT_CACHE_DIR=empty):
            simkit.run("charter", policy="learned:decisions=3M,learners=1", games=100, threads=threads)

    def play(threads: int) -> None:
        simkit.run(GAME, games=2_000_000, threads=threads)

    for work, target in ((learn, targets.ONE_LEARNER), (play, None)):
        work(2)  # compiles
        ratio = median(_seconds(work, 1) / _seconds(work, 2) for _ in range(3))
        yield f"{work.__name__:<10}{ratio:.2f}{f'; {target.judge(ratio)}' if target else ''}"


def _seconds(work: Callable[[int], None], threads: int) -> float:
    began = time.perf_counter()
    work(threads)
    return time.perf_counter() - began


if __name__ == "__main__":
    for line in many_cores():
        print(line, flush=True)
