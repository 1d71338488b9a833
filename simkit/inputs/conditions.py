"""Reads `fair-seats` and `METRIC=LOW..HIGH`."""

from math import inf

from simkit.engine.columns import Columns
from simkit.engine.match import Match
from simkit.errors import InputError
from simkit.inputs.metrics import is_a_rate, other_metrics
from simkit.inputs.values import lookup, normal, real_number
from simkit.stats.conditions import Condition


def read_condition(text: str, match: Match, flag: str = "--require") -> Condition:
    name, equals, span = text.rpartition("=")
    if not equals and normal(text) == "fair seats":
        if len(match.contenders) > 1 and match.game.kind != "cooperative":
            raise InputError(f"{flag} fair-seats needs the same --policy in every seat")
        return Condition("fair-seats")
    if not equals and normal(text) == "fair roles":
        if not match.role_names:
            raise InputError(f"{flag} fair-roles is for games with roles, and this has none")
        return Condition("fair-roles")
    first, dots, last = span.partition("..")
    if not equals or not dots or not (first + last).strip():
        forms = "fair-seats, fair-roles, or a metric and a range such as length=45..50 or no_winner=..0.05"
        raise InputError(f"{flag} takes {forms}, not {text!r}")
    columns, where = Columns(match).by_name, f"{flag} {text!r}"
    metric = lookup(f"metric in {flag}:", name.strip(), [*columns, *other_metrics(match)])
    column, low, high = columns.get(metric), _bound(first, -inf, where), _bound(last, inf, where)
    if low > high:
        raise InputError(f"{where}: the range runs backwards")
    is_rate = column.kind == "rate" if column else is_a_rate(metric)
    if is_rate and any(1 < abs(bound) < inf for bound in (low, high)):
        least = 0 if column else -1
        raise InputError(f"{where}: {metric} is a fraction from {least} to 1, so write 0.05 or 5%")
    return Condition(f"{metric}={first.strip()}..{last.strip()}", metric, column, low, high, is_rate)


def _bound(text: str, if_empty: float, where: str) -> float:
    text = text.strip()
    if not text:
        return if_empty
    number = real_number(text.removesuffix("%"), f"each end of {where}")
    return number / 100 if text.endswith("%") else number
