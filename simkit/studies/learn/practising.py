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
from simkit.runner.training import Pupil
from simkit.studies.common.session import Session

FORMAT = 1
_CHECKPOINT = "learning.json"
_MILESTONES = (1 / 32, 1 / 16, 1 / 8, 1 / 4, 3 / 8, 1 / 2, 5 / 8, 3 / 4, 7 / 8)  # as shares of the budget
_FORK = 3 / 8


@dataclass
class Career:
    progress: Progress
    milestones: list[Network] = field(default_factory=list)  # itself along the way, the earliest first
    shortcut: Progress | None = None  # of a copy that leaves the course early, and settles by halfway

    def advance_to(self, progress: Progress) -> None:
        before = self.progress.spent
        self.progress = progress
        if not progress.is_done and any(
            before < share * progress.budget <= progress.spent for share in _MILESTONES
        ):
            so_far = Schooling(progress.decisions, progress.games)
            self.milestones.append(replace(progress.network.rounded(), schooling=so_far))

    def begin_shortcut(self, budget: int) -> Progress | None:
        """Any player gains as its practice gets gentler. So a fair rival is one that has also settled."""
        end = self.progress
        if not self.milestones:
            return None
        earlier = min(self.milestones, key=lambda each: abs(each.schooling.decisions - _FORK * end.decisions))
        decisions, games = earlier.schooling.decisions, earlier.schooling.games
        spent = games if end.counts_games else decisions
        return Progress(
            replace(earlier, schooling=Schooling()),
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


def practise(session: Session, syllabus: Syllabus) -> Career:
    """Raises Interrupted after Ctrl-C."""
    store = session.workload.players
    key = syllabus_key(syllabus, store.build)
    path = session.folder.checkpoints.with_name(_CHECKPOINT) if session.folder else None
    career = (_resumed(path, key) if path else None) or Career(syllabus.beginning())
    if career.progress.spent:
        announce(f"Going on from a checkpoint, after {counted(career.progress.games, 'games')} of practice.")

    def save() -> None:
        if path:
            _save(career, path, key)

    def on_stage(progress: Progress) -> None:
        career.advance_to(progress)
        save()

    def on_stage_of_shortcut(progress: Progress) -> None:
        career.shortcut = progress
        save()

    store.train([Pupil(syllabus, career.progress, on_stage)], session.ctrl_c)
    store.keep(syllabus, career.progress)
    if shortcut := career.shortcut or career.begin_shortcut(syllabus.budget):
        store.train([Pupil(syllabus, shortcut, on_stage_of_shortcut)], session.ctrl_c, is_quiet=True)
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
