"""The three forms of Executor, each set up so that a test can choose it and kill one of its workers."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

from simkit.runner import processes, threads
from tests.helpers import ROOT

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@contextmanager
def cluster(folder, workers=2, code=ROOT):
    """A real scheduler and real workers, each a process of its own, on loopback."""
    from distributed import Client

    with ExitStack() as stack:

        def start(program, *arguments):
            command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *LOOPBACK, *arguments]
            environment = os.environ | {"PYTHONPATH": str(code)}
            process = stack.enter_context(
                subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL)
            )
            stack.callback(process.kill)
            return process

        scheduler, file = start("scheduler", "--port", "0", "--scheduler-file", "at.json"), folder / "at.json"
        while scheduler.poll() is None and not (file.exists() and file.read_text().endswith("}")):
            time.sleep(0.1)
        address = json.loads(file.read_text())["address"]
        started = [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(workers)]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(workers, timeout=120)
            yield address, client, [*started, scheduler]


class Threads:
    survives_a_death = False  # a thread cannot be replaced, so its error ends the study
    set_up = ""  # for a script

    def __init__(self, monkeypatch):
        self.options = {"threads": 3}
        self._is_dying = False
        run = threads.ThreadExecutor._run

        def run_or_die(executor, job, arguments):
            if self._is_dying:
                self._is_dying = False
                raise MemoryError
            return run(executor, job, arguments)

        monkeypatch.setattr(threads.ThreadExecutor, "_run", run_or_die)

    def kill_one(self):
        self._is_dying = True

    def did_the_work(self):
        return True


class Processes:
    """They take all the work that they can, from the first call."""

    survives_a_death = True
    set_up = (
        "from simkit.runner import machines, processes\n"
        "machines.THREADS_FOR_PROCESSES, processes.SECONDS_ALONE, processes.BUSY_LOCK = 2, 0, 0\n"
    )

    def __init__(self, monkeypatch):
        self.options = {"threads": 2}
        self.replies = []  # whether each call was done by a process
        run_in_a_process = processes.run_in_a_process

        def noted(job, arguments, halt):
            try:
                reply = run_in_a_process(job, arguments, halt)
            except processes.NoProcessError:
                self.replies.append(False)
                raise
            self.replies.append(True)
            return reply

        monkeypatch.setattr("simkit.runner.machines.THREADS_FOR_PROCESSES", 2)
        monkeypatch.setattr(processes, "SECONDS_ALONE", 0)
        monkeypatch.setattr(processes, "BUSY_LOCK", 0)
        monkeypatch.setattr(processes, "run_in_a_process", noted)

    def kill_one(self):
        while not (busy := list(processes._BUSY)):
            time.sleep(0.001)
        for process_id in list(busy[0].pool._processes):
            os.kill(process_id, signal.SIGKILL)

    def did_the_work(self):
        return any(self.replies)


class Dask:
    survives_a_death = True
    set_up = ""

    def __init__(self, address, client, started):
        self.options = {"cluster": address}
        self._client, self._workers = client, started[:-1]
        self._tasks_before = self._tasks_done()

    def kill_one(self):
        living = [each for each in self._workers if each.poll() is None]
        assert len(living) > 1
        living[0].kill()

    def did_the_work(self):
        return self._tasks_done() > self._tasks_before

    def _tasks_done(self):
        return self._client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks)
