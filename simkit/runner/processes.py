"""Runs jobs in other processes, where they are so much in Python that threads would queue for its lock.

A process only ever does what a thread could have done, with the same result. So when one fails, for
whatever reason, the thread does the work itself, and any real error is raised from there.
"""

import atexit
import os
import signal
import sys
import threading
import time
from concurrent.futures import wait
from multiprocessing import parent_process
from typing import Any
from weakref import WeakSet

from simkit.engine import cache
from simkit.engine.contract import Flag
from simkit.runner.interrupts import POLL_SECONDS, CtrlC
from simkit.runner.jobs import Job, NotSetUpError, run_elsewhere
from simkit.runner.threads import ThreadExecutor

BUSY_LOCK = 0.5  # threads that would hold it for less of the time between them need no process
MOST_PROCESSES = 16  # each takes about 200 MB
SECONDS_ALONE = 2.0  # before any is started, since that takes over a second
IDLE_SECONDS = 10.0  # and then it ends


class ProcessExecutor(ThreadExecutor):
    """Each thread works by itself until it finds that a job crowds the lock, and then through a process."""

    def __init__(self, workers: int, ctrl_c: CtrlC) -> None:
        super().__init__(workers, ctrl_c)
        self._began = time.monotonic()
        self._failed: WeakSet[Job] = WeakSet()

    def _run(self, job: Job, arguments: tuple[Any, ...]) -> Any:
        crowds_the_lock = job.share_in_python * self.workers >= BUSY_LOCK
        if crowds_the_lock and time.monotonic() - self._began >= SECONDS_ALONE and job not in self._failed:
            try:
                return run_in_a_process(job, arguments, self._halt)
            except NoProcessError:
                self._failed.add(job)
        return super()._run(job, arguments)


class NoProcessError(Exception):
    """No process is free, or it could not do the work, or the halt flag was raised."""


class _Process:
    """A pool of one, so that it keeps what it has set up, and can be killed alone."""

    def __init__(self) -> None:
        from loky import ProcessPoolExecutor

        # One core each, and what a game prints is not lost if the process is killed.
        env = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "PYTHONUNBUFFERED": "1"}
        self.pool = ProcessPoolExecutor(1, timeout=IDLE_SECONDS, initializer=_serve_the_parent, env=env)
        self.job_id = ""  # of the job that it last did

    def run(self, job: Job, arguments: tuple[Any, ...], halt: Flag) -> Any:
        """A message can be large, so it is sent only to a process that lacks it."""
        was_last, self.job_id = self.job_id == job.id, job.id
        try:
            return self._call(job, None if was_last else job.message, arguments, halt)
        except NotSetUpError:  # it was idle for so long that the pool has started another
            return self._call(job, job.message, arguments, halt)

    def _call(self, job: Job, message: bytes | None, arguments: tuple[Any, ...], halt: Flag) -> Any:
        future = self.pool.submit(_run_with_cache, str(cache.root().parent), job.id, message, arguments)
        while not wait([future], POLL_SECONDS).done:
            if halt.raised:
                raise NoProcessError
        return future.result()


def _serve_the_parent() -> None:
    """The parent handles Ctrl-C. If it is killed, this process must not play on."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = parent_process()

    def end_with_it() -> None:
        while parent and os.getppid() == parent.pid:
            time.sleep(1)
        os._exit(0)

    threading.Thread(target=end_with_it, daemon=True).start()


def _run_with_cache(folder: str, job_id: str, message: bytes | None, arguments: tuple[Any, ...]) -> Any:
    os.environ["SIMKIT_CACHE_DIR"] = folder
    return run_elsewhere(job_id, message, arguments)


_IDLE: list[_Process] = []
_BUSY: list[_Process] = []
_LISTS = threading.Lock()


def run_in_a_process(job: Job, arguments: tuple[Any, ...], halt: Flag) -> Any:
    """Raises NoProcessError if the caller has to do it."""
    if not job.can_travel or getattr(sys, "frozen", False):  # a frozen program is no Python
        raise NoProcessError
    process = _borrow(job)
    try:
        result = process.run(job, arguments, halt)
    except Exception as error:
        process.pool.shutdown(wait=False, kill_workers=True)
        raise NoProcessError from error
    finally:
        with _LISTS:
            _BUSY.remove(process)
    with _LISTS:
        _IDLE.append(process)
    return result


def _borrow(job: Job) -> _Process:
    with _LISTS:
        if _IDLE:
            process = next((each for each in _IDLE if each.job_id == job.id), _IDLE[0])
            _IDLE.remove(process)
        elif len(_BUSY) < MOST_PROCESSES:
            process = _Process()
        else:
            raise NoProcessError
        _BUSY.append(process)
        return process


@atexit.register
def _forget_all() -> None:
    """A forked copy of this process must not talk to the same ones, and no pool may outlive loky itself."""
    _IDLE.clear()
    _BUSY.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_all)
