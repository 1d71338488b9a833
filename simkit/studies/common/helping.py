"""When a thread hands its games, its learner's next stage or some compiling to a helper process."""

import time
from collections.abc import Callable
from functools import partial

from simkit.engine.build import Build
from simkit.engine.contract import Flag
from simkit.engine.identity import syllabus_key, task_key
from simkit.engine.learning.learner import Syllabus
from simkit.engine.learning.progress import Progress
from simkit.engine.match import Match
from simkit.engine.simulator import Chunk
from simkit.engine.task import Task, TaskRunner
from simkit.inputs.plugins import may_be_from_a_script
from simkit.kit import Game
from simkit.runner import helpers
from simkit.runner.helpers import by_a_helper
from simkit.runner.interrupts import begun
from simkit.studies.common import remote

_LARGE_POLICY = 70  # functions. A smaller one is compiled in little more time than a helper takes to start


class Errand:
    """Some work that can be sent away. Once a helper has failed at it, it stays at home."""

    def __init__(self, game: Game, set_up: helpers.SetUp, pack: Callable[[], bytes]) -> None:
        self._game, self._set_up, self._pack = game, set_up, pack
        self._parcel: bytes | None = None
        self._stays_at_home: bool | None = None  # not known until help is first wanted

    def run(self, halt: Flag, *arguments: object) -> object | None:
        """None if the caller has to do it."""
        if self._stays_at_home is None:
            self._stays_at_home = may_be_from_a_script(self._game)
        if self._stays_at_home:
            return None
        try:
            self._parcel = self._parcel or self._pack()
            reply: object = by_a_helper(self._set_up, self._parcel, arguments, halt)
        except Exception:  # such as a plug-in's file that has gone. The caller meets any real fault itself
            self._stays_at_home = True
            return None
        return reply


class HelpedRunner(TaskRunner):
    def __init__(self, task: Task, build: Build, halt: Flag, threads: int) -> None:
        super().__init__(task, build, halt)
        self._halt, self._threads = halt, threads
        self._errand = Errand(build.game, remote.set_up_task, partial(_parcel, task, build))
        self._began, self._own_seconds = time.monotonic(), 0.0

    def play(self, first: int, stop: int, keep_rows: bool = False) -> Chunk | None:
        if self._needs_help():
            reply = self._errand.run(self._halt, first, stop, keep_rows)
            if isinstance(reply, Chunk):
                return reply
        before = time.perf_counter()
        chunk = super().play(first, stop, keep_rows)
        self._own_seconds += time.perf_counter() - before
        return chunk

    def _needs_help(self) -> bool:
        in_python = self._own_seconds - self.compiled_seconds
        crowds_the_lock = in_python * self._threads > helpers.BUSY_LOCK * self._own_seconds
        return crowds_the_lock and time.monotonic() - self._began >= helpers.SECONDS_ALONE


def _parcel(task: Task, build: Build) -> bytes:
    return remote.parcel_of(task, task_key(task, build), remote.plugins_of(task.match, build))


def stages_elsewhere(
    syllabus: Syllabus, build: Build, match: Match
) -> Callable[[Progress, int, Flag], Progress | None]:
    """A function that has a helper take a learner through its next stage, on so many threads.

    `match` is one of the study's own, which knows the plug-in files.
    """

    def pack() -> bytes:
        return remote.lesson_of(syllabus, syllabus_key(syllabus, build), remote.plugins_of(match, build))

    errand = Errand(build.game, remote.set_up_learner, pack)

    def advance(progress: Progress, threads: int, halt: Flag) -> Progress | None:
        reply = errand.run(halt, progress, threads)
        return reply if isinstance(reply, Progress) else None

    return advance


def compile_policies_elsewhere(match: Match, build: Build) -> None:
    """While this process compiles the rules. Whichever of the two comes to a policy first compiles it."""
    policies = {each.policy for seat in match.contenders for each in seat.with_inner()}
    if any(build.size_of(policy.choose) >= _LARGE_POLICY for policy in policies):
        errand = Errand(
            build.game,
            remote.set_up_policies,
            lambda: remote.table_of(match, remote.plugins_of(match, build)),
        )
        begun(lambda: errand.run(Flag()))
