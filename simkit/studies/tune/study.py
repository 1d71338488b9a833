from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from simkit.engine.builtin_policies import contender_of
from simkit.engine.match import Contender, Match
from simkit.engine.task import Task
from simkit.errors import InputError, blaming
from simkit.inputs.arguments import Alternatives
from simkit.inputs.conditions import read_condition
from simkit.inputs.matches import match_of, policy_texts
from simkit.inputs.policies import careless, read_policy
from simkit.inputs.settings import Setting, read_settings
from simkit.inputs.values import normal, several, whole_numbers
from simkit.inputs.variants import read_grid, variant_of
from simkit.studies.common import planning, saving
from simkit.studies.common.criteria import Criteria, read_aims
from simkit.studies.common.declaration import Study
from simkit.studies.common.phrases import describe_cell
from simkit.studies.common.session import open_session
from simkit.studies.tune import race
from simkit.studies.tune.confirming import confirm, played_by
from simkit.studies.tune.goals import size_of_change
from simkit.studies.tune.options import Options
from simkit.studies.tune.race import Candidate
from simkit.studies.tune.result import TuneResult, figure_names
from simkit.studies.tune.summary import TuneSummary

DEFAULT_GAMES = 40_000


@dataclass(frozen=True, kw_only=True)
class Plan(planning.PlayingPlan):
    grid: dict[str, list[Any]]
    candidates: list[Candidate]  # the first is the rules as they are, which compete too
    refused: list[str]
    other_policies: list[Contender]
    games: int  # for each finalist


def plan(options: Options) -> Plan:
    grid, goals = _read_grid(options.vary), several(options.goal, "goal")
    if not goals:
        raise InputError("say what to aim for, as in --goal fair-seats or --goal length=45..50", key="goal")
    if len(policy_texts(options.policy)) > 1:
        message = "tune takes one --policy; name others to check the answer under with --confirm-with"
        raise InputError(message, key="policy")
    inputs = replace(planning.inputs_of(options), players=None)
    with blaming("players"):
        counts = sorted(whole_numbers(options.players, "--players", 1, 10**6)) or [match_of(inputs).players]

    def tables_of(settings: dict[str, Any]) -> list[tuple[Match, Criteria]]:
        tables = []
        for count in counts:
            match = variant_of(
                inputs, [Setting("players", count, "players"), *read_settings(settings, "vary")]
            )
            aims = read_aims(match, options)
            with blaming("goal"):
                conditions = [read_condition(text, match, "--goal") for text in goals]
            tables.append((match, replace(aims, conditions=conditions)))
        return tables

    candidates, refused = _read_candidates(grid, tables_of)
    match, _ = candidates[0].tables[-1]
    with blaming("confirm_with"):
        named = [read_policy(text, match.ruleset) for text in several(options.confirm_with, "confirm_with")]
    other_policies = named or _other_play(match)
    games = planning.read_games(options.games, DEFAULT_GAMES)
    return Plan(
        grid=grid,
        candidates=candidates,
        refused=refused,
        other_policies=other_policies,
        games=games,
        out=planning.read_out(options),
        workload=planning.workload_of(_tasks_at_most(candidates, other_policies, games), options, [match]),
    )


def _read_grid(vary: Alternatives) -> dict[str, list[Any]]:
    if not read_settings(vary, "vary"):
        raise InputError("say which settings to vary, as in --vary KEY=24..48:4", key="vary")
    grid = read_grid(vary)
    for key in grid:
        if normal(key).partition(".")[0] in ("players", "policy", "rules", "add"):
            advice = "To hold the goals at several tables, give --players 2,3,4 or --confirm-with POLICY"
            raise InputError(f"tune varies settings and cells of tables, not {key}. {advice}", key="vary")
    return grid


def _read_candidates(
    grid: dict[str, list[Any]], tables_of: Callable[[dict[str, Any]], list[tuple[Match, Criteria]]]
) -> tuple[list[Candidate], list[str]]:
    """The rules as they are, then each change; and why any other combination cannot be played."""
    unchanged = Candidate({}, 0, tables_of({}))
    changed, refused = [], []
    for values in product(*grid.values()):
        settings = dict(zip(grid, values, strict=True))
        try:
            tables = tables_of(settings)
        except InputError as error:
            refused.append(f"with {describe_cell(settings)}: {error}")
            continue
        if size := size_of_change(unchanged.tables[-1][0].ruleset, tables[-1][0].ruleset):
            changed.append(Candidate(settings, size, tables))
        elif not unchanged.settings:
            unchanged = replace(unchanged, settings=settings)
    if not changed:
        message = refused[0] if refused else "--vary changes nothing at this number of players"
        raise InputError(message, key="vary")
    return [unchanged, *changed], refused


def _other_play(match: Match) -> list[Contender]:
    """A careless player, and the first of the game's other policies."""
    usual = match.lineup[0]
    styles = [each.name for each in match.game.policies if each is not usual.policy]
    return [careless(usual, match.ruleset), *(contender_of(match.game, name) for name in styles[:1])]


def _tasks_at_most(candidates: Sequence[Candidate], others: Sequence[Contender], games: int) -> list[Task]:
    """About the most that it could play, for an experiment's estimate."""
    total = (race.FINALISTS + 1) * games
    for number in range(race.ROUNDS):
        total += race.room_in(number, len(candidates)) * race.games_in(number, games)
    parts = [(candidates[0], total), *((played_by(candidates[-1], policy), games) for policy in others)]
    return [
        Task(match, (planning.read_blocks(count, match),))
        for each, count in parts
        for match, _ in each.tables
    ]


def execute(plan: Plan) -> TuneResult:
    unchanged = plan.candidates[0]
    match, criteria = unchanged.tables[-1]
    goal_figures = saving.file_names(figures=figure_names(len(criteria.conditions)))
    with open_session(plan, "tune", TuneResult, lambda: goal_figures) as session:
        finalists, others_are_open = race.race(session, plan.candidates, plan.games)
        confirmed = confirm(session, unchanged, finalists, plan.other_policies, plan.games)
        if others_are_open and confirmed["verdict"] == "failed":
            confirmed["verdict"] = "undecided"
        summary: TuneSummary = {
            **session.summary("tune", match, plan.workload.tasks),
            "vary": plan.grid,
            "goals": [each.text for each in criteria.conditions],
            "player_counts": [table.players for table, _ in unchanged.tables],
            "tolerance": criteria.tolerance,
            "candidates": len(plan.candidates),
            "refused": plan.refused,
            **confirmed,
        }
        return session.finish(TuneResult(summary))


STUDY = Study(Options, plan, execute, TuneResult)
tune = STUDY.function
