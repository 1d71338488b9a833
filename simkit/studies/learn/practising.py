"""Takes the one learner of `learn` through its course, with a checkpoint after each stage."""

import json
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from simkit.engine.identity import syllabus_key
from simkit.engine.learning.learner import Syllabus
from simkit.engine.learning.network import Network, Schooling
from simkit.engine.learning.progress import Progress
from simkit.engine.learning.saving import (
    DAMAGE,
    network_as_data,
    network_from,
    progress_as_data,
    progress_from,
)
from simkit.render.progress import announce
from simkit.render.words import counted
from simkit.runner.training import Pupil, train
from simkit.studies.common.coaching import showing_progress
from simkit.studies.common.session import Session

FORMAT = 1
_CHECKPOINT = "learning.json"
_MILESTONES = (1 / 32, 1 / 16, 1 / 8, 1 / 4, 3 / 8, 1 / 2, 5 / 8, 3 / 4, 7 / 8)  # as shares of the budget


@dataclass
class Career:
    progress: Progress
    milestones: list[Network] = field(default_factory=list)  # itself along the way, the earliest first

    def advance_to(self, progress: Progress) -> None:
        before = self.progress.spent
        self.progress = progress
        if not progress.is_done and any(
            before < share * progress.budget <= progress.spent for share in _MILESTONES
        ):
            so_far = Schooling(progress.decisions, progress.games)
            self.milestones.append(replace(progress.network.rounded(), schooling=so_far))


def practise(session: Session, syllabus: Syllabus) -> Career:
    """Raises Interrupted after Ctrl-C."""
    coach = session.workload.coach
    key = syllabus_key(syllabus, coach.build)
    path = session.folder.checkpoints.with_name(_CHECKPOINT) if session.folder else None
    career = (_resumed(path, key) if path else None) or Career(syllabus.beginning())
    if career.progress.spent:
        announce(f"Going on from a checkpoint, after {counted(career.progress.games, 'games')} of practice.")

    def on_stage(progress: Progress) -> None:
        career.advance_to(progress)
        if path:
            _save(career, path, key)

    pupils = [Pupil(syllabus.course, career.progress, on_stage)]
    with showing_progress(pupils) as show:
        train(pupils, coach.build, coach.threads, session.ctrl_c, show)
    coach.keep(syllabus, career.progress)
    return career


def _resumed(path: Path, key: str) -> Career | None:
    with suppress(FileNotFoundError, *DAMAGE):
        data = json.loads(path.read_bytes())
        if (data["format"], data["key"]) == (FORMAT, key):
            return Career(
                progress_from(data["progress"]), [network_from(each) for each in data["milestones"]]
            )
    return None


def _save(career: Career, path: Path, key: str) -> None:
    data = {
        "format": FORMAT,
        "key": key,
        "progress": progress_as_data(career.progress),
        "milestones": [network_as_data(each) for each in career.milestones],
    }
    aside = path.with_suffix(".new")
    aside.write_text(json.dumps(data), encoding="utf-8")
    aside.replace(path)
