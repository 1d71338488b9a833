"""The work that an executor runs. A job is set up once in each worker, and is then called many times."""

import json
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from typing import Any, Self
from uuid import uuid4

from simkit.engine.build import Build
from simkit.engine.contract import Flag
from simkit.engine.identity import task_key, training_key
from simkit.engine.match import Match
from simkit.engine.simulator import Chunk, Records, Simulator
from simkit.engine.task import Task, TaskRunner
from simkit.engine.training.batches import chunk_count
from simkit.engine.training.learner import Learner, TrainingRun
from simkit.engine.training.progress import Progress
from simkit.errors import InputError, RunError
from simkit.inputs.plugins import may_be_from_a_script
from simkit.runner import messages
from simkit.version import __version__

_LEARNING_IN_PYTHON = 0.25  # of its time


class Job(ABC):
    share_in_python = 0.0  # of its time, as far as is known. The rest is in compiled code.

    def __init__(self, match: Match, build: Build) -> None:
        self.match, self.build, self.id = match, build, uuid4().hex
        self._idle: list[Any] = []  # workers. None refers back to the job, so they are freed along with it.

    @abstractmethod
    def new_worker(self, halt: Flag) -> Any:
        """Whatever does the work, one call at a time."""

    @abstractmethod
    def call(self, worker: Any, /, *arguments: Any) -> Any: ...

    @abstractmethod
    def key(self) -> str:
        """By which another process proves that it would do just the same."""

    @abstractmethod
    def as_data(self) -> Any: ...

    @classmethod
    @abstractmethod
    def from_data(cls, data: Any, build: Build) -> Self: ...

    def run(self, halt: Flag, *arguments: Any) -> Any:
        """Several threads may call it at once, all with the same flag."""
        try:
            worker = self._idle.pop()
        except IndexError:
            worker = self.new_worker(halt)
        result = self.call(worker, *arguments)
        self._idle.append(worker)
        return result

    @cached_property
    def can_travel(self) -> bool:
        return not may_be_from_a_script(self.build.game)

    @cached_property
    def message(self) -> bytes:
        """All that run_elsewhere() needs."""
        build = messages.build_as_text(self.build, self.match.files)
        return json.dumps([type(self).__name__, build, self.as_data(), self.key()]).encode()


class Playing(Job):
    """A call takes the first block, the stop and whether to keep rows. It gives a chunk and its seconds."""

    def __init__(self, task: Task, build: Build) -> None:
        super().__init__(task.match, build)
        self._task = task
        self._seconds = self._compiled_seconds = 0.0

    def new_worker(self, halt: Flag) -> TaskRunner:
        return TaskRunner(self._task, self.build, halt)

    def call(self, runner: TaskRunner, /, *arguments: Any) -> tuple[Chunk | None, float]:
        first, stop, keep_rows = arguments
        began, compiled_before = time.perf_counter(), runner.compiled_seconds
        chunk = runner.play(first, stop, keep_rows)
        seconds = time.perf_counter() - began
        self._seconds += seconds
        self._compiled_seconds += runner.compiled_seconds - compiled_before
        self.share_in_python = 1 - self._compiled_seconds / max(self._seconds, 1e-9)
        return chunk, seconds

    def key(self) -> str:
        return task_key(self._task, self.build)

    def as_data(self) -> Any:
        task = self._task
        return [[messages.match_as_data(match) for match in task.matches], task.watch, task.keeps]

    @classmethod
    def from_data(cls, data: Any, build: Build) -> Self:
        matches, watch, keeps = data
        match, *variant = (messages.match_from(each, build.game) for each in matches)
        return cls(Task(match, (), variant[0] if variant else None, watch=watch, keeps=keeps), build)


class Training(Job):
    """A call takes a learner's progress and a number of threads. It gives the progress one iteration on."""

    def __init__(self, training_run: TrainingRun, build: Build, is_alone: bool = False) -> None:
        super().__init__(training_run.setup.match, build)
        self._training_run = training_run
        self.spent = 0  # of its budget. In this process, it rises with each batch.
        self.share_in_python = 0.0 if is_alone else _LEARNING_IN_PYTHON  # one alone meets nobody at the lock

    def new_worker(self, halt: Flag) -> Learner:
        return Learner(self._training_run.setup, self.build, halt)

    def call(self, learner: Learner, /, *arguments: Any) -> Progress:
        progress, threads = arguments

        def on_batch(so_far: Progress) -> None:
            self.spent = so_far.spent

        others = min(threads, chunk_count(progress)) - 1
        with ThreadPoolExecutor(max(1, others), "simkit") as pool:
            return learner.advance(progress, on_batch, partial(_share_out, pool, others))

    def key(self) -> str:
        return training_key(self._training_run, self.build)

    def as_data(self) -> Any:
        return messages.training_run_as_data(self._training_run)

    @classmethod
    def from_data(cls, data: Any, build: Build) -> Self:
        return cls(messages.training_run_from(data, build.game), build)


def _share_out(
    pool: ThreadPoolExecutor, others: int, work: Callable[[Any], Any], parts: Iterable[Any]
) -> list[Any]:
    """Like map(). The caller works too, since a batch is so short that waking a thread is a real cost."""
    waiting, results = iter(list(enumerate(parts))), {}

    def take_parts() -> None:
        for number, part in waiting:
            results[number] = work(part)

    futures = [pool.submit(take_parts) for _ in range(others)]
    take_parts()
    for each in futures:
        each.result()
    return [results[number] for number in range(len(results))]


class Compiling(Job):
    """It leaves the code of a match's policies in the cache. A call says whether to add that of the rules."""

    def new_worker(self, halt: Flag) -> Records:
        return Records(self.match, self.build)

    def call(self, records: Records, /, *arguments: Any) -> None:
        (with_the_rules,) = arguments
        if with_the_rules:
            Simulator(self.match, self.build)

    def key(self) -> str:
        return ""  # the cache has keys of its own

    def as_data(self) -> Any:
        return messages.match_as_data(self.match)

    @classmethod
    def from_data(cls, data: Any, build: Build) -> Self:
        return cls(messages.match_from(data, build.game), build)


class NotSetUpError(Exception):
    """A job came without its message, to a worker that has not done it before."""


_JOBS: dict[str, type[Job]] = {each.__name__: each for each in (Playing, Training, Compiling)}
_LOADING = threading.Lock()
_THREAD = threading.local()


def run_elsewhere(job_id: str, message: bytes | None, arguments: tuple[Any, ...]) -> Any:
    """This is what another process runs. Each of its threads keeps the job that it last did."""
    if getattr(_THREAD, "job_id", None) != job_id:
        if message is None:
            raise NotSetUpError
        _THREAD.job, _THREAD.halt, _THREAD.job_id = _job_from(message), Flag(), job_id
    return _THREAD.job.run(_THREAD.halt, *arguments)


def _job_from(message: bytes) -> Job:
    kind, build, data, key = json.loads(message)
    with _LOADING:
        try:
            job = _JOBS[kind].from_data(data, messages.build_from(build))
        except InputError as error:
            advice = "A game or policy that a script defines must be in a --plugin file to reach a cluster"
            raise RunError(f"a worker cannot set up these games: {error} {advice}") from None
        if job.key() != key:
            advice = "Install the same simkit and the same Python on every machine"
            raise RunError(f"a worker has different code (its simkit is {__version__}). {advice}")
    return job
