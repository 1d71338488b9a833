"""Plays tasks on several threads, and hands the chunks over in the order of their games."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Self

from simkit.engine.build import Build, Mode
from simkit.engine.contract import Flag
from simkit.engine.simulator import Chunk
from simkit.engine.task import Task, TaskRunner
from simkit.runner.interrupts import POLL_SECONDS, CtrlC
from simkit.runner.schedule import Claim, Schedule

CHUNK_SECONDS = 0.05  # long enough to hide the cost of a call, short enough that Ctrl-C loses little
_GRACE_SECONDS = 0.25


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    """In a `with` block, it yields each chunk with the number of its task. Ctrl-C ends that early."""

    def __init__(
        self,
        tasks: Sequence[Task],
        build: Build,
        threads: int,
        ctrl_c: CtrlC,
        *,
        keep_rows: bool = False,
        chunk_blocks: int | None = None,
        new_runner: Callable[[Task, Build, Flag], TaskRunner] = TaskRunner,
    ) -> None:
        self._new_runner = new_runner
        self._tasks, self._build, self._ctrl_c, self._keep_rows = tasks, build, ctrl_c, keep_rows
        self._schedule = Schedule(tasks, CHUNK_SECONDS, keep_rows, chunk_blocks)
        self._left = sum(task.stops[-1] - task.first for task in tasks)
        self.threads = threads
        self._threads: list[threading.Thread] = []
        self._halt = Flag()
        self._changed = threading.Condition()
        self._finished: dict[int, tuple[Claim, Chunk | BaseException]] = {}  # by the claim's number
        self._broken: BaseException | None = None
        self._started: float | None = None
        self.seconds = 0.0  # of playing and tallying, without compilation

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with self._changed:
            self._halt.raised = True
            self._changed.notify_all()
        # A thread that is compiling, or is stuck in a policy, is left behind: it is a daemon.
        deadline = time.monotonic() + _GRACE_SECONDS
        for thread in self._threads:
            thread.join(max(0.0, deadline - time.monotonic()))

    def __iter__(self) -> Iterator[tuple[int, Chunk]]:
        # A debugger stops only in the thread that it was started in.
        outcomes = self._play_here() if self._build.mode is Mode.UNCOMPILED else self._collect()
        for claim, outcome in outcomes:
            # Raised in order, so that the error reported is always that of the earliest game.
            if isinstance(outcome, BaseException):
                raise outcome
            self.seconds = time.perf_counter() - (self._started or 0.0)
            yield claim.task, outcome

    def _play_here(self) -> Iterator[tuple[Claim, Chunk | BaseException]]:
        outcomes = self._play()
        while not self._ctrl_c.pressed:
            outcome = None
            with self._ctrl_c.at_once():  # the game may be in an endless loop
                outcome = next(outcomes, None)
            if outcome is None:
                return
            yield outcome

    def _collect(self) -> Iterator[tuple[Claim, Chunk | BaseException]]:
        for _ in range(min(self.threads, self._left)):
            self._threads.append(threading.Thread(target=self._work, name="simkit", daemon=True))
            self._threads[-1].start()
        number, left = 0, self._left
        while left > 0 and not self._ctrl_c.pressed:
            with self._changed:
                while number not in self._finished:
                    if self._ctrl_c.pressed:
                        return
                    if self._broken:
                        raise self._broken
                    self._changed.wait(POLL_SECONDS)
                claim, outcome = self._finished.pop(number)
                self._changed.notify_all()
            number, left = number + 1, left - (claim.stop - claim.first)
            yield claim, outcome

    def _work(self) -> None:
        try:
            for claim, outcome in self._play():
                with self._changed:
                    self._finished[claim.number] = claim, outcome
                    self._changed.notify_all()
                    while len(self._finished) > 4 * self.threads and not self._halt.raised:
                        self._changed.wait(POLL_SECONDS)
        except BaseException as error:
            self._broken = error

    def _play(self) -> Iterator[tuple[Claim, Chunk | BaseException]]:
        # This compiles, before the clock starts.
        task, worker = 0, self._runner_for(0)
        while claim := self._claim():
            try:
                if claim.task != task:
                    task, worker = claim.task, self._runner_for(claim.task)
                began = time.perf_counter()
                chunk = worker.play(claim.first, claim.stop, self._keep_rows)
            except Exception as error:
                yield claim, error
                return
            if chunk is None:
                return
            with self._changed:
                self._schedule.took(claim, time.perf_counter() - began)
            yield claim, chunk

    def _runner_for(self, task: int) -> TaskRunner:
        return self._new_runner(self._tasks[task], self._build, self._halt)

    def _claim(self) -> Claim | None:
        with self._changed:
            self._started = self._started or time.perf_counter()
            return None if self._halt.raised else self._schedule.claim(self.threads)
