"""Takes learners through their training, an iteration at a time, and shows how far they have got."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from typing import NamedTuple

from simkit.engine.build import Build
from simkit.engine.training.learner import TrainingRun
from simkit.engine.training.progress import Progress
from simkit.errors import Interrupted, RunError
from simkit.render.progress import announce, progress_bar
from simkit.render.words import counted, duration
from simkit.runner.executor import Executor
from simkit.runner.jobs import Training

_SECONDS_TO_ESTIMATE = 4.0


class Trainee(NamedTuple):
    training_run: TrainingRun
    progress: Progress
    on_iteration: Callable[[Progress], None]  # called after each


def train(trainees: Sequence[Trainee], build: Build, executor: Executor, is_quiet: bool = False) -> None:
    """Until all are done. Raises Interrupted after Ctrl-C."""
    build.optimise()
    latest = [trainee.progress for trainee in trainees]
    threads_each = executor.threads_for_each(len(trainees))
    waiting = deque(range(len(trainees)))
    running: dict[Future[Progress], tuple[int, Training]] = {}

    def go_on(number: int, job: Training) -> None:
        running[executor.submit(job, latest[number], threads_each)] = number, job

    def left() -> int:
        under_way = {number: job.spent for number, job in running.values()}
        spent = [max(each.spent, under_way.get(number, 0)) for number, each in enumerate(latest)]
        return sum(max(0, each.budget - so_far) for each, so_far in zip(latest, spent, strict=True))

    with _showing_progress(trainees, is_quiet) as show:
        while waiting or running:
            # No more begin than can run at once, so that those which are done survive a Ctrl-C.
            while waiting and len(running) < max(1, executor.workers):
                number = waiting.popleft()
                go_on(number, Training(trainees[number].training_run, build, is_alone=len(trainees) == 1))
            finished = executor.finished(running, lambda: show(left()))
            if not finished:
                raise Interrupted from executor.ctrl_c.caught
            for future in finished:
                number, job = running.pop(future)
                try:
                    latest[number] = future.result()
                except RunError as error:
                    raise RunError(f"while a player was learning, {error}") from error
                if not latest[number].is_done:
                    go_on(number, job)
                trainees[number].on_iteration(latest[number])


@contextmanager
def _showing_progress(trainees: Sequence[Trainee], is_quiet: bool) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal, and everywhere a line that says how long it will take, if it takes long."""
    total = sum(trainee.progress.budget for trainee in trainees)
    at_first = total - sum(trainee.progress.spent for trainee in trainees)
    title = trainees[0].training_run.setup.match.game.title
    unit = "games" if trainees[0].progress.counts_games else "decisions"
    first: tuple[float, int] | None = None  # the time and the count, once it has compiled and begun
    has_told = is_quiet

    def show(left: int) -> None:
        nonlocal first, has_told
        show_bar(total - left)
        if first is None and left < at_first:
            first = time.monotonic(), left
        if first and not has_told and time.monotonic() > first[0] + _SECONDS_TO_ESTIMATE and left < first[1]:
            has_told, seconds = True, left * (time.monotonic() - first[0]) / (first[1] - left)
            who = f"{counted(len(trainees), 'players')} to learn {title}"
            wait = duration(max(1.0, seconds))
            announce(f"Training {who}, which may take up to {wait} more. The result is kept for later runs.")

    with progress_bar(total, f"{unit} of practice") as show_bar:
        yield show
