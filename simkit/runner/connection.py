"""A connection to a Dask scheduler, which may freeze or vanish at any time."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, wait
from contextlib import contextmanager
from typing import Any, Self

from simkit.errors import InputError, RunError
from simkit.runner.interrupts import POLL_SECONDS, CtrlC, begun

CONNECT_SECONDS = 10
_GO_ON = "Check that it is running. With --out, the same command goes on from the games that were saved"
ANSWER_SECONDS = 30  # how long it waits for the scheduler to answer
WORKER_SECONDS = 60  # how long it waits while the scheduler has no worker


class _LeftError(Exception):
    """Ctrl-C was pressed while waiting for the scheduler."""


class Connection:
    def __init__(self, where: Any, ctrl_c: CtrlC) -> None:
        self._where, self._ctrl_c = where, ctrl_c
        self._client: Any = None
        self._running: deque[tuple[Any, Any]] = deque()  # what each future is for, and the future
        self._counted_at, self._manned_at = 0.0, time.monotonic()
        self.threads = 0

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
            # Its tracebacks would only repeat our own message. A caller's own client keeps its logging.
            for name in ("distributed", "tornado"):
                logging.getLogger(name).setLevel(logging.CRITICAL)
            with self._ctrl_c.at_once():
                try:
                    self._client = Client(self._where, timeout=CONNECT_SECONDS, set_as_default=False)
                except (OSError, ValueError, RuntimeError) as error:
                    raise InputError(f"cannot reach a Dask scheduler at {self._where}: {error}") from None
        return self

    def __exit__(self, *error: object) -> None:
        def leave() -> None:
            for _, future in self._running:
                future.release()
            if self._client is not self._where:
                self._client.close(timeout=1)

        wait([begun(leave)], timeout=2)  # the scheduler may be gone, or frozen

    def _answer(self, call: Callable[[], Any]) -> Any:
        """A call to a frozen scheduler never returns, so it is made on a thread that can be left behind."""
        future, deadline = begun(call), time.monotonic() + ANSWER_SECONDS
        while not wait([future], timeout=POLL_SECONDS).done:
            if self._ctrl_c.pressed:
                raise _LeftError
            if time.monotonic() > deadline:
                raise RunError(f"the Dask scheduler has not answered for {ANSWER_SECONDS} seconds. {_GO_ON}")
        return future.result()

    def _count_threads(self) -> None:
        """Workers may come and go."""
        now = time.monotonic()
        if now - self._counted_at >= 2:
            self._counted_at = now
            if threads := sum(self._answer(self._client.nthreads).values()):
                self.threads, self._manned_at = threads, now
            elif now - self._manned_at > WORKER_SECONDS:
                raise RunError(f"the Dask scheduler has had no worker for {WORKER_SECONDS} seconds")

    def _next_result(self) -> tuple[Any, Any] | None:
        """That of the oldest future, with what it is for; or None after a short wait, if it is not ready."""
        purpose, future = self._running[0]
        if not future.done():
            time.sleep(POLL_SECONDS / 5)
            return None
        result = self._answer(future.result)
        self._running.popleft()
        return purpose, result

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

    def each(self, work: Callable[[Any], Any], parcels: Sequence[Any]) -> Iterator[Any]:
        """Like map(), on the workers. Ctrl-C ends it early."""
        with self._explained():
            if not self._ctrl_c.pressed:
                self._running += [(None, self._client.submit(work, each, pure=False)) for each in parcels]
            while self._running and not self._ctrl_c.pressed:
                self._count_threads()
                if done := self._next_result():
                    yield done[1]
