"""Conditions on a result, judged on intervals: met, failed or undecided."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import inf
from typing import Literal, TypeAlias

from simkit.engine.columns import TRUNCATED, Column
from simkit.engine.tally import Tally
from simkit.stats.intervals import Estimate, estimate
from simkit.stats.verdict import Verdict

Status: TypeAlias = Literal["met", "failed", "undecided"]
Effects: TypeAlias = Mapping[str, Callable[[float], Estimate]]  # such metrics, by name; each takes its alpha
_BY_VERDICT: dict[str, Status] = {"balanced": "met", "imbalanced": "failed", "undecided": "undecided"}


@dataclass(frozen=True)
class Condition:
    text: str
    metric: str | None = None  # None for fair-seats and fair-roles
    column: Column | None = (
        None  # None too for a metric that is worked out afterwards, such as a card's effect
    )
    low: float = -inf
    high: float = inf
    is_rate: bool = True


@dataclass(frozen=True)
class Judgement:
    condition: Condition
    status: Status
    estimate: Estimate


def judge(
    conditions: list[Condition],
    tally: Tally,
    verdicts: Mapping[str, Verdict],
    alpha: float,
    effects: Effects | None = None,
) -> list[Judgement]:
    """The ranges share `alpha` between them, so that a long list raises no more false alarms."""
    ranges = sum(condition.metric is not None for condition in conditions)
    return [
        Judgement(condition, _status_of(verdicts[condition.text]), Estimate(None))
        if condition.metric is None
        else _judge_range(condition, tally, effects or {}, alpha / ranges)
        for condition in conditions
    ]


def _status_of(verdict: Verdict) -> Status:
    """A condition is about the policy that played, so a table that falls short fails it."""
    return "failed" if verdict.falls_short else _BY_VERDICT[verdict.word]


def _judge_range(condition: Condition, tally: Tally, effects: Effects, alpha: float) -> Judgement:
    column, effect = condition.column, effects.get(condition.metric or "")
    if column:
        found = estimate(tally, column, alpha)
    else:
        found = effect(alpha) if effect else Estimate(None)  # Ctrl-C may have prevented the card's games
    if found.bounds is None:
        return Judgement(condition, "undecided", found)
    low, high = had_all_ended(found.bounds, column, tally) if column else found.bounds
    if condition.low <= low and high <= condition.high:
        return Judgement(condition, "met", found)
    failed = high < condition.low or low > condition.high
    return Judgement(condition, "failed" if failed else "undecided", found)


def had_all_ended(bounds: tuple[float, float], column: Column, tally: Tally) -> tuple[float, float]:
    """Widen an interval to whatever the truncated games might have gone on to add."""
    (low, high), truncated = bounds, tally.sums[TRUNCATED]
    if truncated == 0 or column.index == TRUNCATED:
        return bounds
    if column.kind == "rate" and column.over is None:
        return low, min(1.0, high + truncated / tally.games)
    if column.kind == "rate" and column.over is not None:
        counted = tally.sums[column.over]
        return low * counted / (counted + truncated), (high * counted + truncated) / (counted + truncated)
    return (low if column.only_grows else -inf), inf
