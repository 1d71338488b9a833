from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from simkit.engine.columns import Columns
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.errors import InputError, Interrupted, blaming
from simkit.inputs.arguments import Texts
from simkit.inputs.metrics import is_a_rate, other_metrics
from simkit.inputs.settings import read_settings
from simkit.inputs.values import lookup, several
from simkit.inputs.variants import read_grid, variant_of
from simkit.runner import playing
from simkit.stats import stopping
from simkit.stats.conditions import Effects
from simkit.stats.intervals import ALPHA, estimate
from simkit.studies.common import measures, planning, saving, shards
from simkit.studies.common.criteria import Criteria, read_criteria
from simkit.studies.common.declaration import Study
from simkit.studies.common.phrases import describe_cell
from simkit.studies.common.session import Session, open_session
from simkit.studies.common.summary import Requirement, as_measure, envelope
from simkit.studies.run.other_play import with_play_tested
from simkit.studies.run.summarising import summarise
from simkit.studies.sweep.options import Options
from simkit.studies.sweep.result import SweepResult
from simkit.studies.sweep.summary import SEATS, Cell, CellMetric, SweepSummary, names_within


@dataclass(frozen=True)
class PlannedCell:
    settings: dict[str, Any]
    task: Task
    criteria: Criteria


@dataclass(frozen=True, kw_only=True)
class Plan(planning.PlayingPlan):
    grid: dict[str, list[Any]]
    cells: list[PlannedCell]
    metrics: list[str]


def plan(options: Options) -> Plan:
    grid = read_grid(options.vary)
    inputs = planning.inputs_of(options)
    cells, precision = [], planning.read_precision(options)
    for values in product(*grid.values()):
        settings = dict(zip(grid, values, strict=True))
        try:
            match = variant_of(inputs, read_settings(settings, "vary"))
            criteria = read_criteria(match, options)
        except InputError as error:
            raise InputError(f"with {describe_cell(settings)}: {error}", key=error.key or "vary") from None
        blocks = planning.read_blocks(
            options.games, match, planning.MAX_GAMES if precision else planning.DEFAULT_GAMES
        )
        if precision:
            # The cells share their deals, so all play as many as any might need.
            blocks, criteria = (
                min(blocks, stopping.always_enough(precision, ALPHA)),
                replace(criteria, precision=precision),
            )
        cells.append(PlannedCell(settings, Task(match, (blocks,), keeps=options.keeps), criteria))
    with blaming("metric"):
        metrics = _read_metrics(options.metric, [cell.task.match for cell in cells])
    as_given = planning.rules_as_given(inputs, grid, [cell.task.match for cell in cells])
    return Plan(
        grid=grid,
        cells=cells,
        metrics=metrics,
        out=planning.read_out(options),
        workload=planning.workload_of([cell.task for cell in cells], options, as_given),
    )


def _read_metrics(given: Texts, matches: list[Match]) -> list[str]:
    names = several(given, "metric")
    if not names:
        return _usual_metrics(matches[0])
    known = {SEATS: None}
    for match in matches:
        known |= dict.fromkeys([*Columns(match).by_name, *other_metrics(match)])
    return list(dict.fromkeys(lookup("metric for --metric:", name, known) for name in names))


def _usual_metrics(match: Match) -> list[str]:
    who_wins = {"competitive": [SEATS], "cooperative": ["won"], "teams": []}[match.game.kind]
    roles = [
        name for name in Columns(match).by_name if name.startswith("role.") and name.endswith(".win_rate")
    ]
    return [*who_wins, *roles, "length"]


def execute(plan: Plan) -> SweepResult:
    more_files = saving.file_names(figures=plan.metrics, keep_games=bool(plan.cells[0].task.keeps))
    with open_session(plan, "sweep", SweepResult, lambda: more_files) as session:
        played = playing.play(plan.workload, session.ctrl_c, session.folder, by_cell=True)
        wanted = [
            measures.Wanted(cell.task.match, tally, [*plan.metrics, *cell.criteria.metrics])
            for cell, tally in zip(plan.cells, played.tallies, strict=True)
        ]
        effects = measures.measure(wanted, session)
        cells = [
            _measured(session, cell, tally, plan.metrics, of_cards)
            for cell, tally, of_cards in zip(plan.cells, played.tallies, effects, strict=True)
            if tally is not None
        ]
        if not cells:
            raise Interrupted from session.ctrl_c.caught
        played = replace(played, interrupted=played.interrupted or session.ctrl_c.pressed)
        return session.finish(SweepResult(_summary(plan, cells, played)))


def _measured(
    session: Session, cell: PlannedCell, tally: Tally, metrics: list[str], effects: Effects
) -> Cell:
    match = session.as_played(cell.task.match)
    criteria = with_play_tested(session, match, cell.criteria, tally)
    columns = Columns(match).by_name
    names = dict.fromkeys(name for metric in metrics for name in names_within(metric, match.players))
    rows: list[CellMetric] = []
    for name in names:
        if name in columns:
            found = estimate(tally, columns[name])
            rows.append({"metric": name, **as_measure(found), "is_rate": columns[name].kind == "rate"})
        elif name in effects:
            rows.append({"metric": name, **as_measure(effects[name](ALPHA)), "is_rate": is_a_rate(name)})
    run = summarise(match, criteria, tally, tally.blocks == cell.task.stops[-1], effects)
    return {"settings": cell.settings, "result": run, "metrics": rows}


def _summary(plan: Plan, cells: list[Cell], played: playing.Played) -> SweepSummary:
    assumptions = dict.fromkeys(each for cell in cells for each in cell["result"]["assumptions"])
    requirements: list[Requirement] = [
        {**each, "cell": cell["settings"]} for cell in cells for each in cell["result"]["requirements"]
    ]
    return {
        **envelope("sweep", list(assumptions), not played.interrupted),
        "game": cells[0]["result"]["game"],
        "vary": plan.grid,
        "metrics": plan.metrics,
        "cells": cells,
        "requirements": requirements,
        "timing": played.timing,
    }


STUDY = Study(Options, plan, execute, SweepResult, divided=shards.whole_workload)
sweep = STUDY.function
