"""How far a set of rules is from some goals, and how far from the rules that it started as."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot, inf, isfinite

from simkit.engine.columns import Columns
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.errors import Interrupted
from simkit.kit.ruleset import Ruleset
from simkit.stats.conditions import Effects, Judgement, Status, judge
from simkit.stats.verdict import furthest_gap
from simkit.studies import card_effects, playing
from simkit.studies.changes import changes_between
from simkit.studies.question import Question
from simkit.studies.result import Summary
from simkit.studies.run_result import shares_judged, verdicts_of
from simkit.studies.session import Session

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


@dataclass(frozen=True)
class Trial:
    """One table, judged. `miss` is under 0 within every goal, and `hope` is the least that it could be."""

    match: Match
    question: Question
    tally: Tally
    goals: list[Summary]
    miss: float
    hope: float


def status_of(trials: Sequence[Trial]) -> Status:
    statuses = {goal["status"] for trial in trials for goal in trial.goals}
    return "failed" if "failed" in statuses else "undecided" if "undecided" in statuses else "met"


def try_out(
    session: Session, tables: Sequence[tuple[Match, Question]], games: int, alpha: float
) -> list[Trial]:
    """Equal tables are played once, as when a setting is of a seat that they lack."""
    questions = dict(tables)
    tallies = session.play([Task(match, (playing.read_blocks(games, match),)) for match in questions])
    wanted = [card_effects.Wanted(match, games, question.metrics) for match, question in questions.items()]
    effects = card_effects.measure(wanted, session)
    if session.ctrl_c.pressed:
        raise Interrupted
    trials = {
        match: _judged(match, question, tally, of_cards, alpha)
        for (match, question), tally, of_cards in zip(questions.items(), tallies, effects, strict=True)
    }
    return [trials[match] for match, _ in tables]


def overall(misses: Sequence[float]) -> float:
    """Every miss counts: by the worst alone, rules that share it would tie however they did on the rest."""
    return hypot(*(each for each in misses if each > 0)) or max(misses)


def _judged(match: Match, question: Question, tally: Tally, effects: Effects, alpha: float) -> Trial:
    columns = Columns(match)
    verdicts = dict(
        zip(("fair-seats", "fair-roles"), verdicts_of(match, columns, question, tally, alpha), strict=True)
    )
    goals, misses, hopes = [], [], []
    for each in judge(question.conditions, tally, verdicts, alpha, effects):
        condition, found = each.condition, each.estimate
        low, high = condition.low, condition.high
        if condition.metric is None:
            of_roles = condition.text == "fair-roles"
            found = furthest_gap(*shares_judged(match, columns, question, tally, alpha, of_roles))
            low, high = -question.tolerance, question.tolerance
        scale = _scale(each, low, high)
        misses.append(inf if found.value is None else max(low - found.value, found.value - high) / scale)
        hopes.append(misses[-1] - found.reach / scale if found.bounds else -inf)
        is_rate = condition.column is None or condition.column.kind == "rate"
        wanted = {
            "wanted_low": low if isfinite(low) else None,
            "wanted_high": high if isfinite(high) else None,
        }
        goals.append(
            {"goal": condition.text, "status": each.status, **found.fields(), "is_rate": is_rate} | wanted
        )
    return Trial(match, question, tally, goals, overall(misses), max(hopes))


def _scale(judged: Judgement, low: float, high: float) -> float:
    """What makes the misses of different goals comparable: a range's width, or an open one's end."""
    if 0 < high - low < inf:
        return high - low
    column = judged.condition.column
    return max(abs(low if isfinite(low) else high), 1 if column and column.kind != "rate" else 0.01)


def size_of_change(before: Ruleset, after: Ruleset) -> float:
    """Each number adds its change as a part of what it was, or of 1 if it was 0. Anything else adds 1."""
    size = 0.0
    for change in changes_between(before, after):
        old, new = (str(change[side]) for side in ("before", "after"))
        if _NUMBER.sub("", old) != _NUMBER.sub("", new):
            size += 1
        else:
            pairs = zip(*(map(float, _NUMBER.findall(text)) for text in (old, new)), strict=False)
            size += sum(abs(now - was) / (abs(was) or 1) for was, now in pairs)
    return round(size, 9)
