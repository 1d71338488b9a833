import json
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.errors import InputError
from simkit.kit.internal.paths import path_of
from simkit.render.words import listed
from simkit.runner.checkpoints import Store
from simkit.runner.folder import SUMMARY, Folder
from simkit.runner.interrupts import CtrlC
from simkit.studies.common import catalogue, shards
from simkit.studies.common.declaration import Study
from simkit.studies.common.result import Result
from simkit.studies.common.shards import ShardSummary
from simkit.studies.common.summary import FORMAT
from simkit.studies.merge.options import Options

_MOST_NAMED = 10


@dataclass(frozen=True)
class Plan:
    out: Path
    shards: dict[Path, ShardSummary]  # in order
    options: Options


def plan(options: Options) -> Plan:
    out = path_of(options.folder, "DIR")
    found = {path.parent: _read(path) for path in sorted(out.glob(f"shard-*/{SUMMARY}"))}
    if not found:
        raise InputError(f"{out} holds no finished shard", key="folder")
    commands = [_command_of(each) for each in found.values()]
    usual = max(commands, key=commands.count)
    if foreign := [path.name for path, command in zip(found, commands, strict=True) if command != usual]:
        raise InputError(
            f"{_some(foreign)} in {out} came from another command, or other rules, than the rest",
            key="folder",
        )
    by_number: dict[int, Path] = {}
    for path, each in found.items():
        if (other := by_number.setdefault(each["shard"], path)) != path:
            raise InputError(
                f"{other.name} and {path.name} in {out} are both shard {each['shard']}; remove one",
                key="folder",
            )
    count = next(iter(found.values()))["shards"]
    if missing := [f"{number}/{count}" for number in range(1, count + 1) if number not in by_number]:
        raise InputError(f"{out} lacks a finished shard {_some(missing)}", key="folder")
    in_order = {by_number[number].absolute(): found[by_number[number]] for number in sorted(by_number)}
    return Plan(out.absolute(), in_order, options)


def _read(path: Path) -> ShardSummary:
    try:
        summary: ShardSummary = json.loads(path.read_bytes())
        if summary["format"] > FORMAT:
            raise InputError(f"{path} is from a newer simkit; upgrade to merge it")
        if summary["command"] != shards.COMMAND or summary.keys() < ShardSummary.__required_keys__:
            raise KeyError(path)
    except InputError:
        raise
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(f"{path.parent} is damaged, or is not a shard; run it again", key="folder") from None
    return summary


def _command_of(shard: ShardSummary) -> object:
    return shard["study"], shard["options"], shard["shards"], shard["key"]


def _some(names: list[str]) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1:,} more"]
    return listed(names)


def execute(plan: Plan) -> Result[Any]:
    """It gives the command its shards' games as checkpoints, and so the command itself makes the result."""
    first = next(iter(plan.shards.values()))
    study, machines = catalogue.study(first["study"]), plan.options
    options = study.options(
        **first["options"], out=plan.out, threads=machines.threads, cluster=machines.cluster
    )
    with chdir(first["folder"] if Path(first["folder"]).is_dir() else Path.cwd()):
        whole = study.plan(options)
        with CtrlC() as ctrl_c:
            tasks = shards.keyed(study.divided(whole), ctrl_c)
        if shards.key_of(tasks) != first["key"]:
            raise InputError(
                "the rules, the policies or simkit have changed since the shards were played", key="folder"
            )
        for name, its_tasks in tasks.items():
            _hand_over(plan, dict(its_tasks), Folder(plan.out / name))
        result: Result[Any] = study.execute(whole)
    return result


def _hand_over(plan: Plan, tasks: dict[str, Task], folder: Folder) -> None:
    tallies: dict[str, Tally] = {}
    for path, shard in plan.shards.items():
        with Store(Folder(path).checkpoints) as store:
            for key, task in tasks.items():
                part = shards.part_of(task, shard["shard"], shard["shards"])
                block = part.first
                while block < part.stops[-1]:
                    tally = store.longest_from(key, block, part.stops[-1])
                    if tally is None:
                        raise InputError(f"{path} has lost some of its games; run it again", key="folder")
                    tallies[key] = tallies[key].merge(tally) if key in tallies else tally
                    block += tally.blocks
    folder.checkpoints.parent.mkdir(parents=True, exist_ok=True)
    with Store(folder.checkpoints) as store:
        for key, tally in tallies.items():
            store.add(key, tally, is_at_a_stop=True)


STUDY = Study(Options, plan, execute, Result, is_step=False)
merge = STUDY.function
