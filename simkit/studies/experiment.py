"""`experiment`: a file of steps, all checked before any is played, and repeatable from its manifest."""

import inspect
import json
import os
import platform
import re
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from simkit.engine.identity import digest
from simkit.errors import InputError, Interrupted, RunError
from simkit.inputs import experiments, paths
from simkit.inputs.experiments import Step
from simkit.render.experiment_page import experiment_page, markdown
from simkit.render.progress import announce
from simkit.runner.folder import SUMMARY, open_folder
from simkit.runner.interrupts import CtrlC
from simkit.studies import playing, saving
from simkit.studies.rehearsal import rehearse
from simkit.studies.result import Result, Summary, envelope

MANIFEST, REPORT = "manifest.json", "summary.md"
_NOT_STEPS = ("experiment", "load", "new", "plot")
_simkit: Any = import_module("simkit")  # the commands are whatever it exports


class ExperimentResult(Result):
    """Holds the DataFrame `steps`. `simkit.load(result.out / NAME)` opens one step's result."""

    out: Path | None = None

    def __init__(self, summary: Summary) -> None:
        super().__init__(summary, {"steps": summary["steps"]}, experiment_page)


def experiment(
    file: str | os.PathLike[str],
    *,
    out: saving.Out = None,
    dry_run: bool = False,
    threads: int | str | None = None,
    cluster: Any = None,
) -> ExperimentResult:
    """Run a TOML file of steps, or repeat one from its manifest.json. `out` is results/NAME by default."""
    path = paths.path_of(file, "FILE")
    commands = {name: getattr(_simkit, name) for name in _simkit._LAZY if name not in _NOT_STEPS}
    with ExitStack() as stack:
        earlier = experiments.read_manifest(path) if path.suffix.lower() == ".json" else None
        origin = paths.Origin(Path(earlier["folder"]) if earlier else path.parent.absolute())
        if earlier:
            origin.mirror = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="simkit-")))
            paths.unpack(earlier["files"], origin.mirror)
        content = earlier["experiment"] if earlier else experiments.read_experiment(path)
        steps = experiments.read_steps(content, path, commands)
        name = f"{path.absolute().parent.name}-repeat" if earlier else path.stem
        folder = saving.read_out(out) or Path("results", name)
        shared = {"threads": threads, "cluster": cluster}
        calls = [_call(step, commands[step.command], shared | {"out": folder / step.name}) for step in steps]
        stack.enter_context(paths.starting_at(origin))
        rows = [_rehearse(step, call, path, dry_run) for step, call in zip(steps, calls, strict=True)]
        summary = envelope("experiment", []) | {"title": str(content.get("title", name)), "dry_run": dry_run}
        summary |= {"steps": rows, "requirements": [], "passed": True, "repeats_manifest": None}
        if dry_run:
            return ExperimentResult(summary)
        manifest = {"format": experiments.FORMAT, "experiment": content, "folder": str(origin.folder)}
        manifest |= {
            "files": earlier["files"] if earlier else paths.pack(origin.read),
            "python": platform.python_version(),
        }
        return _run(steps, calls, summary, manifest, folder, earlier and earlier["digests"])


def _call(step: Step, function: Callable[..., Any], shared: dict[str, Any]) -> Callable[[], Any]:
    taken = inspect.signature(function).parameters
    return partial(
        function, **step.arguments, **{key: value for key, value in shared.items() if key in taken}
    )


def _rehearse(step: Step, call: Callable[[], Any], path: Path, is_timed: bool) -> dict[str, Any]:
    try:
        plan = rehearse(call)
    except (InputError, RunError) as error:
        raise type(error)(f"{path}, step {step.name}{_key_at_fault(step, str(error))}: {error}") from None
    tasks = plan.tasks if plan else []
    games = sum(task.stops[-1] * task.block_games for task in tasks)
    row = {"step": step.name, "command": step.command, "cells": len(tasks), "games": games}
    return row | {"seconds": _estimate_seconds(plan, games) if is_timed and plan else None}


def _key_at_fault(step: Step, message: str) -> str:
    """The key whose flag, or else whose value, the message names."""
    quoted = re.findall(r"'([^']+)'", message)[:1]
    by_value = [
        key
        for key, value in step.arguments.items()
        if quoted and quoted[0] in json.dumps(value, ensure_ascii=False)
    ]
    by_flag = [key for key in step.arguments if re.search(rf"--{key.replace('_', '-')}\b", message)]
    in_a_cell = ["vary"] * (message.startswith("with ") and "vary" in step.arguments)
    by_file = [key for key in ("rules", "add", "plugin", "change", "set") if key in step.arguments]
    return "".join(f", key {key}" for key in (by_flag or by_value or in_a_cell or by_file)[:1])


def _estimate_seconds(plan: playing.Plan, games: int) -> float:
    """From a moment's play of its first, middle and last cells, on this machine."""
    numbers = dict.fromkeys((0, len(plan.tasks) // 2, len(plan.tasks) - 1))
    with CtrlC() as ctrl_c:
        paces = [playing.seconds_for_a_game(plan, plan.tasks[number], ctrl_c) for number in numbers]
    return games * sum(paces) / len(paces)


def _run(
    steps: list[Step],
    calls: list[Callable[[], Any]],
    summary: Summary,
    manifest: Summary,
    path: Path,
    expected: Any,
) -> ExperimentResult:
    with open_folder(path, [SUMMARY, REPORT, MANIFEST], "experiment") as folder:
        results: dict[str, Result] = {}
        for step, call, row in zip(steps, calls, summary["steps"], strict=True):
            announce(f"Step {len(results) + 1} of {len(steps)}: {step.name}")
            try:
                results[step.name] = call()
            except KeyboardInterrupt:
                raise Interrupted from None  # finished steps are saved, and the rest resumes
            found = results[step.name].to_dict()
            row["games"] = sum(run["games"] for run in _runs_in(found)) if row["games"] else 0
            row["seconds"] = found.get("timing", {}).get("seconds")
            summary["requirements"] += [each | {"step": step.name} for each in found.get("requirements", [])]
            summary["assumptions"] = list(dict.fromkeys([*summary["assumptions"], *found["assumptions"]]))
            summary["passed"] &= found.get("passed", True)
        runs = {name: list(_runs_in(result.to_dict())) for name, result in results.items()}
        manifest["digests"] = {name: digest([run["digest"] for run in each]) for name, each in runs.items()}
        manifest["steps"] = {
            name: [
                {
                    key: run[key]
                    for key in ("game", "players", "games", "seed", "lineup", "settings_given", "versions")
                }
                for run in each
            ]
            for name, each in runs.items()
        }
        if expected is not None:
            summary["repeats_manifest"] = expected == manifest["digests"]
            summary["passed"] &= summary["repeats_manifest"]
        for name, content in ((SUMMARY, summary), (MANIFEST, manifest)):
            (folder.staging / name).write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")
        sections = [
            (name, result._page(), result._shown() if isinstance(result, saving.Saveable) else [])
            for name, result in results.items()
        ]
        (folder.staging / REPORT).write_text(markdown(summary, sections), encoding="utf-8")
        folder.publish()
    result = ExperimentResult(summary)
    result.out = path
    return result


def _runs_in(value: Any) -> Any:
    """Every part of a command's JSON that has a digest of its games."""
    if isinstance(value, dict) and "command" in value and "digest" in value:
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _runs_in(each)
