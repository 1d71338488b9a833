from dataclasses import dataclass, replace
from itertools import product
from math import comb

from simkit.engine.columns import DECIDED, Columns
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.engine.watch.sides import count_of_teams
from simkit.errors import InputError
from simkit.inputs.matches import uniform_match_of
from simkit.inputs.roles import with_cast
from simkit.inputs.values import read_tolerance
from simkit.kit.starting_places import RANDOM_STARTS, starts_of
from simkit.stats.intervals import ALPHA, Estimate
from simkit.stats.moments import keys_after, win_rate_of
from simkit.stats.verdict import Verdict, judge_roles, judge_spread, seat_shares
from simkit.studies.common import duels, planning
from simkit.studies.common.declaration import Study
from simkit.studies.common.session import Session, open_session
from simkit.studies.common.summary import as_measure, as_share
from simkit.studies.matchups.options import Options
from simkit.studies.matchups.result import MatchupsResult
from simkit.studies.matchups.summary import Cell, MatchupsSummary, Rate, SideRow, TeamRow

GAMES_FOR_EACH = 4000  # pair of sides, or team
MOST_USUAL_GAMES = 10**6


@dataclass(frozen=True, kw_only=True)
class Plan(planning.PlayingPlan):
    match: Match
    task: Task
    tolerance: float


def plan(options: Options) -> Plan:
    match = uniform_match_of(planning.inputs_of(options), "matchups")
    if not match.role_names:
        raise InputError(f"{match.game.name} has no sides: a game declares them as `roles`", key="game")
    usual = min(max(planning.DEFAULT_GAMES, GAMES_FOR_EACH * groups_in(match)), MOST_USUAL_GAMES)
    task = task_for(match, planning.read_games(options.games, usual))
    return Plan(
        match=match,
        task=task,
        tolerance=read_tolerance(options.tolerance),
        out=planning.read_out(options),
        workload=planning.workload_of([task], options),
    )


def groups_in(match: Match) -> int:
    """How many the games are shared among, allowing for the several pairs at a larger table."""
    if not match.has_rivals:
        return count_of_teams(match)
    return comb(len(match.roles_in_play) + 1, 2) // comb(match.players, 2)


def task_for(match: Match, games: int) -> Task:
    """A duel has mirrors too, unless the game forbids them."""
    game = match.game
    is_a_duel = match.players == 2 and game.kind == "competitive" and game.shuffles_roles
    if is_a_duel and game.mirrors is None and not game.cast:
        match = with_cast(match, tuple(dict.fromkeys(match.cast)), mirrors=True)
    return Task(match, (planning.read_blocks(games, match),), watch="sides")


def execute(plan: Plan) -> MatchupsResult:
    with open_session(plan, "matchups", MatchupsResult) as session:
        return session.finish(MatchupsResult(study_matchups(session, plan.match, plan.task, plan.tolerance)))


def study_matchups(session: Session, usual: Match, task: Task, tolerance: float) -> MatchupsSummary:
    """Learned players are those of the usual table, so that `run` and this share them."""
    usual = session.workload.players.ready_match(usual, session.ctrl_c)
    match = replace(task.match, lineup=usual.lineup)
    (tally,) = session.play([replace(task, match=match)])
    sides, teams = _sides(match, tally), _teams(match, tally)
    verdict = duels.unless_foregone(_verdict(match, tally, sides, teams, tolerance), match, tally, tolerance)
    tells_seats_apart = match.has_rivals and len(match.role_seatings) > 1
    seats = seat_shares(tally, Columns(match), match.players, ALPHA) if tells_seats_apart else []
    return {
        **session.summary("matchups", usual),
        "tolerance": tolerance,
        "fair": 1 / len(set(match.teams(match.castings[0])))
        if match.has_rivals
        else tally.sums[DECIDED] / tally.games,
        "verdict": verdict.word,
        "verdict_reason": verdict.reason,
        "sides": sorted(sides, key=lambda row: -(row["win_rate"] or 0)),
        "cells": _cells(match, tally),
        "seats": [{"seat": seat, **as_share(share)} for seat, share in enumerate(seats, 1)],
        "teams": sorted(teams, key=lambda row: -(row["win_rate"] or 0)),
        "always_meet": len(match.cast) == match.players > 2 and not match.mirrors,
        "has_fixed_starts": bool(starts_of(match.game.state)) and not match.ruleset.values[RANDOM_STARTS],
    }


def _rate(found: Estimate) -> Rate:
    return {"win_rate": found.value, "low": found.low, "high": found.high}


def _share(match: Match, tally: Tally, name: str, roles: str, alpha: float) -> Estimate:
    """Without rivals, of all the games."""
    return win_rate_of(tally, f"{name} {'share' if match.has_rivals else 'wins'} {roles}", alpha)


def _sides(match: Match, tally: Tally) -> list[SideRow]:
    roles = list(dict.fromkeys(match.cast))
    return [
        {
            "side": match.role_names[role],
            **_rate(win_rate_of(tally, f"side wins {role}", ALPHA)),
            **as_share(_share(match, tally, "side", str(role), ALPHA / len(roles))),
        }
        for role in roles
    ]


def _cells(match: Match, tally: Tally) -> list[Cell]:
    roles = list(dict.fromkeys(match.cast))
    pairs = [
        (one, other) for one, other in product(roles, roles) if one != other or _can_meet_itself(match, one)
    ]
    cells: list[Cell] = []
    for side, against in pairs if match.players > 1 else ():
        first = win_rate_of(tally, f"first wins {side} {against}", ALPHA)
        cells.append(
            {
                "side": match.role_names[side],
                "against": match.role_names[against],
                **_rate(win_rate_of(tally, f"meeting wins {side} {against}", ALPHA)),
                **as_share(_share(match, tally, "meeting", f"{side} {against}", ALPHA / len(pairs))),
                "going_first": None if first.value is None else as_measure(first),
            }
        )
    return cells


def _can_meet_itself(match: Match, role: int) -> bool:
    return match.mirrors or match.cast.count(role) > 1


def _teams(match: Match, tally: Tally) -> list[TeamRow]:
    teams = keys_after(tally, "team wins")
    return [
        {
            "team": sorted(match.role_names[role] for role in team),
            **_rate(win_rate_of(tally, " ".join(map(str, ["team wins", *team])), ALPHA / len(teams))),
        }
        for team in teams
    ]


def _verdict(
    match: Match, tally: Tally, sides: list[SideRow], teams: list[TeamRow], tolerance: float
) -> Verdict:
    shares = {row["side"]: _estimate(row["share"], row["share_low"], row["share_high"]) for row in sides}
    if match.has_rivals:
        return judge_roles(match, tally, shares, tolerance)
    if not teams:
        return judge_spread("side", shares, tolerance)
    rates = {", ".join(row["team"]): _estimate(row["win_rate"], row["low"], row["high"]) for row in teams}
    return judge_spread("team", rates, tolerance)


def _estimate(value: float | None, low: float | None, high: float | None) -> Estimate:
    return Estimate(value, None if low is None or high is None else (low, high))


STUDY = Study(Options, plan, execute, MatchupsResult)
matchups = STUDY.function
