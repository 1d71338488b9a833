from dataclasses import dataclass

from simkit.engine.match import Match
from simkit.errors import InputError
from simkit.inputs.matches import contenders_of
from simkit.inputs.values import read_tolerance
from simkit.studies.common import planning
from simkit.studies.common.declaration import Study
from simkit.studies.common.session import open_session
from simkit.studies.tournament import ladder, round_robin
from simkit.studies.tournament.options import Options
from simkit.studies.tournament.result import TournamentResult
from simkit.studies.tournament.summary import TournamentSummary


@dataclass(frozen=True, kw_only=True)
class Plan(planning.PlayingPlan):
    match: Match
    is_ladder: bool
    tolerance: float


def plan(options: Options) -> Plan:
    match, named = contenders_of(planning.inputs_of(options))
    tolerance, out = read_tolerance(options.tolerance), planning.read_out(options)
    if options.ladder:
        if len(named) > 1:
            message = "a ladder takes one --policy at most: the one that the others are measured against"
            raise InputError(message, key="policy")
        budgets = ladder.read_budgets(options.iterations)
        tasks = ladder.rungs_of(match, options.games, budgets, options.search_games)
    else:
        if options.iterations not in (None, (), []) or options.search_games is not None:
            key = "iterations" if options.search_games is None else "search_games"
            raise InputError("--iterations and --search-games are for --ladder", key=key)
        tasks = round_robin.pairings(match, round_robin.read_field(match, named), options.games)
    return Plan(
        match=match,
        is_ladder=bool(options.ladder),
        tolerance=tolerance,
        out=out,
        workload=planning.workload_of(tasks, options),
    )


def execute(plan: Plan) -> TournamentResult:
    with open_session(plan, "tournament", TournamentResult) as session:
        summary: TournamentSummary
        if plan.is_ladder:
            ladder.announce_time(plan.workload, session.ctrl_c)
            summary = ladder.climb(session, plan.match, plan.workload.tasks, plan.tolerance)
        else:
            summary = round_robin.play_all(session, plan.match, plan.workload.tasks, plan.tolerance)
        return session.finish(TournamentResult(summary))


STUDY = Study(Options, plan, execute, TournamentResult)
tournament = STUDY.function
