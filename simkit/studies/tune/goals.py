"""How far a set of rules is from some goals, and how far from the rules that it started as."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot, inf, isfinite

from simkit.engine.columns import Columns
from simkit.engine.match import Match
from simkit.engine.ruleset import Ruleset
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.errors import Interrupted
from simkit.stats.conditions import Effects, Judgement, Status, judge
from simkit.stats.verdict import furthest_gap
from simkit.studies.common import measures
from simkit.studies.common.changes import changes_between
from simkit.studies.common.criteria import Criteria
from simkit.studies.common.planning import read_blocks
from simkit.studies.common.session import Session
from simkit.studies.common.summary import as_measure
from simkit.studies.run.judging import by_condition, shares_judged, verdicts_of
from simkit.studies.tune.summary import GoalRow

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


@dataclass(frozen=True)
class Trial:
    """One table, judged. `miss` is under 0 within every goal, and `hope` is the least that it could be."""

    match: Match
    criteria: Criteria
    tally: Tally
    goals: list[GoalRow]
    miss: float
    hope: float


def status_of(trials: Sequence[Trial]) -> Status:
    statuses = {goal["status"] for trial in trials for goal in trial.goals}
    if "failed" in statuses:
        return "failed"
    return "undecided" if "undecided" in statuses else "met"


def try_out(
    session: Session, tables: Sequence[tuple[Match, Criteria]], games: int, alpha: float
) -> list[Trial]:
    """Equal tables are played once, as when a setting is of a seat that they lack."""
    criteria_of = dict(tables)
    tallies = session.play([Task(match, (read_blocks(games, match),)) for match in criteria_of])
    wanted = [
        measures.Wanted(match, tally, criteria.metrics)
        for (match, criteria), tally in zip(criteria_of.items(), tallies, strict=True)
    ]
    effects = measures.measure(wanted, session)
    if session.ctrl_c.pressed:
        raise Interrupted
    trials = {
        match: _judged(match, criteria, tally, of_cards, alpha)
        for (match, criteria), tally, of_cards in zip(criteria_of.items(), tallies, effects, strict=True)
    }
    return [trials[match] for match, _ in tables]


def overall(misses: Sequence[float]) -> float:
    """Every miss counts: by the worst alone, rules that share it would tie however they did on the rest."""
    return hypot(*(each for each in misses if each > 0)) or max(misses)


def _judged(match: Match, criteria: Criteria, tally: Tally, effects: Effects, alpha: float) -> Trial:
    columns = Columns(match)
    verdicts = by_condition(*verdicts_of(match, columns, criteria, tally, alpha))
    goals: list[GoalRow] = []
    misses, hopes = [], []
    for each in judge(criteria.conditions, tally, verdicts, alpha, effects):
        condition, found = each.condition, each.estimate
        low, high = condition.low, condition.high
        if condition.metric is None:
            of_roles = condition.text == "fair-roles"
            found = furthest_gap(*shares_judged(match, columns, criteria, tally, alpha, of_roles))
            low, high = -criteria.tolerance, criteria.tolerance
        scale = _scale(each, low, high)
        misses.append(inf if found.value is None else max(low - found.value, found.value - high) / scale)
        hopes.append(misses[-1] - found.reach / scale if found.bounds else -inf)
        goals.append(
            {
                "players": match.players,
                "goal": condition.text,
                "status": each.status,
                **as_measure(found),
                "is_rate": condition.is_rate,
                "wanted_low": low if isfinite(low) else None,
                "wanted_high": high if isfinite(high) else None,
            }
        )
    return Trial(match, criteria, tally, goals, overall(misses), max(hopes))


def _scale(judged: Judgement, low: float, high: float) -> float:
    """What makes the misses of different goals comparable: a range's width, or an open one's end."""
    if 0 < high - low < inf:
        return high - low
    return max(abs(low if isfinite(low) else high), 0.01 if judged.condition.is_rate else 1)


def size_of_change(before: Ruleset, after: Ruleset) -> float:
    """Each number adds its change as a part of what it was, or of 1 if it was 0. Anything else adds 1."""
    size = 0.0
    for change in changes_between(before, after):
        old, new = str(change["before"]), str(change["after"])
        if _NUMBER.sub("", old) != _NUMBER.sub("", new):
            size += 1
        else:
            pairs = zip(_numbers_in(old), _numbers_in(new), strict=False)
            size += sum(abs(now - was) / (abs(was) or 1) for was, now in pairs)
    return round(size, 9)


def _numbers_in(text: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(text)]
