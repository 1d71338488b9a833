"""Takes learners through their courses on several threads."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from functools import partial
from typing import Any, NamedTuple

from simkit.engine.build import Build
from simkit.engine.contract import Flag
from simkit.engine.learning.gradients import CHUNKS
from simkit.engine.learning.learner import Learner
from simkit.engine.learning.practice import Course
from simkit.engine.learning.progress import Progress
from simkit.errors import Interrupted, RunError
from simkit.runner.interrupts import CtrlC
from simkit.runner.pool import POLL_SECONDS


class Pupil(NamedTuple):
    course: Course
    progress: Progress
    on_stage: Callable[[Progress], None]  # called on the pupil's own thread, after each stage


def share_out(
    pool: ThreadPoolExecutor, helpers: int, work: Callable[[Any], Any], jobs: Iterable[Any]
) -> list[Any]:
    """Like map(). The caller works too, since a batch is so short that waking a thread is a real cost."""
    waiting, results = iter(list(enumerate(jobs))), {}

    def take_jobs() -> None:
        for number, job in waiting:
            results[number] = work(job)

    helping = [pool.submit(take_jobs) for _ in range(helpers)]
    take_jobs()
    for each in helping:
        each.result()
    return [results[number] for number in range(len(results))]


def train(
    pupils: Sequence[Pupil], build: Build, threads: int, ctrl_c: CtrlC, show: Callable[[list[Progress]], None]
) -> None:
    """Until all are done. Raises Interrupted after Ctrl-C. `show` is often told how far each has got."""
    halt = Flag()
    latest = [pupil.progress for pupil in pupils]
    helpers = max(0, min(CHUNKS, threads // len(pupils)) - 1)

    def teach(number: int) -> None:
        course, progress, on_stage = pupils[number]

        def note(so_far: Progress) -> None:
            latest[number] = so_far

        with ThreadPoolExecutor(max(1, helpers), "simkit") as pool:
            learner = Learner(course, build, halt, partial(share_out, pool, helpers))
            while not progress.is_done:
                progress = learner.advance(progress, note)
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
