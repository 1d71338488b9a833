"""Takes the one learner of `learn` through its training, with a checkpoint after each iteration."""

import json
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from simkit.engine.identity import training_key
from simkit.engine.network.saving import (
    DAMAGE,
    network_as_data,
    network_from,
)
from simkit.engine.network.weights import History, Network
from simkit.engine.training.learner import TrainingRun
from simkit.engine.training.progress import Progress, progress_as_data, progress_from
from simkit.render.progress import announce
from simkit.render.words import counted
from simkit.runner.training import Trainee
from simkit.studies.common.session import Session

FORMAT = 1
_CHECKPOINT = "learning.json"
_MILESTONES = (1 / 32, 1 / 16, 1 / 8, 1 / 4, 3 / 8, 1 / 2, 5 / 8, 3 / 4, 7 / 8)  # as shares of the budget
_FORK = 3 / 8


@dataclass
class Career:
    progress: Progress
    milestones: list[Network] = field(default_factory=list)  # itself along the way, the earliest first
    shortcut: Progress | None = None  # of a copy that leaves the training early, and settles by halfway

    def advance_to(self, progress: Progress) -> None:
        before = self.progress.spent
        self.progress = progress
        if not progress.is_done and any(
            before < share * progress.budget <= progress.spent for share in _MILESTONES
        ):
            so_far = History(progress.decisions, progress.games)
            self.milestones.append(replace(progress.network.rounded(), history=so_far))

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


def train_with_checkpoints(session: Session, training_run: TrainingRun) -> Career:
    """Raises Interrupted after Ctrl-C."""
    store = session.workload.players
    key = training_key(training_run, store.build)
    path = session.folder.checkpoints.with_name(_CHECKPOINT) if session.folder else None
    career = (_resumed(path, key) if path else None) or Career(training_run.beginning())
    if career.progress.spent:
        announce(f"Going on from a checkpoint, after {counted(career.progress.games, 'games')} of practice.")

    def save() -> None:
        if path:
            _save(career, path, key)

    def on_iteration(progress: Progress) -> None:
        career.advance_to(progress)
        save()

    def on_iteration_of_shortcut(progress: Progress) -> None:
        career.shortcut = progress
        save()

    store.train([Trainee(training_run, career.progress, on_iteration)], session.ctrl_c)
    store.keep(training_run, career.progress)
    if shortcut := career.shortcut or career.begin_shortcut(training_run.budget):
        store.train(
            [Trainee(training_run, shortcut, on_iteration_of_shortcut)], session.ctrl_c, is_quiet=True
        )
    return career


def _resumed(path: Path, key: str) -> Career | None:
    with suppress(FileNotFoundError, *DAMAGE):
        data = json.loads(path.read_bytes())
        if (data["format"], data["key"]) == (FORMAT, key):
            return Career(
                progress_from(data["progress"]),
                [network_from(each) for each in data["milestones"]],
                data["shortcut"] and progress_from(data["shortcut"]),
            )
    return None


def _save(career: Career, path: Path, key: str) -> None:
    data = {
        "format": FORMAT,
        "key": key,
        "progress": progress_as_data(career.progress),
        "milestones": [network_as_data(each) for each in career.milestones],
        "shortcut": career.shortcut and progress_as_data(career.shortcut),
    }
    aside = path.with_suffix(".new")
    aside.write_text(json.dumps(data), encoding="utf-8")
    aside.replace(path)
