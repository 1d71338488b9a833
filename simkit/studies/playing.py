"""What the commands that play games share: their budget, their build and their loop."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

from simkit import games as shipped
from simkit.engine.build import Build, Mode
from simkit.engine.conformance.first_look import take_a_first_look
from simkit.engine.contract import Flag
from simkit.engine.identity import task_key
from simkit.engine.match import Match
from simkit.engine.simulator import Rows, Simulator
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.errors import InputError, Interrupted
from simkit.inputs.values import whole_number
from simkit.kit.context import MOVE
from simkit.render.progress import announce_compiling, progress_bar
from simkit.runner.folder import Folder
from simkit.runner.interrupts import CtrlC, interruptible
from simkit.runner.pool import Pool, cores
from simkit.runner.store import Store
from simkit.studies.rehearsal import stop_if_rehearsing

DEFAULT_GAMES = 100_000
MIN_DEALS = 100  # by default, where roles make a block long
MAX_GAMES = 10**13
MAX_THREADS = 1024
_PILOT_GAMES = 8
_SAMPLE_SECONDS = 0.075


@dataclass(frozen=True)
class Plan:
    """Tasks that have been checked, and where to play them."""

    tasks: Sequence[Task]
    build: Build
    threads: int
    cluster: Any = None


@dataclass(frozen=True)
class Played:
    tallies: list[Tally | None]  # by task; None if Ctrl-C came before its first block ended
    interrupted: bool
    timing: dict[str, Any]


def read_blocks(games: int | float | str | None, match: Match, default: int = DEFAULT_GAMES) -> int:
    usual = max(default, MIN_DEALS * len(match.role_seatings))
    count = usual if games is None else whole_number(games, "--games", 1, MAX_GAMES)
    return -(-count // len(match.seatings))


def make_plan(
    tasks: Sequence[Task], threads: int | str | None, cluster: Any, uncompiled: bool = False
) -> Plan:
    """Call it once every argument has been read, and before anything is written."""
    count = cores() if threads is None else whole_number(threads, "--threads", 1, MAX_THREADS)
    if cluster is not None and uncompiled:
        raise InputError("give --cluster or --uncompiled, not both")
    plan = Plan(tasks, _build_for(tasks, uncompiled), 1 if uncompiled else count, cluster)
    stop_if_rehearsing(plan)
    return plan


def _build_for(tasks: Sequence[Task], uncompiled: bool = False) -> Build:
    """Looks at the first and last matches, and at one for each other set of policies."""
    game, matches = tasks[0].match.game, [match for task in tasks for match in task.matches]
    by_policies = {frozenset(each.policy for each in match.contenders): match for match in matches}
    for match in dict.fromkeys((*tasks[0].matches, *tasks[-1].matches, *by_policies.values())):
        take_a_first_look(match, shipped.added_policies(game))
    return Build(game, Mode.UNCOMPILED if uncompiled else Mode.FAST, lambda: announce_compiling(game.title))


def decisions_in(match: Match) -> float:
    """The mean over a few games: a measure of their cost that is the same on every machine."""
    build = _build_for([Task(match, ())])

    def count(halt: Flag) -> float:
        space = Simulator(match, build, halt)
        traces = (space.trace(game)[0] for game in range(_PILOT_GAMES))
        return sum(entry.event == MOVE for trace in traces for entry in trace) / _PILOT_GAMES

    return interruptible(count)


def seconds_for_a_game(plan: Plan, task: Task, ctrl_c: CtrlC) -> float:
    """From a moment's play, on this machine's threads."""
    blocks, timing = plan.threads, {"seconds": 0.0, "games_per_second": 0.0}
    while timing["seconds"] < _SAMPLE_SECONDS and blocks < 8 * max(task.stops[-1], plan.threads):
        timing = play(replace(plan, tasks=[replace(task, stops=(blocks,))], cluster=None), ctrl_c).timing
        if ctrl_c.pressed:
            raise Interrupted
        blocks *= 8
    return 1 / timing["games_per_second"]


def play(
    plan: Plan,
    ctrl_c: CtrlC,
    folder: Folder | None = None,
    *,
    is_enough: Callable[[Tally], bool] = lambda tally: False,
    keep: Callable[[int, Rows], None] | None = None,
) -> Played:
    """Play each task from game 0, without gaps. `is_enough` may end a plan of one task early."""
    tasks = plan.tasks
    key_of = cache(lambda number: task_key(tasks[number], plan.build))
    with ExitStack() as stack:
        store = folder and stack.enter_context(Store(folder.checkpoints))
        # Checkpoints hold no rows, so a run that keeps them plays every game.
        tallies = [
            _resume(store, key_of(number), task, is_enough) if store and not keep else None
            for number, task in enumerate(tasks)
        ]
        left = [
            replace(task, first=tally.blocks if tally else 0)
            for task, tally in zip(tasks, tallies, strict=True)
        ]
        done = resumed = sum(task.first * task.block_games for task in left)
        total = sum(task.stops[-1] * task.block_games for task in tasks)
        is_over = done == total or bool(tallies[0] and is_enough(tallies[0]))
        seconds, threads = 0.0, plan.threads
        if not is_over:
            pool = stack.enter_context(_pool(replace(plan, tasks=left), key_of, ctrl_c, keep is not None))
            show_progress = stack.enter_context(progress_bar(total))
            for number, chunk in pool:
                before = tallies[number]
                tally = tallies[number] = before.merge(chunk.tally) if before else chunk.tally
                if store:
                    store.add(key_of(number), chunk.tally, tally.blocks in tasks[number].stops)
                if keep and chunk.rows is not None:
                    keep(number, chunk.rows)
                done += chunk.tally.blocks * tasks[number].block_games
                show_progress(done)
                if is_over := done == total or is_enough(tally):
                    break
            seconds, threads = pool.seconds, pool.threads
    rate = (done - resumed) / seconds if seconds else 0.0
    timing = {"games_per_second": rate, "seconds": seconds, "threads": threads, "games_resumed": resumed}
    return Played(tallies, not is_over, timing)


def _resume(store: Store, key: str, task: Task, is_enough: Callable[[Tally], bool]) -> Tally | None:
    tally, block = None, 0
    while block < task.stops[-1] and not (tally and is_enough(tally)):
        part = store.longest_from(key, block, task.stop_after(block))
        if part is None:
            break
        tally = tally.merge(part) if tally else part
        block = tally.blocks
    return tally


def _pool(plan: Plan, key_of: Callable[[int], str], ctrl_c: CtrlC, keep_rows: bool) -> Any:
    if plan.cluster is None:
        return Pool(plan.tasks, plan.build, plan.threads, ctrl_c, keep_rows=keep_rows)
    from simkit.runner.cluster import Cluster
    from simkit.studies import remote

    plugins = remote.plugins_of(plan.tasks[0].match)
    parcel_of = lru_cache(4)(lambda number: remote.parcel_of(plan.tasks[number], key_of(number), plugins))
    return Cluster(plan.tasks, parcel_of, remote.play_parcel, plan.cluster, ctrl_c, keep_rows=keep_rows)  # type: ignore[arg-type]
