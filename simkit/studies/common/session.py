"""The execution of one study: its games, its `--out` folder, and Ctrl-C."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from simkit.engine.identity import digest
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.errors import Interrupted
from simkit.kit.chance import derive
from simkit.runner import playing
from simkit.runner.folder import Folder, open_folder
from simkit.runner.interrupts import CtrlC
from simkit.runner.playing import Timing
from simkit.runner.workload import Workload
from simkit.studies.common import saving
from simkit.studies.common.charted import ChartedResult
from simkit.studies.common.planning import PlayingPlan
from simkit.studies.common.summary import CutOffCount, PlayedSummary, match_summary, timed

ResultT = TypeVar("ResultT", bound=ChartedResult[Any])


def reseeded(match: Match, *numbers: int) -> Match:
    """The same match on deals that share nothing with those of any other numbers."""
    seed = match.seed
    for number in numbers:
        seed = derive(derive(0, seed), number)
    return replace(match, seed=seed % 2**63)


@dataclass
class _Effort:
    """What a session and all its parts have done between them."""

    seconds: float = 0.0
    games_resumed: int = 0
    games_by_task: dict[Task, int] = field(default_factory=dict)


class Session:
    """Plays rounds of games, each of which may depend on the last, and counts them."""

    def __init__(
        self, workload: Workload, ctrl_c: CtrlC, folder: Folder | None, whole: "Session | None" = None
    ) -> None:
        self.workload = workload
        self.ctrl_c = ctrl_c
        self.folder = folder
        self.remembers = False  # if so, a task that comes up again is not played again
        self.games = 0
        self._cut_off = CutOffCount()
        self._whole = whole  # the session that this one is a part of
        self._effort: _Effort = whole._effort if whole else _Effort()
        self._remembered: dict[Task, Tally | None] = {}
        self._digests = [""]

    def part(self) -> "Session":
        """For a study within this one, which counts its own games too."""
        return Session(self.workload, self.ctrl_c, self.folder, whole=self)

    def play(self, tasks: Sequence[Task]) -> list[Tally]:
        """Raises Interrupted after Ctrl-C."""
        tallies = self.play_some(tasks)
        if self.ctrl_c.pressed:
            raise Interrupted from self.ctrl_c.caught
        return [tally for tally in tallies if tally]

    def play_some(self, tasks: Sequence[Task]) -> list[Tally | None]:
        """After Ctrl-C, a tally may be short or missing."""
        if self.ctrl_c.pressed:
            return [None for _ in tasks]
        new = [task for task in dict.fromkeys(tasks) if task not in self._remembered]
        played = dict(zip(new, self._play(new), strict=True))
        for task, tally in played.items():
            if tally:
                self._count(task, tally)
        if self.remembers:
            self._remembered |= played
        known = self._remembered | played
        return [known[task] for task in tasks]

    def _play(self, tasks: Sequence[Task]) -> list[Tally | None]:
        if not tasks:
            return []
        played = playing.play(replace(self.workload, tasks=tasks), self.ctrl_c, self.folder)
        effort = self._effort
        effort.seconds += played.timing["seconds"]
        # What it has itself just saved is no news to report.
        played_before = sum(effort.games_by_task.get(task, 0) for task in tasks)
        effort.games_resumed += max(0, played.timing["games_resumed"] - played_before)
        for task, tally in zip(tasks, played.tallies, strict=True):
            if tally:
                effort.games_by_task[task] = tally.blocks * task.block_games
        return played.tallies

    def _count(self, task: Task, tally: Tally) -> None:
        self.games += tally.blocks * task.block_games
        self._cut_off.add(tally)
        self._digests.append(tally.digest(task.match.players))
        if self._whole:
            self._whole._count(task, tally)

    def summary(self, command: str, match: Match, tasks: Sequence[Task] = ()) -> PlayedSummary:
        """What the study's summary begins with. The versions of the policies in `tasks` are recorded too."""
        others = [each for task in tasks for each in self.as_played(task.match).contenders]
        return {
            **match_summary(command, self.as_played(match), not self.ctrl_c.pressed, others),
            "games": self.games,
            "games_cut_off": self._cut_off.summary(),
            "digest": digest(self._digests)[:16],
            **timed(None if self._whole else self._timing()),
        }

    def as_played(self, match: Match) -> Match:
        """With the networks of any players that have learned."""
        return self.workload.players.known(Task(match, ())).match

    def _timing(self) -> Timing:
        seconds, resumed = self._effort.seconds, self._effort.games_resumed
        return {
            "games_per_second": (self.games - resumed) / seconds if seconds else 0.0,
            "seconds": seconds,
            "threads": self.workload.machines.threads,
            "games_resumed": resumed,
        }

    def finish(self, result: ResultT) -> ResultT:
        """Saves the result, if there is a folder. After Ctrl-C it then raises Interrupted with it."""
        if self.folder:
            saving.save(result, self.folder, self.ctrl_c)
        if self.ctrl_c.pressed:
            raise Interrupted(result) from self.ctrl_c.caught
        return result


@contextmanager
def open_session(
    plan: PlayingPlan,
    command: str,
    result: type[ChartedResult[Any]],
    more_files: Callable[[], Sequence[str]] = tuple,
) -> Iterator[Session]:
    """All that the study may save is named first, so that a folder is refused before any game is played.

    `more_files` names what the result's class cannot. It is called only if there is a folder, because naming
    figures may import Matplotlib.
    """
    with CtrlC() as ctrl_c:
        if plan.out is None:
            yield Session(plan.workload, ctrl_c, None)
            return
        usual = saving.file_names(result._table_names, result._figure_names, formats=result._formats)
        with open_folder(
            plan.out, [*dict.fromkeys([*usual, *result._text_names, *more_files()])], command
        ) as folder:
            yield Session(plan.workload, ctrl_c, folder)
