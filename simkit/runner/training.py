"""Takes learners through their courses on several threads."""

import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from functools import cache, partial
from typing import Any, NamedTuple

from simkit.engine.build import Build
from simkit.engine.contract import Flag
from simkit.engine.learning.gradients import CHUNKS
from simkit.engine.learning.learner import Learner
from simkit.engine.learning.practice import Course
from simkit.engine.learning.progress import Progress
from simkit.errors import Interrupted, RunError
from simkit.runner import helpers
from simkit.runner.interrupts import POLL_SECONDS, CtrlC


class Pupil(NamedTuple):
    course: Course
    progress: Progress
    on_stage: Callable[[Progress], None]  # called on the pupil's own thread, after each stage
    # Has a helper process take it through a stage, on so many threads. It gives None if none could.
    elsewhere: Callable[[Progress, int, Flag], Progress | None] | None = None


def share_out(
    pool: ThreadPoolExecutor, others: int, work: Callable[[Any], Any], jobs: Iterable[Any]
) -> list[Any]:
    """Like map(). The caller works too, since a batch is so short that waking a thread is a real cost."""
    waiting, results = iter(list(enumerate(jobs))), {}

    def take_jobs() -> None:
        for number, job in waiting:
            results[number] = work(job)

    helping = [pool.submit(take_jobs) for _ in range(others)]
    take_jobs()
    for each in helping:
        each.result()
    return [results[number] for number in range(len(results))]


def advance_on(
    threads: int, learner: Learner, progress: Progress, on_batch: Callable[[Progress], None] = lambda _: None
) -> Progress:
    """One more stage."""
    with ThreadPoolExecutor(threads, "simkit") as pool:
        return learner.advance(progress, on_batch, partial(share_out, pool, threads - 1))


def train(
    pupils: Sequence[Pupil], build: Build, threads: int, ctrl_c: CtrlC, show: Callable[[list[Progress]], None]
) -> None:
    """Until all are done. Raises Interrupted after Ctrl-C. `show` is often told how far each has got."""
    halt = Flag()
    latest = [pupil.progress for pupil in pupils]
    threads_each = max(1, min(CHUNKS, threads // len(pupils)))
    # A tenth to a third of learning is in Python.
    is_crowded = len(pupils) > 1 and min(threads, len(pupils) * threads_each) >= helpers.FEWEST_THREADS
    helped_from = time.monotonic() + helpers.SECONDS_ALONE

    def teach(number: int) -> None:
        course, progress, on_stage, elsewhere = pupils[number]

        def note(so_far: Progress) -> None:
            latest[number] = so_far

        learner_here = cache(lambda: Learner(course, build, halt))
        while not progress.is_done:
            after = None
            if elsewhere and is_crowded and time.monotonic() >= helped_from:
                after = elsewhere(progress, threads_each, halt)
            progress = after or advance_on(threads_each, learner_here(), progress, note)
            note(progress)
            on_stage(progress)

    teachers = ThreadPoolExecutor(min(threads, len(pupils)), "simkit")
    try:
        lessons = [teachers.submit(teach, number) for number in range(len(pupils))]
        while True:
            finished, unfinished = wait(lessons, POLL_SECONDS, FIRST_EXCEPTION)
            for lesson in finished:
                lesson.result()
            if not unfinished:
                return
            if ctrl_c.pressed:
                raise Interrupted from ctrl_c.caught
            show(latest)
    except RunError as error:
        raise RunError(f"while a player was learning, {error}") from error
    finally:
        halt.raised = True
        teachers.shutdown(cancel_futures=True)
