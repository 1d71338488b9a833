from dataclasses import dataclass, replace
from math import inf
from typing import Literal

from simkit.engine.columns import Columns
from simkit.engine.identity import task_key
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.errors import InputError, Interrupted, blaming
from simkit.inputs.matches import match_of
from simkit.inputs.settings import Setting, read_settings
from simkit.inputs.variants import variant_of
from simkit.runner import playing
from simkit.stats import stopping
from simkit.stats.differences import difference, label_of, margin_for
from simkit.studies.common import measures, planning, saving
from simkit.studies.common.changes import Change, changed, changes_between
from simkit.studies.common.criteria import Criteria, read_aims, read_criteria
from simkit.studies.common.declaration import Study
from simkit.studies.common.session import open_session
from simkit.studies.common.summary import envelope
from simkit.studies.compare.options import Options
from simkit.studies.compare.result import CompareResult
from simkit.studies.compare.summary import CompareSummary, DifferenceRow
from simkit.studies.run.other_play import with_play_tested
from simkit.studies.run.summarising import summarise


@dataclass(frozen=True, kw_only=True)
class Plan(planning.PlayingPlan):
    changes: list[Setting]
    baseline: Match
    variant: Match
    baseline_criteria: Criteria
    variant_criteria: Criteria
    precision: float | None
    keeps: Literal["games", "moves"] | None


def plan(options: Options) -> Plan:
    changes = read_settings(options.change, "change")
    if not changes:
        raise InputError("say what to change, as in --change KEY=VALUE or --change rules=FILE", key="change")
    inputs = planning.inputs_of(options)
    baseline = match_of(inputs)
    with blaming("change"):
        variant = variant_of(inputs, changes)
    precision = planning.read_precision(options)
    usual_games = planning.MAX_GAMES if precision else planning.DEFAULT_GAMES
    blocks = max(planning.read_blocks(options.games, match, usual_games) for match in (baseline, variant))
    # A difference of two rates has twice the range of one.
    stops = tuple(stopping.looks(precision / 2, blocks)) if precision else (blocks,)
    looks = stopping.LOOKS if precision else 1
    as_given = planning.rules_as_given(inputs, [each.key for each in changes], [baseline, variant])
    return Plan(
        changes=changes,
        baseline=baseline,
        variant=variant,
        baseline_criteria=replace(read_aims(baseline, options), looks=looks),
        variant_criteria=replace(read_criteria(variant, options), looks=looks),
        precision=precision,
        keeps=options.keeps,
        out=planning.read_out(options),
        workload=planning.workload_of([Task(baseline, stops, variant)], options, as_given),
    )


def execute(plan: Plan) -> CompareResult:
    def is_enough(tally: Tally) -> bool:
        return (
            plan.precision is not None
            and tally.blocks in plan.workload.tasks[0].stops
            and _is_precise(plan, tally)
        )

    kept_games = saving.ROWS_FILES if plan.keeps is not None else ()
    with open_session(plan, "compare", CompareResult, lambda: kept_games) as session:
        played = playing.play(plan.workload, session.ctrl_c, session.folder, is_enough=is_enough)
        tally = played.tallies[0]
        if tally is None or tally.variant is None:
            raise Interrupted from session.ctrl_c.caught
        if plan.keeps and not played.interrupted:
            sides = [
                Task(match, (tally.blocks,), keeps=plan.keeps) for match in (plan.baseline, plan.variant)
            ]
            kept = playing.play(
                replace(plan.workload, tasks=sides), session.ctrl_c, session.folder, by_cell=True
            )
            played = replace(played, interrupted=kept.interrupted)
        (effects,) = measures.measure(
            [measures.Wanted(plan.variant, tally.variant, plan.variant_criteria.metrics)], session
        )
        baseline, variant = plan.workload.players.known(plan.workload.tasks[0]).matches
        for_baseline = with_play_tested(session, baseline, plan.baseline_criteria, tally)
        for_variant = with_play_tested(session, variant, plan.variant_criteria, tally.variant)
        complete = not (played.interrupted or session.ctrl_c.pressed)
        before = summarise(baseline, for_baseline, tally, complete)
        after = summarise(variant, for_variant, tally.variant, complete, effects)
        assumptions = dict.fromkeys([*before["assumptions"], *after["assumptions"]])
        summary: CompareSummary = {
            **envelope("compare", list(assumptions), complete),
            "game": before["game"],
            "change": [{"key": each.key, "value": str(each.value)} for each in plan.changes],
            "changes": _changes(plan.baseline, plan.variant),
            "differences": _differences(plan, tally),
            "baseline": before,
            "variant": after,
            "requirements": after["requirements"],
            "timing": played.timing,
        }
        return session.finish(CompareResult(summary))


def _is_precise(plan: Plan, tally: Tally) -> bool:
    """Whether the change in every win rate is known closely enough."""
    rates = [row for row in _differences(plan, tally) if row["metric"].endswith(".win_rate")]
    return all(
        row["high"] is not None and row["high"] - row["difference"] <= (plan.precision or 0) for row in rates
    )


def _changes(baseline: Match, variant: Match) -> list[Change]:
    changes = []
    if baseline.players != variant.players:
        changes.append(changed("players", baseline.players, variant.players))
    if _policies(baseline) != _policies(variant):
        changes.append(changed("policy", _policies(baseline), _policies(variant)))
    return [*changes, *changes_between(baseline.ruleset, variant.ruleset)]


def _policies(match: Match) -> str:
    return ", ".join(each.label for each in match.contenders)


def _differences(plan: Plan, tally: Tally) -> list[DifferenceRow]:
    """Largest first, in standard deviations of a game. The labels hold for all the figures at once."""
    build, tolerance = plan.workload.build, plan.baseline_criteria.tolerance
    are_the_same_games = task_key(Task(plan.baseline, ()), build) == task_key(Task(plan.variant, ()), build)
    before, after = Columns(plan.baseline).by_name, Columns(plan.variant).by_name
    shared = [name for name in before if name in after]
    alpha = plan.baseline_criteria.alpha
    rows: list[DifferenceRow] = []
    for name in shared:
        column = before[name]
        found = difference(tally, column, after[name], are_the_same_games)
        if found is None:
            continue
        low, high = found.bounds(alpha) or (None, None)
        rows.append(
            {
                "metric": name,
                "difference": found.value,
                "low": low,
                "high": high,
                "label": label_of(tally, column, found, tolerance, alpha / len(shared)),
                "baseline": found.baseline,
                "variant": found.variant,
                "margin": margin_for(column, found, tolerance),
                "sd": found.spread,
                "effect_size": found.value / found.spread if found.spread else None,
                "variance_saved": found.saved,
                "is_rate": column.kind == "rate",
                "help": column.help,
            }
        )
    return sorted(rows, key=_size, reverse=True)


def _size(row: DifferenceRow) -> float:
    if row["effect_size"]:
        return abs(row["effect_size"])
    return inf if row["difference"] else 0  # a figure that never varies


STUDY = Study(Options, plan, execute, CompareResult)
compare = STUDY.function
