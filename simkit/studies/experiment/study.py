import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from statistics import fmean
from typing import Any

from simkit.errors import InputError, Interrupted, RunError
from simkit.inputs import experiments
from simkit.inputs.experiments import Step
from simkit.kit.internal import paths
from simkit.render.progress import announce
from simkit.runner import pilots
from simkit.runner.folder import SUMMARY, open_folder
from simkit.runner.interrupts import CtrlC
from simkit.runner.workload import Workload
from simkit.studies.common import catalogue, planning, saving, shards
from simkit.studies.common.charted import ChartedResult
from simkit.studies.common.declaration import Study
from simkit.studies.common.options import StudyOptions
from simkit.studies.common.result import Result
from simkit.studies.common.summary import envelope
from simkit.studies.experiment.copies import Copies, Packed
from simkit.studies.experiment.options import Options
from simkit.studies.experiment.page import StepSection, markdown
from simkit.studies.experiment.result import ExperimentResult
from simkit.studies.experiment.source import (
    MANIFEST,
    Source,
    manifest_of,
    read_source,
    reading_files_of,
    runs_in,
)
from simkit.studies.experiment.summary import ExperimentSummary, StepRow

REPORT = "summary.md"


@dataclass(frozen=True)
class CheckedStep:
    name: str
    command: str
    options: StudyOptions
    workload: Workload | None  # None for a study that plays no batch of games


@dataclass(frozen=True)
class Plan:
    source: Source
    steps: list[CheckedStep]
    out: Path
    dry_run: bool


def plan(options: Options) -> Plan:
    source = read_source(paths.path_of(options.file, "FILE"))
    commands = {name: catalogue.options(name) for name in catalogue.names() if catalogue.study(name).is_step}
    steps = experiments.read_steps(source.content, source.path, commands)
    out = planning.read_out(options) or Path("results", source.name)
    checked = []
    with reading_files_of(source):
        for step in steps:
            shared = {"threads": options.threads, "cluster": options.cluster, "out": out / step.name}
            checked.append(_check(step, shared, source.path))
    return Plan(source, checked, out, options.dry_run)


def _check(step: Step, shared: Mapping[str, Any], path: Path) -> CheckedStep:
    """`shared` holds the experiment's own options, which go to each step that takes them."""
    options_class = catalogue.options(step.command)
    taken = {each.name: shared[each.name] for each in fields(options_class) if each.name in shared}
    options = options_class(**step.arguments, **taken)
    where = f"{path}, step {step.name}"
    try:
        step_plan = catalogue.study(step.command).plan(options)
    except InputError as error:
        if error.key in step.arguments:
            where += f", key {error.key}"
        raise InputError(f"{where}: {error}", key="file") from None
    except RunError as error:
        raise RunError(f"{where}: {error}") from None
    workload = step_plan.workload if isinstance(step_plan, planning.PlayingPlan) else None
    return CheckedStep(step.name, step.command, options, workload)


def execute(plan: Plan) -> ExperimentResult:
    summary: ExperimentSummary = {
        **envelope("experiment", []),
        "title": str(plan.source.content.get("title", plan.source.name)),
        "dry_run": plan.dry_run,
        "steps": [],
        "requirements": [],
        "passed": True,
        "repeats_manifest": None,
    }
    if plan.dry_run:
        summary["steps"] = [_estimated(step) for step in plan.steps]
        return ExperimentResult(summary)

    with open_folder(plan.out, [SUMMARY, REPORT, MANIFEST], "experiment") as folder:
        results, packed = _run_steps(plan)
        for step in plan.steps:
            _add_step(summary, step, results[step.name])
        runs = {name: runs_in(result._summary) for name, result in results.items()}
        manifest = manifest_of(packed, runs)
        if plan.source.earlier:
            summary["repeats_manifest"] = plan.source.earlier["digests"] == manifest["digests"]
            summary["passed"] = summary["passed"] and bool(summary["repeats_manifest"])
        sections = [_section(name, result) for name, result in results.items()]
        saving.write_json(folder.staging / SUMMARY, summary)
        (folder.staging / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")
        (folder.staging / REPORT).write_text(markdown(summary, sections, plan.out), encoding="utf-8")
        folder.publish()
    result = ExperimentResult(summary)
    result.out = plan.out
    return result


def _estimated(step: CheckedStep) -> StepRow:
    """The time comes from a moment's play of its first, middle and last cells, on this machine."""
    row: StepRow = {"step": step.name, "command": step.command, "cells": 0, "games": 0, "seconds": None}
    if workload := step.workload:
        tasks = workload.tasks
        samples = dict.fromkeys((0, len(tasks) // 2, len(tasks) - 1))
        with CtrlC() as ctrl_c:
            paces = [pilots.seconds_for_a_game(workload, tasks[number], ctrl_c) for number in samples]
        row["cells"] = len(tasks)
        row["games"] = workload.games
        row["seconds"] = workload.games * fmean(paces)
    return row


def _run_steps(plan: Plan) -> tuple[dict[str, Result[Any]], Packed]:
    """Each step is planned afresh, because an earlier one may have rewritten a file that it reads."""
    results = {}
    with reading_files_of(plan.source) as origin:
        copies = Copies(origin)
        for number, step in enumerate(plan.steps, 1):
            announce(f"Step {number} of {len(plan.steps)}: {step.name}")
            study = catalogue.study(step.command)
            try:
                step_plan = study.plan(step.options)
                copies.take()
                results[step.name] = study.execute(step_plan)
                copies.take()
            except KeyboardInterrupt:
                raise Interrupted from None  # finished steps are saved, and the rest resumes
        return results, copies.packed(plan.source.content)


def _add_step(summary: ExperimentSummary, step: CheckedStep, result: Result[Any]) -> None:
    row: StepRow = {"step": step.name, "command": step.command, "cells": 0, "games": 0, "seconds": None}
    if step.workload:
        row["cells"] = len(step.workload.tasks)
        row["games"] = sum(run["games"] for run in runs_in(result._summary))
    if "timing" in result._summary:
        row["seconds"] = result._summary["timing"]["seconds"]
    summary["steps"].append(row)
    for requirement in result._requirements():
        summary["requirements"].append({**requirement, "step": step.name})
    for assumption in result._summary["assumptions"]:
        if assumption not in summary["assumptions"]:
            summary["assumptions"].append(assumption)
    summary["passed"] = summary["passed"] and result._has_passed()


def _section(name: str, result: Result[Any]) -> StepSection:
    return StepSection(name, result._page(), result._shown() if isinstance(result, ChartedResult) else [])


def _divided(plan: Plan) -> dict[str, Workload]:
    """The other steps choose their games by what earlier ones showed, so `merge` plays those."""
    steps = [step for step in plan.steps if step.command in ("run", "sweep", "compare")]
    return {
        step.name: step.workload for step in steps if step.workload and shards.can_be_divided(step.workload)
    }


STUDY = Study(Options, plan, execute, ExperimentResult, is_step=False, divided=_divided)
experiment = STUDY.function
