from dataclasses import dataclass, replace
from typing import NamedTuple

from simkit.engine.columns import TRUNCATED, Columns
from simkit.engine.match import Match
from simkit.engine.ruleset import CAPS
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.errors import InputError, Interrupted, blaming
from simkit.inputs.matches import match_of
from simkit.inputs.metrics import is_a_rate, other_metrics
from simkit.inputs.settings import apply_setting
from simkit.inputs.values import lookup, real_number, several
from simkit.kit.settings import Value
from simkit.render.words import written
from simkit.stats.differences import FEW_CUT_OFF, cut_off_games_cannot_undo, difference
from simkit.stats.intervals import ALPHA, Estimate, estimate, gap_of
from simkit.studies.common import measures, planning
from simkit.studies.common.declaration import Study
from simkit.studies.common.nudges import other_values
from simkit.studies.common.session import Session, open_session
from simkit.studies.common.summary import as_measure
from simkit.studies.sensitivity.options import Options
from simkit.studies.sensitivity.result import SensitivityResult
from simkit.studies.sensitivity.summary import ChangeRow

DEFAULT_GAMES = 10_000


class Nudge(NamedTuple):
    setting: str
    value: Value
    match: Match


@dataclass(frozen=True, kw_only=True)
class Plan(planning.PlayingPlan):
    match: Match
    metric: str
    nudges: list[Nudge]
    refused: list[str]


def plan(options: Options) -> Plan:
    match = match_of(planning.inputs_of(options))
    ruleset, columns = match.ruleset, Columns(match).by_name
    with blaming("metric"):
        metric = lookup("metric for --metric:", options.metric, [*columns, *other_metrics(match)])
    with blaming("step"):
        part = real_number(str(options.step).removesuffix("%"), "--step (per cent)", 0.1, 1000) / 100
    keys = [key for key in ruleset.knobs if key not in CAPS]
    with blaming("setting"):
        keys = (
            list(dict.fromkeys(lookup("setting", each, keys) for each in several(options.setting, "setting")))
            or keys
        )
    nudges, refused = [], []
    for key in keys:
        for value in other_values(ruleset.knobs[key], ruleset.values[key], part):
            changed = apply_setting(ruleset, key, value)
            if changed.is_playable():
                nudges.append(Nudge(key, value, replace(match, ruleset=changed)))
            else:
                refused.append(f"{key}={written(value)}")
    if not nudges:
        raise InputError(f"{match.game.name} has no setting that can be moved", key="game")
    stops = (planning.read_blocks(options.games, match, DEFAULT_GAMES),)
    if metric in columns:
        tasks = [Task(match, stops, each.match) for each in nudges]
    else:
        tasks = [Task(each, stops) for each in (match, *(nudge.match for nudge in nudges))]
    workload = planning.workload_of(tasks, options, [match])
    return Plan(
        match=match,
        metric=metric,
        nudges=nudges,
        refused=refused,
        out=planning.read_out(options),
        workload=workload,
    )


def execute(plan: Plan) -> SensitivityResult:
    column, alpha = Columns(plan.match).by_name.get(plan.metric), ALPHA / len(plan.nudges)
    with open_session(plan, "sensitivity", SensitivityResult) as session:
        tallies = session.play(plan.workload.tasks)
        if column:
            baseline = estimate(tallies[0], column)
            changes = [
                _paired(plan, nudge, tally, alpha) for nudge, tally in zip(plan.nudges, tallies, strict=True)
            ]
        else:
            baseline, changes = _unpaired(plan, session, tallies, alpha)
        rows: list[ChangeRow] = [
            {
                "setting": nudge.setting,
                "usual": plan.match.ruleset.values[nudge.setting],
                "tried": nudge.value,
                **as_measure(change),
                "is_clear": bool(change.bounds and (change.bounds[0] > 0 or change.bounds[1] < 0)),
            }
            for nudge, change in zip(plan.nudges, changes, strict=True)
        ]
        sizes: dict[str, float] = {}
        for row in rows:
            sizes[row["setting"]] = max(sizes.get(row["setting"], 0), abs(row["value"] or 0))
        return session.finish(
            SensitivityResult(
                {
                    **session.summary("sensitivity", plan.match),
                    "metric": plan.metric,
                    "is_rate": column.kind == "rate" if column else is_a_rate(plan.metric),
                    "baseline": as_measure(baseline),
                    "changes": sorted(rows, key=lambda row: -sizes[row["setting"]]),
                    "refused": plan.refused,
                }
            )
        )


def _paired(plan: Plan, nudge: Nudge, tally: Tally, alpha: float) -> Estimate:
    before, after = (Columns(match).by_name.get(plan.metric) for match in (plan.match, nudge.match))
    found = difference(tally, before, after, is_exact=False) if before and after else None
    if before is None or found is None:
        return Estimate(None)
    change = Estimate(found.value, found.bounds(alpha))
    if before.kind == "rate":
        return change if before.index == TRUNCATED else change.widened(tally.most_cut_off)
    return change if cut_off_games_cannot_undo(tally, before, found) else Estimate(found.value)


def _unpaired(
    plan: Plan, session: Session, tallies: list[Tally], alpha: float
) -> tuple[Estimate, list[Estimate]]:
    """The two sides share their deals, so an interval that takes them for independent is on the safe side."""
    wanted = [
        measures.Wanted(task.match, tally, [plan.metric])
        for task, tally in zip(plan.workload.tasks, tallies, strict=True)
    ]
    usual, *others = (
        each.get(plan.metric, lambda alpha: Estimate(None)) for each in measures.measure(wanted, session)
    )
    if session.ctrl_c.pressed:
        raise Interrupted from session.ctrl_c.caught
    changes = []
    for other, tally in zip(others, tallies[1:], strict=True):
        change = gap_of(other(alpha), usual(alpha))
        # The intervals of the rates among these already allow for games that were cut off.
        is_known = is_a_rate(plan.metric) or max(tally.cut_off, tallies[0].cut_off) <= FEW_CUT_OFF
        changes.append(change if is_known else Estimate(change.value))
    return usual(ALPHA), changes


STUDY = Study(Options, plan, execute, SensitivityResult)
sensitivity = STUDY.function
