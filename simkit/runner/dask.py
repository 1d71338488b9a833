"""Runs jobs on the workers of a Dask scheduler, which may freeze or vanish at any time."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager
from itertools import count
from typing import Any

from simkit.errors import InputError, RunError
from simkit.runner.executor import Executor
from simkit.runner.interrupts import POLL_SECONDS, CtrlC, begun
from simkit.runner.jobs import Job, run_elsewhere

CONNECT_SECONDS = 10
_GO_ON = "Check that it is running. With --out, the same command goes on from the games that were saved"
ANSWER_SECONDS = 30  # how long it waits for the scheduler to answer
WORKER_SECONDS = 60  # how long it waits while the scheduler has no worker


class DaskExecutor(Executor):
    """`where` is a scheduler's address, or a client."""

    chunk_seconds = 1.0

    def __init__(self, where: Any, ctrl_c: CtrlC) -> None:
        super().__init__(0, ctrl_c)
        self._client, self._is_ours = _client_for(where, ctrl_c), isinstance(where, str)
        self._running: dict[Future[Any], Any] = {}  # Dask's own future for each of ours
        self._order = count()
        self._counted_at, self._manned_at = 0.0, time.monotonic()
        try:
            self._attend()
        except BaseException:
            self.close()
            raise

    def submit(self, job: Job, *arguments: Any) -> Future[Any]:
        future: Future[Any] = Future()
        if not self.ctrl_c.pressed:
            with self._explained():
                call = (job.id, job.message, arguments)
                self._running[future] = self._client.submit(
                    run_elsewhere, *call, pure=False, priority=-next(self._order)
                )
        return future

    def threads_for_each(self, calls: int) -> int:
        return 1  # a worker's other threads are the scheduler's to give

    def close(self) -> None:
        def leave() -> None:
            for theirs in self._running.values():
                theirs.release()
            if self._is_ours and self._client:
                self._client.close(timeout=1)

        wait([begun(leave)], timeout=2)  # the scheduler may be gone, or frozen

    def _attend(self) -> None:
        if self.ctrl_c.pressed:
            return
        with self._explained():
            self._count_workers()
            for future, theirs in list(self._running.items()):
                if theirs.done():
                    self._fetch(future, theirs)

    def _fetch(self, future: Future[Any], theirs: Any) -> None:
        answer = self._answer(theirs.result)
        del self._running[future]
        if isinstance(error := answer.exception(), InputError | RunError):
            future.set_exception(error)  # to be raised in its turn
        else:
            future.set_result(answer.result())

    def _count_workers(self) -> None:
        """They may come and go."""
        now = time.monotonic()
        if now - self._counted_at >= 2:
            self._counted_at = now
            if threads := sum(self._answer(self._client.nthreads).result().values()):
                self.workers, self._manned_at = threads, now
            elif now - self._manned_at > WORKER_SECONDS:
                raise RunError(f"the Dask scheduler has had no worker for {WORKER_SECONDS} seconds")

    def _answer(self, call: Callable[[], Any]) -> Future[Any]:
        """A call to a frozen scheduler never returns, so it is made on a thread that can be left behind."""
        future, deadline = begun(call), time.monotonic() + ANSWER_SECONDS
        while not wait([future], timeout=POLL_SECONDS).done:
            if self.ctrl_c.pressed:
                raise _LeftError
            if time.monotonic() > deadline:
                raise RunError(f"the Dask scheduler has not answered for {ANSWER_SECONDS} seconds. {_GO_ON}")
        return future

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except _LeftError:
            pass
        except (InputError, RunError):
            raise
        except (Exception, CancelledError) as error:
            if self._client.status != "running" or isinstance(error, OSError | CancelledError):
                raise RunError(f"the connection to the Dask scheduler was lost. {_GO_ON}") from error
            advice = "Every worker needs this version of simkit and of Python"
            raise RunError(f"the cluster failed: {type(error).__name__}: {error}. {advice}") from error


class _LeftError(Exception):
    """Ctrl-C was pressed while waiting for the scheduler."""


def _client_for(where: Any, ctrl_c: CtrlC) -> Any:
    """None after Ctrl-C."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--cluster needs Dask: install simkit-balance[cluster]") from None
    if isinstance(where, Client):
        return where
    if not isinstance(where, str) or not where.strip():
        raise InputError(f"--cluster takes a scheduler's address or a Dask client, not {where!r}")
    # Its tracebacks would only repeat our own message. A caller's own client keeps its logging.
    for name in ("distributed", "tornado"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    with ctrl_c.at_once():
        try:
            return Client(where, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(f"cannot reach a Dask scheduler at {where}: {error}") from None
    return None
