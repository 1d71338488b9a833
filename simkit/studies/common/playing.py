"""Plays tasks on threads or a cluster, from checkpoints where there are any."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from typing import Any

from simkit import games as shipped
from simkit.engine import batch
from simkit.engine.build import Build, Mode
from simkit.engine.conformance.first_look import take_a_first_look
from simkit.engine.contract import Flag
from simkit.engine.identity import task_key
from simkit.engine.match import Match
from simkit.engine.simulator import Chunk, Simulator
from simkit.engine.tally import Tally
from simkit.engine.task import Task, TaskRunner
from simkit.errors import Interrupted
from simkit.kit import Game
from simkit.kit.context import MOVE
from simkit.render.progress import announce_compiling, progress_bar
from simkit.runner import helpers
from simkit.runner.folder import Folder
from simkit.runner.interrupts import CtrlC, interruptible
from simkit.runner.pool import Pool, cores
from simkit.runner.store import Store
from simkit.studies.common.coaching import Coach
from simkit.studies.common.summary import Timing

_PILOT_GAMES = 8
_SAMPLE_SECONDS = 0.075


@dataclass(frozen=True)
class Workload:
    """Tasks that have been checked, and where to play them."""

    tasks: Sequence[Task]
    build: Build
    threads: int
    coach: Coach
    cluster: Any = None

    @property
    def games(self) -> int:
        return sum((task.stops[-1] - task.first) * task.block_games for task in self.tasks)


@dataclass(frozen=True)
class Played:
    tallies: list[Tally | None]  # by task; None if Ctrl-C came before its first block ended
    interrupted: bool
    timing: Timing


def build_for(
    tasks: Sequence[Task], uncompiled: bool = False, unchecked: bool = False, threads: int = 1
) -> Build:
    """Takes a first look at the first and last matches, and at one for each other set of policies."""
    game = tasks[0].match.game
    matches = [match for task in tasks for match in task.matches]
    by_policies = {frozenset(each.policy for each in match.contenders): match for match in matches}
    for match in dict.fromkeys((*tasks[0].matches, *tasks[-1].matches, *by_policies.values())):
        take_a_first_look(match, shipped.added_policies(game))
    if uncompiled:
        return Build(game, Mode.UNCOMPILED)

    def on_compile() -> None:
        announce_compiling(game.title)
        if threads > 1 and not build.has_code_for(batch.play_games):
            from simkit.studies.common.helping import compile_policies_elsewhere

            compile_policies_elsewhere(tasks[0].match, build)

    build = compiled_build(game, unchecked, on_compile)
    return build


def compiled_build(game: Game, unchecked: bool, on_compile: Callable[[], None] | None = None) -> Build:
    """What a user wrote is guarded, unless they say otherwise. What we ship has passed `check`."""
    added = shipped.added_policies(game)
    if unchecked:
        return Build(game, Mode.FAST, on_compile)
    if added is None:
        return Build(game, Mode.GUARDED, on_compile)
    own = {policy.choose for policy in game.policies if policy.name not in added}
    return Build(game, Mode.FAST, on_compile, {policy.choose for policy in game.policies} - own)


def decisions_in(match: Match) -> float:
    """The mean over a few games: a measure of their cost that is the same on every machine."""
    build = build_for([Task(match, ())])
    with CtrlC() as ctrl_c:
        match = Coach(build, cores(), [match]).ready_match(match, ctrl_c)

    def count(halt: Flag) -> float:
        simulator = Simulator(match, build, halt)
        moves = 0
        for game in range(_PILOT_GAMES):
            entries, _ = simulator.trace(game)
            moves += sum(entry.event == MOVE for entry in entries)
        return moves / _PILOT_GAMES

    return interruptible(count)


def seconds_for_a_game(workload: Workload, task: Task, ctrl_c: CtrlC) -> float:
    """From a moment's play, on this machine's threads."""
    blocks, coach = workload.threads, workload.coach.sketch()
    while True:
        sample = replace(workload, tasks=[replace(task, stops=(blocks,))], coach=coach, cluster=None)
        timing = play(sample, ctrl_c).timing
        if ctrl_c.pressed:
            raise Interrupted
        if timing["seconds"] >= _SAMPLE_SECONDS or blocks >= task.stops[-1]:
            return 1 / timing["games_per_second"]
        blocks *= 8


def play(
    workload: Workload,
    ctrl_c: CtrlC,
    folder: Folder | None = None,
    *,
    is_enough: Callable[[Tally], bool] = lambda tally: False,
    keep: Callable[[int, Chunk], None] | None = None,
    by_cell: bool = False,
) -> Played:
    """Play each task from its first block, without gaps. `is_enough` may end a workload of one task early.

    `keep` is given each chunk, with its rows. Tasks that keep games save them in the folder, and with
    `by_cell` each row there has the number of its task.
    """
    try:
        tasks = workload.coach.ready(workload.tasks, ctrl_c)
    except Interrupted:
        no_time: Timing = {"games_per_second": 0.0, "seconds": 0.0, "threads": 0, "games_resumed": 0}
        return Played([None for _ in workload.tasks], True, no_time)
    key_of = cache(lambda number: task_key(tasks[number], workload.build))
    with ExitStack() as stack:
        store = stack.enter_context(Store(folder.checkpoints)) if folder else None
        tallies: list[Tally | None] = [None for _ in tasks]
        writer, limits = None, [task.stops[-1] for task in tasks]
        if folder and tasks[0].keeps:
            from simkit.runner.rows import RowWriter

            writer = RowWriter(folder.rows, tasks, by_cell)
            keep, limits = writer.add, writer.begin(key_of)
            tasks = [
                replace(task, stops_every=writer.group_blocks(number)) for number, task in enumerate(tasks)
            ]
        if store:
            for number, (task, limit) in enumerate(zip(tasks, limits, strict=True)):
                group = writer.group_blocks(number) if writer else 1
                tallies[number] = found = _resume(store, key_of(number), task, is_enough, limit, group)
                if writer and found:
                    writer.go_on_from(number, found.blocks)
        left = [
            replace(task, first=task.first + (tally.blocks if tally else 0))
            for task, tally in zip(tasks, tallies, strict=True)
        ]
        done = resumed = sum(
            tally.blocks * task.block_games for task, tally in zip(tasks, tallies, strict=True) if tally
        )
        total = workload.games
        is_over = done == total or bool(tallies[0] and is_enough(tallies[0]))
        seconds, threads = 0.0, workload.threads
        if not is_over:
            pool = stack.enter_context(_pool(replace(workload, tasks=left), key_of, ctrl_c, keep is not None))
            show_progress = stack.enter_context(progress_bar(total))
            for number, chunk in pool:
                before = tallies[number]
                tally = before.merge(chunk.tally) if before else chunk.tally
                tallies[number] = tally
                if store:
                    stop = tasks[number].first + tally.blocks
                    store.add(key_of(number), chunk.tally, tasks[number].stop_after(stop - 1) == stop)
                if keep:
                    keep(number, chunk)
                done += chunk.tally.blocks * tasks[number].block_games
                show_progress(done)
                is_over = done == total or is_enough(tally)
                if is_over:
                    break
            seconds, threads = pool.seconds, pool.threads
        if writer and folder:
            writer.finish(folder.staging, [tally.blocks if tally else 0 for tally in tallies], is_over)
    timing: Timing = {
        "games_per_second": (done - resumed) / seconds if seconds else 0.0,
        "seconds": seconds,
        "threads": threads,
        "games_resumed": resumed,
    }
    return Played(tallies, not is_over, timing)


def _resume(
    store: Store, key: str, task: Task, is_enough: Callable[[Tally], bool], limit: int, group: int
) -> Tally | None:
    """The longest run of saved blocks, up to the limit, that is a whole number of groups."""
    tally = usable = None
    block = task.first
    while block < limit and not (usable and is_enough(usable)):
        part = store.longest_from(key, block, task.stop_after(block))
        if part is None:
            break
        tally = tally.merge(part) if tally else part
        block = task.first + tally.blocks
        if block % group == 0:
            usable = tally
    return usable


def _new_runner(threads: int) -> Callable[[Task, Build, Flag], TaskRunner]:
    if threads < helpers.FEWEST_THREADS:
        return TaskRunner
    from simkit.studies.common.helping import HelpedRunner

    return partial(HelpedRunner, threads=threads)


def _pool(workload: Workload, key_of: Callable[[int], str], ctrl_c: CtrlC, keep_rows: bool) -> Any:
    tasks = workload.tasks
    if workload.cluster is None:
        new_runner = _new_runner(workload.threads)
        return Pool(
            tasks, workload.build, workload.threads, ctrl_c, keep_rows=keep_rows, new_runner=new_runner
        )
    from simkit.runner.cluster import Cluster
    from simkit.studies.common import remote

    plugins = remote.plugins_of(tasks[0].match, workload.build)
    parcel_of = lru_cache(4)(lambda number: remote.parcel_of(tasks[number], key_of(number), plugins))
    return Cluster(tasks, parcel_of, remote.play_parcel, workload.cluster, ctrl_c, keep_rows=keep_rows)  # type: ignore[arg-type]
