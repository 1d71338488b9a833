"""`--shard K/N`: one job's part of the games, saved as checkpoints for `merge` to put together."""

import json
import re
from collections.abc import Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from simkit.engine.identity import digest, task_key
from simkit.engine.task import Task
from simkit.errors import InputError, Interrupted
from simkit.render.page import Line, Page
from simkit.render.shell import command_line
from simkit.render.words import counted
from simkit.runner import playing
from simkit.runner.folder import SUMMARY, open_folder
from simkit.runner.interrupts import CtrlC
from simkit.runner.workload import Workload
from simkit.studies.common import saving
from simkit.studies.common.options import Sharding
from simkit.studies.common.planning import PlayingPlan
from simkit.studies.common.result import Result
from simkit.studies.common.summary import Envelope, envelope

MAX_SHARDS = 10_000
COMMAND = "shard"
_OF_THE_JOB = ("shard", "out", "threads", "cluster")  # these may differ from one shard to another


class ShardSummary(Envelope):
    shard: int  # from 1
    shards: int
    study: str
    options: dict[str, Any]
    folder: str  # where the options' relative paths start
    key: str  # the same for all the shards of one command
    games: int
    next: str


class ShardResult(Result[ShardSummary]):
    """One shard's games, which hold no answer until `merge` has them all."""

    def _page(self) -> Page:
        summary = self._summary
        done = (
            f"Shard {summary['shard']} of {summary['shards']} has played"
            f" {counted(summary['games'], 'games')}."
        )
        return [
            Line(done, "strong"),
            Line("Once all have, this gives the result:"),
            Line(summary["next"], verbatim=True),
        ]


def can_be_divided(workload: Workload) -> bool:
    """A run that stops when it knows enough, or that keeps its games, must play them in order."""
    return all(len(task.stops) == 1 and not task.keeps for task in workload.tasks)


def whole_workload(plan: PlayingPlan) -> dict[str, Workload]:
    return {"": plan.workload} if can_be_divided(plan.workload) else {}


def part_of(task: Task, shard: int, shards: int) -> Task:
    blocks = task.stops[-1]
    return replace(task, first=blocks * (shard - 1) // shards, stops=(blocks * shard // shards,))


def keyed(workloads: Mapping[str, Workload], ctrl_c: CtrlC) -> dict[str, list[tuple[str, Task]]]:
    """Each task with its key, once any learned players have been trained."""
    for workload in workloads.values():
        workload.players.goes_on_after_edits = False  # every machine must train the same players
    return {
        name: [(task_key(task, each.build), task) for task in each.players.ready(each.tasks, ctrl_c)]
        for name, each in workloads.items()
    }


def key_of(tasks: Mapping[str, list[tuple[str, Task]]]) -> str:
    return digest([(name, [(key, task.stops) for key, task in each]) for name, each in tasks.items()])


def read_shard(options: Sharding) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,9})\s*/\s*(\d{1,9})\s*", str(options.shard))
    if not found or not 1 <= int(found[1]) <= int(found[2]) <= MAX_SHARDS:
        message = f"--shard takes K/N, with K from 1 to N and N up to {MAX_SHARDS:,}, not {options.shard!r}"
        raise InputError(message, key="shard")
    return int(found[1]), int(found[2])


def play_shard(
    study: str, options: Sharding, workloads: Mapping[str, Workload], out: Path | None
) -> ShardResult:
    shard, shards = read_shard(options)
    if out is None:
        raise InputError("--shard needs --out, a folder that all the shards save in", key="shard")
    if not workloads:
        message = (
            "--shard divides a fixed number of games. It cannot go with --until-decided, --keep-games or"
        )
        message += " a run's --precision, and an experiment needs a run, a sweep or a comparison"
        raise InputError(message, key="shard")
    given, games = _as_data(options), 0
    with CtrlC() as ctrl_c, open_folder(out / f"shard-{shard}-of-{shards}", [SUMMARY], COMMAND) as folder:
        tasks = keyed(workloads, ctrl_c)
        for name, workload in workloads.items():
            parts = [part_of(task, shard, shards) for _, task in tasks[name]]
            mine = replace(workload, tasks=[part for part in parts if part.first < part.stops[-1]])
            if mine.tasks and playing.play(mine, ctrl_c, folder).interrupted:
                raise Interrupted from ctrl_c.caught
            games += mine.games
        summary: ShardSummary = {
            **envelope(COMMAND, []),
            "shard": shard,
            "shards": shards,
            "study": study,
            "options": given,
            "folder": str(Path.cwd()),
            "key": key_of(tasks),
            "games": games,
            "next": command_line(["simkit", "merge", str(out)]),
        }
        saving.write_json(folder.staging / SUMMARY, summary)
        folder.publish()
    return ShardResult(summary)


def _as_data(options: Sharding) -> dict[str, Any]:
    def as_text(value: Any) -> str:
        if not isinstance(value, Path):
            raise InputError(
                "with --shard, give the game and the policies by name,"
                f" not as {type(value).__name__} objects",
                key="shard",
            )
        return str(value)

    given = {
        each.name: getattr(options, each.name) for each in fields(options) if each.name not in _OF_THE_JOB
    }
    data: dict[str, Any] = json.loads(json.dumps(given, default=as_text))
    return data
