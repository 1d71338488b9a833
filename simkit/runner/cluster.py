"""Plays tasks on Dask workers. It yields what Pool does, in the same order."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from typing import Any, Self

from simkit.engine.simulator import Chunk
from simkit.engine.task import Task
from simkit.errors import InputError, RunError
from simkit.runner.interrupts import CtrlC
from simkit.runner.pool import POLL_SECONDS
from simkit.runner.schedule import Claim, Schedule

CHUNK_SECONDS = 1.0
CONNECT_SECONDS = 10
WORKER_SECONDS = 60  # how long it waits while the scheduler has no worker


class Cluster:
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
        self._parcel_of, self._play, self._where, self._ctrl_c = parcel_of, play, where, ctrl_c
        self._schedule, self._keep_rows = Schedule(tasks, CHUNK_SECONDS, keep_rows), keep_rows
        self._running: deque[tuple[Claim, Any]] = deque()
        self._client: Any = None
        self._counted_at = self._manned_at = 0.0
        self.threads, self.seconds = 0, 0.0

    def __enter__(self) -> Self:
        try:
            from distributed import Client
        except ImportError:
            raise InputError("--cluster needs Dask: install simkit-balance[cluster]") from None
        if isinstance(self._where, Client):
            self._client = self._where
        elif not isinstance(self._where, str) or not self._where.strip():
            raise InputError(f"--cluster takes a scheduler's address or a Dask client, not {self._where!r}")
        else:
            with self._ctrl_c.at_once():
                try:
                    self._client = Client(self._where, timeout=CONNECT_SECONDS, set_as_default=False)
                except (OSError, ValueError, RuntimeError) as error:
                    raise InputError(f"cannot reach a Dask scheduler at {self._where}: {error}") from None
        return self

    def __exit__(self, *error: object) -> None:
        with suppress(Exception):  # the scheduler may be gone
            for _, future in self._running:
                future.release()
            if self._client is not self._where:
                self._client.close(timeout=1)

    def __iter__(self) -> Iterator[tuple[int, Chunk]]:
        began = None
        self._manned_at = time.monotonic()
        while not self._ctrl_c.pressed:
            try:
                self._count_threads()
                self._submit()
                if not self._running:
                    return
                claim, future = self._running[0]
                if not future.done():
                    time.sleep(POLL_SECONDS / 5)
                    continue
                chunk, seconds = future.result()
            except (InputError, RunError):
                raise
            except (Exception, CancelledError) as error:
                advice = "Every worker needs this version of simkit and of Python"
                raise RunError(f"the cluster failed: {type(error).__name__}: {error}. {advice}") from error
            self._running.popleft()
            self._schedule.took(claim, seconds)
            began = began or time.perf_counter() - seconds  # the first chunk waits for the compiler
            self.seconds = time.perf_counter() - began
            yield claim.task, chunk

    def _count_threads(self) -> None:
        """Workers may come and go."""
        now = time.monotonic()
        if now - self._counted_at >= 2:
            self._counted_at = now
            if threads := sum(self._client.nthreads().values()):
                self.threads, self._manned_at = threads, now
            elif now - self._manned_at > WORKER_SECONDS:
                raise RunError(f"the Dask scheduler has had no worker for {WORKER_SECONDS} seconds")

    def _submit(self) -> None:
        workers = max(1, self.threads)
        while len(self._running) < 3 * workers and (claim := self._schedule.claim(workers)):
            arguments = (self._parcel_of(claim.task), claim.first, claim.stop, self._keep_rows)
            future = self._client.submit(self._play, *arguments, pure=False, priority=-claim.number)
            self._running.append((claim, future))
