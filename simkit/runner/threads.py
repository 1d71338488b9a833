"""Runs jobs in this process. Compiled code releases Python's lock, so threads play in parallel."""

import threading
import time
from collections import deque
from concurrent.futures import Future
from contextvars import copy_context
from queue import SimpleQueue
from typing import Any, NamedTuple

from simkit.engine.contract import Flag
from simkit.runner.executor import Executor
from simkit.runner.interrupts import CtrlC
from simkit.runner.jobs import Job

_GRACE_SECONDS = 0.25


class _Call(NamedTuple):
    job: Job
    arguments: tuple[Any, ...]
    future: Future[Any]


class ThreadExecutor(Executor):
    """Python's own pool would wait at exit for a thread that is compiling, or is stuck in a policy."""

    def __init__(self, workers: int, ctrl_c: CtrlC) -> None:
        super().__init__(workers, ctrl_c)
        self._halt = Flag()
        self._calls: SimpleQueue[_Call | None] = SimpleQueue()
        self._threads: list[threading.Thread] = []

    def submit(self, job: Job, *arguments: Any) -> Future[Any]:
        call = _Call(job, arguments, Future())
        self._calls.put(call)
        if len(self._threads) < self.workers:
            context = copy_context()  # which says where progress goes
            thread = threading.Thread(target=context.run, args=(self._work,), name="simkit", daemon=True)
            self._threads.append(thread)
            thread.start()
        return call.future

    def close(self) -> None:
        self._halt.raised = True
        for _ in self._threads:
            self._calls.put(None)
        deadline = time.monotonic() + _GRACE_SECONDS
        for thread in self._threads:
            thread.join(max(0.0, deadline - time.monotonic()))

    def _work(self) -> None:
        while (call := self._calls.get()) and not self._halt.raised:
            try:
                call.future.set_result(self._run(call.job, call.arguments))
            except BaseException as error:
                call.future.set_exception(error)

    def _run(self, job: Job, arguments: tuple[Any, ...]) -> Any:
        return job.run(self._halt, *arguments)


class CallingThreadExecutor(Executor):
    """For games in plain Python, since a debugger stops only in the thread that it was started in."""

    def __init__(self, ctrl_c: CtrlC) -> None:
        super().__init__(1, ctrl_c)
        self._halt = Flag()
        self._calls: deque[_Call] = deque()

    def submit(self, job: Job, *arguments: Any) -> Future[Any]:
        self._calls.append(_Call(job, arguments, Future()))
        return self._calls[-1].future

    def close(self) -> None:
        self._calls.clear()

    def _attend(self) -> None:
        job, arguments, future = self._calls.popleft()
        with self.ctrl_c.at_once():  # the game may be in an endless loop
            future.set_result(job.run(self._halt, *arguments))
