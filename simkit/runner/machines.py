"""Where work runs, and so which executor it gets."""

import os
from dataclasses import dataclass, field
from typing import Any

from simkit.engine.build import Build, Mode
from simkit.runner.dask import DaskExecutor
from simkit.runner.executor import Executor
from simkit.runner.interrupts import CtrlC
from simkit.runner.processes import ProcessExecutor
from simkit.runner.threads import CallingThreadExecutor, ThreadExecutor

THREADS_FOR_PROCESSES = 4  # fewer seldom meet at Python's lock


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Machines:
    threads: int = field(default_factory=cores)
    cluster: Any = None  # a Dask scheduler's address, or a client

    def executor(self, build: Build, ctrl_c: CtrlC) -> Executor:
        if build.mode is Mode.UNCOMPILED:
            return CallingThreadExecutor(ctrl_c)
        if self.cluster is not None:
            return DaskExecutor(self.cluster, ctrl_c)
        if self.threads >= THREADS_FOR_PROCESSES:
            return ProcessExecutor(self.threads, ctrl_c)
        return ThreadExecutor(self.threads, ctrl_c)
