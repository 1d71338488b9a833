"""Reads `--change` and `--vary`, and makes a match for each variant."""

import csv
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from math import prod
from typing import Any

from simkit.engine.match import Match
from simkit.errors import InputError, blaming
from simkit.inputs.arguments import Alternatives
from simkit.inputs.matches import MatchInputs, match_of, read_game
from simkit.inputs.settings import Setting, read_settings
from simkit.inputs.values import normal, several

MAX_CELLS = 5000
_NUMBER = r"\s*([-+]?\d{1,12}(?:\.\d{1,12})?)\s*"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?", re.ASCII)


def variant_of(inputs: MatchInputs, changes: Sequence[Setting]) -> Match:
    """`rules`, `add`, `players` and `policy` change those inputs, and any other key a setting."""
    settings = read_settings(inputs.settings)
    changed_by: dict[str | None, str] = {}  # the option that changed each input
    for change in changes:
        name = normal(change.key)
        if name in ("rules", "add"):
            with blaming(change.option):
                files: Any = [*several(getattr(inputs, name), name), *several(change.value, name)]
            inputs = replace(inputs, **{name: files})
            changed_by[name] = change.option
        elif name in ("players", "policy"):
            inputs = replace(inputs, **{name: change.value})
            settings = [each for each in settings if normal(each.key) != name]
            changed_by[name] = change.option
        else:
            settings.append(change)
    try:
        game = read_game(inputs.game, policy=inputs.policy) if "policy" in changed_by else inputs.game
        return match_of(replace(inputs, game=game, settings=settings))
    except InputError as error:
        error.key = changed_by.get(error.key, error.key)
        raise


def read_grid(vary: Alternatives) -> dict[str, list[Any]]:
    """The values to try for each key."""
    grid: dict[str, list[Any]] = {}
    with blaming("vary"):
        for key, given, _ in read_settings(vary, "vary"):
            if normal(key) in map(normal, grid):
                raise InputError(f"--vary gives {key} twice")
            grid[key] = _values(key, given)
            if not grid[key] or len(set(map(str, grid[key]))) < len(grid[key]):
                raise InputError(f"--vary {key} needs one or more values, each once")
        if not grid:
            raise InputError("say what to vary, as in --vary players=2,3,4 or --vary KEY=24..48:4")
        _refuse_beyond(prod(map(len, grid.values())))
    return grid


def _refuse_beyond(cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"--vary gives at least {cells:,} cells; the limit is {MAX_CELLS:,}")


def _values(key: str, given: Any) -> list[Any]:
    if isinstance(given, str):
        return [value for part in _parts(key, given) for value in _expand(key, part.strip())]
    if not hasattr(given, "__len__") or isinstance(given, Mapping):
        return [_plain(given)]
    _refuse_beyond(len(given))
    return list(map(_plain, given))


def _parts(key: str, text: str) -> list[str]:
    """Split at the commas. As in a CSV file, a value in double quotes may hold some."""
    try:
        return next(csv.reader([text], skipinitialspace=True)) or [""]
    except csv.Error:
        raise InputError(f"--vary {key} needs its values on one line, parted by commas") from None


def _plain(value: Any) -> Any:
    """As JSON can hold it."""
    value = value.item() if hasattr(value, "item") else value
    return value if isinstance(value, bool | int | float) else str(value)


def _expand(key: str, text: str) -> list[Any]:
    found = _RANGE.fullmatch(text)
    if not found:
        if not text:
            raise InputError(f"--vary {key} has an empty value")
        if dashed := re.fullmatch(r"(\d+) ?- ?(\d+)", text):
            raise InputError(f"--vary {key}={text}: write a range as {dashed[1]}..{dashed[2]}")
        return [_number(Decimal(text)) if re.fullmatch(_NUMBER, text, re.ASCII) else text]
    first, last, step = (Decimal(each) for each in found.groups("1"))
    if step <= 0 or last < first:
        raise InputError(f"--vary {key}={text}: write LOW..HIGH or LOW..HIGH:STEP, with a step above 0")
    count = int((last - first) / step) + 1
    _refuse_beyond(count)
    return [_number(first + step * place) for place in range(count)]


def _number(value: Decimal) -> int | float:
    return int(value) if value == int(value) else float(value)
