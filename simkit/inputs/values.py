"""The values of options, given as text or as Python objects."""

import os
from typing import Any

from simkit.errors import InputError, blaming
from simkit.kit.internal.lookup import lookup as lookup
from simkit.kit.internal.lookup import normal as normal
from simkit.kit.sheets.values import knob_value as knob_value
from simkit.kit.sheets.values import real_number as real_number
from simkit.kit.sheets.values import whole_number as whole_number


def whole_numbers(given: Any, where: str, low: float, high: float) -> list[int]:
    """One, a list, or text with commas. Each comes once."""
    if given is None:
        return []
    parts: list[Any] = []
    for each in given if isinstance(given, list | tuple | range) else [given]:
        parts += each.split(",") if isinstance(each, str) else [each]
    return list(dict.fromkeys(whole_number(part, where, low, high) for part in parts))


def read_tolerance(points: Any) -> float:
    with blaming("tolerance"):
        return real_number(points, "--tolerance (percentage points)", 0.001, 100) / 100


def several_names(given: Any, key: str) -> list[str]:
    """A repeatable flag whose values may also be joined by commas."""
    return [part.strip() for text in several(given, key) for part in text.split(",")]


def several(given: Any, key: str) -> list[str]:
    """A repeatable flag, which Python callers may give as one string or as a list."""
    if given is None:
        return []
    listed = list(given) if isinstance(given, list | tuple) else [given]
    listed = [os.fspath(each) if isinstance(each, os.PathLike) else each for each in listed]
    for each in listed:
        if not isinstance(each, str):
            raise InputError(f"{key} must be text or a list of text, not {each!r}", key=key)
    return listed
