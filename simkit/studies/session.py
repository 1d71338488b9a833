"""For commands that play several rounds of games, each depending on the last."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from simkit.engine.identity import digest
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.errors import Interrupted
from simkit.kit.chance import derive
from simkit.runner.folder import Folder
from simkit.runner.interrupts import CtrlC
from simkit.studies import playing, saving
from simkit.studies.result import Summary, envelope, match_summary

R = TypeVar("R", bound=saving.Saveable)


def reseeded(match: Match, *numbers: int) -> Match:
    """The same match on deals that share nothing with those of any other numbers."""
    seed = match.seed
    for number in numbers:
        seed = derive(derive(0, seed), number)
    return replace(match, seed=seed % 2**63)


class Session:
    def __init__(self, plan: playing.Plan, ctrl_c: CtrlC, folder: Folder | None) -> None:
        self.plan, self.ctrl_c, self.folder = plan, ctrl_c, folder
        self.remembers = False  # if so, a task that comes up again is not played again
        self._kept: dict[Task, Tally | None] = {}
        self._counted_in = [self]
        self.games, self._digests = 0, [""]
        self._timing: dict[str, Any] = {"seconds": 0.0, "threads": plan.threads, "games_resumed": 0}
        self._played: dict[Task, int] = {}  # the games of each

    def play_some(self, tasks: Sequence[Task]) -> list[Tally | None]:
        """After Ctrl-C, a tally may be short or missing."""
        if not tasks or self.ctrl_c.pressed:
            return [None] * len(tasks)
        new = list(dict.fromkeys(task for task in tasks if task not in self._kept))
        found = self._kept | dict(zip(new, self._play(new) if new else [], strict=True))
        for session in self._counted_in:
            for task in dict.fromkeys(tasks) if session is not self._counted_in[-1] else new:
                if tally := found[task]:
                    session.games += tally.blocks * task.block_games
                    session._digests.append(tally.digest(task.match.players))
        if self.remembers:
            self._kept.update(found)
        return [found[task] for task in tasks]

    def _play(self, tasks: Sequence[Task]) -> list[Tally | None]:
        played = playing.play(replace(self.plan, tasks=tasks), self.ctrl_c, self.folder)
        self._timing["seconds"] += played.timing["seconds"]
        # What it has itself just saved is no news to report.
        again = sum(self._played.get(task, 0) for task in tasks)
        self._timing["games_resumed"] += max(0, played.timing["games_resumed"] - again)
        self._played |= {
            task: tally.blocks * task.block_games
            for task, tally in zip(tasks, played.tallies, strict=True)
            if tally
        }
        return played.tallies

    def part(self) -> "Session":
        """For a study within this one, which counts its own games too."""
        part = Session(self.plan, self.ctrl_c, self.folder)
        part._counted_in, part._timing, part._played = [part, *self._counted_in], self._timing, self._played
        return part

    def play(self, tasks: Sequence[Task]) -> list[Tally]:
        tallies = self.play_some(tasks)
        if self.ctrl_c.pressed:
            raise Interrupted from self.ctrl_c.caught
        return [tally for tally in tallies if tally]

    def summary(self, command: str, match: Match, tasks: Sequence[Task] = ()) -> Summary:
        """What every such command's result begins with."""
        seconds, played = self._timing["seconds"], self.games - self._timing["games_resumed"]
        timing = {"games_per_second": played / seconds if seconds else 0.0} | self._timing
        return {
            **envelope(command, match.ruleset.assumptions(), not self.ctrl_c.pressed),
            **match_summary(match, [each for task in tasks for each in task.match.contenders]),
            "games": self.games,
            "digest": digest(self._digests)[:16],
        } | ({"timing": timing} if self._counted_in == [self] else {})

    def finish(self, result: R) -> R:
        if self.folder:
            saving.save(result, self.folder, self.ctrl_c)
        if self.ctrl_c.pressed:
            raise Interrupted(result) from self.ctrl_c.caught
        return result


@contextmanager
def open_session(
    plan: playing.Plan, path: Path | None, command: str, names: Sequence[str]
) -> Iterator[Session]:
    with saving.working_in(path, command, names) as (ctrl_c, folder):
        yield Session(plan, ctrl_c, folder)
