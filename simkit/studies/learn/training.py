"""Takes the one learner of `learn` through its training, with a checkpoint after each iteration."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from simkit.engine.identity import training_key
from simkit.engine.network.saving import (
    DAMAGE,
)
from simkit.engine.network.weights import History
from simkit.engine.training.learner import TrainingRun
from simkit.engine.training.progress import Progress, progress_as_data, progress_from
from simkit.render.progress import announce
from simkit.render.words import counted
from simkit.runner.careers import Career
from simkit.runner.training import Trainee
from simkit.studies.common.session import Session

FORMAT = 1
_CHECKPOINT = "learning.json"
_FORK = 3 / 8


@dataclass
class Course(Career):
    shortcut: Progress | None = None  # of a copy that leaves the training early, and settles by halfway

    def begin_shortcut(self, budget: int) -> Progress | None:
        """Any player gains as its practice gets gentler. So a fair rival is one that has also settled."""
        end = self.progress
        if not self.milestones:
            return None
        earlier = min(self.milestones, key=lambda each: abs(each.history.decisions - _FORK * end.decisions))
        decisions, games = earlier.history.decisions, earlier.history.games
        spent = games if end.counts_games else decisions
        return Progress(
            replace(earlier, history=History()),
            max(end.spent // 2, spent + 1),
            end.counts_games,
            decisions,
            games,
            end.gauges,
            past=(earlier,),
            may_stop_early=False,
            settles_from=spent,
            settled_share=spent / budget,
        )


def train_with_checkpoints(session: Session, training_run: TrainingRun) -> Course:
    """Raises Interrupted after Ctrl-C."""
    store = session.workload.players.learners
    key = training_key(training_run, session.workload.players.build)
    path = session.folder.checkpoints.with_name(_CHECKPOINT) if session.folder else None
    course = (_resumed(path, key) if path else None) or Course(training_run.beginning())
    if course.progress.spent:
        announce(f"Going on from a checkpoint, after {counted(course.progress.games, 'games')} of practice.")

    def save() -> None:
        if path:
            _save(course, path, key)

    def on_iteration(progress: Progress) -> None:
        course.advance_to(progress)
        save()

    def on_iteration_of_shortcut(progress: Progress) -> None:
        course.shortcut = progress
        save()

    store.train([Trainee(training_run, course.progress, on_iteration)], session.ctrl_c)
    store.keep(training_run, course)
    if shortcut := course.shortcut or course.begin_shortcut(training_run.budget):
        store.train(
            [Trainee(training_run, shortcut, on_iteration_of_shortcut)], session.ctrl_c, is_quiet=True
        )
    return course


def _resumed(path: Path, key: str) -> Course | None:
    with suppress(FileNotFoundError, *DAMAGE):
        data = json.loads(path.read_bytes())
        if (data["format"], data["key"]) == (FORMAT, key):
            course = Course.from_data(data)
            course.shortcut = data["shortcut"] and progress_from(data["shortcut"])
            return course
    return None


def _save(course: Course, path: Path, key: str) -> None:
    data = {
        "format": FORMAT,
        "key": key,
        **course.as_data(),
        "shortcut": course.shortcut and progress_as_data(course.shortcut),
    }
    aside = path.with_suffix(".new")
    aside.write_text(json.dumps(data), encoding="utf-8")
    aside.replace(path)
