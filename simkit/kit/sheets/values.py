"""A number, a truth or a choice, given as text or as a Python object."""

import math
import re
from decimal import Decimal, InvalidOperation
from numbers import Real
from typing import Any

from simkit.errors import InputError
from simkit.kit.internal.lookup import lookup, normal
from simkit.kit.settings import Knob, Value

_NUMBER = re.compile(r"([-+]?(?:\d+(?:_\d+)*\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?)([kmb]?)", re.ASCII)
_SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_TRUTHS = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


def _decimal(value: Any) -> Decimal | None:
    if isinstance(value, bool) or not isinstance(value, str | Real | Decimal):
        return None
    found = _NUMBER.fullmatch(str(value).strip().lower()[:400])
    try:
        return Decimal(found[1]) * _SUFFIXES[found[2]] if found else None
    except InvalidOperation:
        return None


def whole_number(value: Any, where: str, low: float, high: float) -> int:
    """Takes `1e6`, `1_000_000`, `2M` and `3.0` too."""
    number = _decimal(value)
    if number is None or number != number.to_integral_value() or not low <= number <= high:
        has_commas = isinstance(value, str) and "," in value
        hint = "; give one number, without commas" if has_commas else ""
        raise InputError(
            f"{where} must be a whole number from {int(low):,} to {int(high):,}, not {value!r}{hint}"
        )
    return int(number)


def real_number(value: Any, where: str, low: float = -math.inf, high: float = math.inf) -> float:
    number = _decimal(value)
    if number is None or not math.isfinite(number) or not low <= float(number) <= high:
        allowed = f" from {low:.15g} to {high:.15g}" if math.isfinite(low) else ""
        raise InputError(f"{where} must be a number{allowed}, not {value!r}")
    return float(number)


def knob_value(knob: Knob, value: Any, where: str) -> Value:
    if isinstance(knob.default, bool):
        if normal(str(value)) not in _TRUTHS or str(value).strip().startswith("-"):
            raise InputError(f"{where} must be true or false, not {value!r}")
        return _TRUTHS[normal(str(value))]
    if knob.choices:
        return lookup(f"value for {where}:", value, knob.choices)
    if isinstance(knob.default, float):
        return real_number(value, where, knob.low, knob.high)
    return whole_number(value, where, knob.low, knob.high)
