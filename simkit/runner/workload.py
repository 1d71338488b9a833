"""A study's tasks, checked, with all that is needed to play them."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from simkit import games as shipped
from simkit.engine import batch
from simkit.engine.build import Build, Mode
from simkit.engine.conformance.first_look import take_a_first_look
from simkit.engine.contract import Flag
from simkit.engine.match import Match
from simkit.engine.outside import OutsidePolicy
from simkit.engine.search import search
from simkit.engine.simulator import Simulator
from simkit.engine.task import Task
from simkit.errors import InputError
from simkit.render.progress import announce_compiling
from simkit.runner.builds import compiled_build
from simkit.runner.edits import FirstRules
from simkit.runner.interrupts import CtrlC, begun, interruptible
from simkit.runner.jobs import Compiling
from simkit.runner.machines import Machines
from simkit.runner.players import PlayerStore, refuse_what_cannot_learn
from simkit.runner.processes import NoProcessError, run_in_a_process

T = TypeVar("T")
_LARGE_POLICY = 70  # functions. A smaller one is compiled in little more time than a process takes to start


@dataclass(frozen=True)
class Workload:
    tasks: Sequence[Task]
    build: Build
    machines: Machines
    players: PlayerStore

    @property
    def games(self) -> int:
        return sum((task.stops[-1] - task.first) * task.block_games for task in self.tasks)

    def with_simulator(self, match: Match, work: Callable[[Simulator], T], ctrl_c: CtrlC | None = None) -> T:
        """For a few single games, which are always played here. Any learned player is trained first."""
        with nullcontext(ctrl_c) if ctrl_c else CtrlC() as watched:
            match = self.players.ready_match(match, watched)
        if self.build.mode is Mode.UNCOMPILED:  # a debugger needs the game on the main thread
            return work(Simulator(match, self.build))
        return interruptible(lambda halt: work(Simulator(match, self.build, halt)))


def workload_for(
    tasks: Sequence[Task],
    machines: Machines | None = None,
    *,
    uncompiled: bool = False,
    unchecked: bool = False,
    varied_from: Sequence[Match] = (),
) -> Workload:
    """It plays a few games first, to find faults in the game's code early.

    `varied_from` is for a study of variants. It has the rules as given, at each size of table. Learned
    players learn those first, and then each variant's.
    """
    machines, game = machines or Machines(), tasks[0].match.game
    matches = [match for task in tasks for match in task.matches]
    if machines.cluster is not None and uncompiled:
        raise InputError("give --cluster or --uncompiled, not both", key="uncompiled")
    for match in matches:
        refuse_what_cannot_learn(match)
    if any(isinstance(each.policy, OutsidePolicy) for match in matches for each in match.all_policies()):
        if machines.cluster is not None:
            raise InputError("a policy that is a Python object cannot go to a cluster", key="cluster")
        # It may keep things between calls, and Python runs one thread at a time anyway.
        machines = replace(machines, threads=1)

    def on_compile() -> None:
        announce_compiling(game.title)
        if machines.threads > 1 and not compiled.has_code_for(batch.play_games):
            begun(lambda: compile_large_policies(tasks[0].match, compiled))

    compiled = compiled_build(game, unchecked, on_compile)
    _take_first_looks(tasks, None if uncompiled else compiled)
    searches = any(each.policy.choose is search for match in matches for each in match.all_policies())
    if searches or machines.cluster is not None:  # then a single chunk may take long
        compiled.optimise()
    # Players learn compiled in any case, or it would take days.
    players = PlayerStore(compiled, machines, [*varied_from, *matches], are_variants=bool(varied_from))
    return Workload(tasks, Build(game, Mode.UNCOMPILED) if uncompiled else compiled, machines, players)


def _take_first_looks(tasks: Sequence[Task], compiled: Build | None) -> None:
    """At the first and last matches, and one for each other set of policies."""
    game, checked = tasks[0].match.game, None
    first_rules = FirstRules(compiled) if compiled and compiled.mode is Mode.GUARDED else None
    if compiled and first_rules and first_rules.have_been_edited():
        checked = compiled.in_mode(Mode.CHECKED)
    matches = [match for task in tasks for match in task.matches]
    by_policies = {frozenset(each.policy for each in match.contenders): match for match in matches}
    for match in dict.fromkeys((*tasks[0].matches, *tasks[-1].matches, *by_policies.values())):
        take_a_first_look(match, shipped.added_policies(game), checked)
    if first_rules:
        first_rules.note_if_first()


def compile_large_policies(match: Match, build: Build) -> None:
    """In another process, while this one compiles the rules. The first to need a policy compiles it."""
    if any(build.size_of(each.policy.choose) >= _LARGE_POLICY for each in match.all_policies()):
        compile_elsewhere(match, build, with_the_rules=False)


def compile_elsewhere(match: Match, build: Build, with_the_rules: bool) -> None:
    with suppress(NoProcessError):
        run_in_a_process(Compiling(match, build), (with_the_rules,), Flag())
