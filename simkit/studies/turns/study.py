from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from simkit.engine.columns import Estimator
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.engine.watch.breakdown import LOSERS, WINNERS
from simkit.engine.watch.turns import (
    AGAINST,
    MOST_ROUNDS,
    SCORE,
    SIDE,
    is_read_from_the_state,
    turns_in_a_round,
)
from simkit.errors import InputError, blaming
from simkit.inputs.matches import uniform_match_of
from simkit.inputs.roles import role_named
from simkit.inputs.values import lookup, several_names
from simkit.kit import Game
from simkit.stats.intervals import ALPHA, quantile
from simkit.stats.moments import ratio_of
from simkit.studies.common import challengers, planning, saving
from simkit.studies.common.declaration import Study
from simkit.studies.common.session import Session, open_session
from simkit.studies.common.summary import as_measure
from simkit.studies.turns.options import Options
from simkit.studies.turns.result import TurnsResult
from simkit.studies.turns.summary import MetricRow, Point, TurnsSummary, figure_name

DEFAULT_GAMES = 20_000
_LAST_SHOWN = 95  # a percentile of the lengths. Few games get further, and those are odd ones.


class Followed(NamedTuple):
    """The score, or a metric."""

    name: str
    key: str  # in the names of its moments
    help: str
    kind: Estimator
    is_a_level: bool


@dataclass(frozen=True, kw_only=True)
class Plan(planning.PlayingPlan):
    followed: list[Followed]
    side: int | None


def plan(options: Options) -> Plan:
    match = uniform_match_of(planning.inputs_of(options), "turns")
    known = {each.name: each for each in followed_in(match)}
    with blaming("metric"):
        only = [lookup("metric", each, known) for each in several_names(options.metric, "metric")]
    task = task_for(match, planning.read_games(options.games, DEFAULT_GAMES))
    with blaming("side"):
        side = None if options.side is None else _read_side(match, options.side)
    return Plan(
        followed=[known[name] for name in dict.fromkeys(only) or known],
        side=side,
        out=planning.read_out(options),
        workload=planning.workload_of([task], options),
    )


def _read_side(match: Match, name: str) -> int:
    if not challengers.can_be_challenged(match):
        raise InputError(f"--side needs roles that change seats, and {match.game.name} has none")
    side = role_named(match, name)
    if side not in match.cast:
        raise InputError(f"{match.role_names[side]} is not among the roles at this table")
    return side


def task_for(match: Match, games: int) -> Task:
    return Task(match, (planning.read_blocks(games, match),), watch="turns")


def followed_in(match: Match) -> list[Followed]:
    found = []
    for number, metric in enumerate(match.game.metrics):
        is_a_rate = metric.measure == "any" and metric.per in (None, "player")
        kind: Estimator = "rate" if is_a_rate else "amount" if metric.measure == "amount" else "count"
        found.append(
            Followed(metric.name, str(number), metric.help, kind, is_read_from_the_state(metric, match))
        )
    return [Followed(_score_name(match.game), SCORE, match.game.score_unit, "amount", True), *found]


def _score_name(game: Game) -> str:
    return "standing" if any(metric.name == SCORE for metric in game.metrics) else SCORE


def figure_names(game: Game) -> list[str]:
    names = [_score_name(game), *(metric.name for metric in game.metrics)]
    return [figure_name(name, by_outcome) for name in names for by_outcome in (True, False)]


def execute(plan: Plan) -> TurnsResult:
    (task,) = plan.workload.tasks
    figures = figure_names(task.match.game)
    with open_session(plan, "turns", TurnsResult, lambda: saving.file_names((), figures)) as session:
        return session.finish(TurnsResult(study_turns(session, task, plan.followed, plan.side)))


def study_turns(
    session: Session, task: Task, followed: Sequence[Followed], side: int | None = None
) -> TurnsSummary:
    usual = match = task.match
    if side is not None:
        trained = session.workload.players.ready_match(usual, session.ctrl_c)
        match = challengers.challenge(trained, side, challengers.the_rest(usual, side))
        task = replace(
            task, match=match, stops=(planning.read_blocks(task.stops[0] * task.block_games, match),)
        )
    (tally,) = session.play([task])
    turns = turns_in_a_round(match)
    rounds = min(MOST_ROUNDS, planning.divided_up(quantile(tally.lengths, _LAST_SHOWN), turns))
    points = {each: list(_points(match, tally, each, rounds)) for each in followed}
    varied = [each for each in followed if any(point["value"] for point in points[each])]
    return {
        **session.summary("turns", usual),
        "side": None if side is None else match.role_names[side],
        "axis": f"round of {turns} {match.game.unit}" if turns > 1 else match.game.unit.removesuffix("s"),
        "metrics": [
            _compared(tally, each, rounds, ALPHA / (2 * max(1, rounds) * len(followed))) for each in varied
        ],
        "points": [point for each in varied for point in points[each]],
    }


def _points(match: Match, tally: Tally, followed: Followed, rounds: int) -> Iterator[Point]:
    groups = [("outcome", each, each) for each in (WINNERS, LOSERS)]
    for by in (SIDE, AGAINST):
        groups += [(by, match.role_names[role], f"{by} {role}") for role in dict.fromkeys(match.cast)]
    for by, group, key in groups:
        for number in range(rounds):
            found = ratio_of(tally, f"turns {followed.key} {key} {number}", followed.kind, 1, ALPHA)
            if found.value is not None:
                yield {
                    "metric": followed.name,
                    "by": by,
                    "group": group,
                    "round": number + 1,
                    **as_measure(found),
                }


def _compared(tally: Tally, followed: Followed, rounds: int, alpha: float) -> MetricRow:
    clearances, gaps = {}, {}  # by round: how far apart the intervals are, and the figures
    for number in range(rounds):
        winners, losers = (
            ratio_of(tally, f"turns {followed.key} {group} {number}", followed.kind, 1, alpha)
            for group in (WINNERS, LOSERS)
        )
        if winners.bounds and losers.bounds:
            clearance = max(winners.bounds[0] - losers.bounds[1], losers.bounds[0] - winners.bounds[1])
            if clearance > 0:
                clearances[number + 1] = clearance
                gaps[number + 1] = (winners.number - losers.number) / max(
                    abs(winners.number), abs(losers.number)
                )
    widest = max(clearances, key=clearances.__getitem__, default=0)
    return {
        "metric": followed.name,
        "help": followed.help,
        "is_rate": followed.kind == "rate",
        "is_a_level": followed.is_a_level,
        "widest_in": widest or None,
        "more_in": [number for number, gap in gaps.items() if gap > 0],
        "less_in": [number for number, gap in gaps.items() if gap < 0],
        "gap": gaps.get(widest, 0.0),
    }


STUDY = Study(Options, plan, execute, TurnsResult)
turns = STUDY.function
