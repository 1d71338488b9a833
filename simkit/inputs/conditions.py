"""Reads `fair-seats` and `METRIC=LOW..HIGH`."""

from math import inf

from simkit.engine.columns import Columns
from simkit.errors import InputError
from simkit.inputs.values import lookup, normal, real_number
from simkit.stats.conditions import Condition


def read_condition(text: str, columns: Columns) -> Condition:
    name, equals, span = text.rpartition("=")
    if not equals and normal(text) == "fair seats":
        return Condition("fair-seats")
    if not equals and normal(text) == "fair roles":
        if columns.first_role == columns.first_metric:
            raise InputError("--require fair-roles is for games with roles, and this has none")
        return Condition("fair-roles")
    first, dots, last = span.partition("..")
    if not equals or not dots or not (first + last).strip():
        forms = "fair-seats, fair-roles, or a metric and a range such as length=45..50 or no_winner=..0.05"
        raise InputError(f"--require takes {forms}, not {text!r}")
    column = columns.by_name[lookup("metric in --require:", name.strip(), columns.by_name)]
    low, high = _bound(first, -inf, text), _bound(last, inf, text)
    if low > high:
        raise InputError(f"--require {text!r}: the range runs backwards")
    if column.kind == "rate" and any(1 < bound < inf for bound in (low, high)):
        raise InputError(f"--require {text!r}: {column.name} is a fraction from 0 to 1, so write 0.05 or 5%")
    return Condition(f"{column.name}={first.strip()}..{last.strip()}", column, low, high)


def _bound(text: str, if_empty: float, condition: str) -> float:
    text = text.strip()
    if not text:
        return if_empty
    number = real_number(text.removesuffix("%"), f"each end of --require {condition!r}")
    return number / 100 if text.endswith("%") else number
