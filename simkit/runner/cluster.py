"""Plays tasks on Dask workers. It yields what Pool does, in the same order."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from simkit.engine.simulator import Chunk
from simkit.engine.task import Task
from simkit.runner.connection import Connection
from simkit.runner.interrupts import CtrlC
from simkit.runner.schedule import Schedule

CHUNK_SECONDS = 1.0


class Cluster(Connection):
    """`play(parcel, first, stop, keep_rows)` runs on a worker, and returns a chunk and its seconds."""

    def __init__(
        self,
        tasks: Sequence[Task],
        parcel_of: Callable[[int], Any],
        play: Callable[[Any, int, int, bool], tuple[Chunk, float]],
        where: Any,
        ctrl_c: CtrlC,
        *,
        keep_rows: bool = False,
    ) -> None:
        super().__init__(where, ctrl_c)
        self._parcel_of, self._play = parcel_of, play
        self._schedule, self._keep_rows = Schedule(tasks, CHUNK_SECONDS, keep_rows), keep_rows
        self.seconds = 0.0

    def __iter__(self) -> Iterator[tuple[int, Chunk]]:
        began = None
        with self._explained():
            while not self._ctrl_c.pressed:
                self._count_threads()
                self._submit()
                if not self._running:
                    return
                if done := self._next_result():
                    claim, (chunk, seconds) = done
                    self._schedule.took(claim, seconds)
                    began = began or time.perf_counter() - seconds  # the first chunk waits for the compiler
                    self.seconds = time.perf_counter() - began
                    yield claim.task, chunk

    def _submit(self) -> None:
        workers = max(1, self.threads)
        while len(self._running) < 3 * workers and (claim := self._schedule.claim(workers)):
            arguments = (self._parcel_of(claim.task), claim.first, claim.stop, self._keep_rows)
            future = self._client.submit(self._play, *arguments, pure=False, priority=-claim.number)
            self._running.append((claim, future))
