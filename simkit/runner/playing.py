"""Plays a workload's tasks in chunks, from checkpoints where there are any."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import TypedDict

from simkit.engine.build import Build
from simkit.engine.identity import task_key
from simkit.engine.simulator import Chunk
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.errors import Interrupted
from simkit.render.progress import progress_bar
from simkit.runner.checkpoints import Store
from simkit.runner.executor import Executor
from simkit.runner.folder import Folder
from simkit.runner.interrupts import CtrlC
from simkit.runner.jobs import Playing
from simkit.runner.schedule import Claim, Schedule
from simkit.runner.workload import Workload

_CHUNKS_FOR_A_WORKER = 4  # that are under way or waiting, so that one slow chunk leaves no worker idle


class Timing(TypedDict):
    games_per_second: float
    seconds: float
    threads: int
    games_resumed: int


@dataclass(frozen=True)
class Played:
    tallies: list[Tally | None]  # by task; None if Ctrl-C came before its first block ended
    interrupted: bool
    timing: Timing


def chunks_of(
    tasks: Sequence[Task], build: Build, executor: Executor, keep_rows: bool = False
) -> Iterator[tuple[int, Chunk, float]]:
    """Each chunk, in the order of its games, with the number of its task and the seconds played so far.

    So an error is always that of the earliest game. Ctrl-C ends it early. The first chunks may be played on
    drafts, whose pace says whether the rest are worth optimised code.
    """
    schedule = Schedule(tasks, executor.chunk_seconds, keep_rows)
    job_for = lru_cache(1)(lambda number, drafts: Playing(tasks[number], build))
    running: deque[tuple[Claim, bool, Future[tuple[Chunk, float]]]] = deque()
    began, was_on_drafts, seconds_so_far = 0.0, None, 0.0
    while True:
        workers = max(1, executor.workers)
        while len(running) < _CHUNKS_FOR_A_WORKER * workers and (claim := schedule.claim(workers)):
            drafts = build.drafts
            job = job_for(claim.task, drafts)
            running.append((claim, drafts, executor.submit(job, claim.first, claim.stop, keep_rows)))
        if not running or not executor.finished([running[0][-1]]):
            return
        claim, is_on_drafts, future = running.popleft()
        chunk, seconds = future.result()
        schedule.took(claim, seconds)
        build.optimise_if_worth(schedule.seconds_left())
        if is_on_drafts != was_on_drafts:  # the first chunk of each kind has waited for the compiler
            began, was_on_drafts = time.perf_counter() - seconds - seconds_so_far, is_on_drafts
        seconds_so_far = time.perf_counter() - began
        yield claim.task, chunk, seconds_so_far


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
        tasks = workload.players.ready(workload.tasks, ctrl_c)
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
        seconds, threads = 0.0, workload.machines.threads
        if not is_over:
            executor = stack.enter_context(workload.machines.executor(workload.build, ctrl_c))
            show_progress = stack.enter_context(progress_bar(total))
            for number, chunk, so_far in chunks_of(left, workload.build, executor, keep is not None):
                seconds = so_far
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
            threads = executor.workers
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
