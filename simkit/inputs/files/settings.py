"""Reads settings from a TOML file or from a sheet."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from simkit.errors import InputError
from simkit.kit.sheets.cells import read_number, tidy, undated
from simkit.kit.sheets.grids import Grid, read_text
from simkit.kit.sheets.headers import Headings

HEADINGS = Headings({"setting": ("key", "name"), "value": ()})


class Entry(NamedTuple):
    where: str
    key: str
    value: Any


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path).replace("\r\n", "\n").replace("\r", "\n"))
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(
            f"{path} is not valid TOML: {error}. Text needs straight quotes, and decimals a point"
        ) from None


def flattened(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in values.items():
        if isinstance(value, Mapping):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def from_toml(path: Path) -> list[Entry]:
    """The keys may stand at the top, or under [settings]."""
    pairs = flattened(read_toml(path))
    return [Entry(str(path), re.sub(r"(?i)^settings\.", "", key), value) for key, value in pairs]


def from_grid(grid: Grid, faults: list[str]) -> list[Entry]:
    """A setting whose value is blank keeps the one that it had."""
    header, entries = HEADINGS.find(grid), []
    if "value" not in header.places and not header.faults:
        header.faults.append(f"{grid.label}, row {header.row + 1}: the header needs a column 'value'")
    faults += header.faults
    if header.faults:
        return []
    for number in range(header.row + 1, len(grid.rows)):
        key, cell = (grid.cell(number, header.places[column]) for column in ("setting", "value"))
        where = grid.where(number, header.places["value"])
        try:
            value = undated(cell)
            if re.fullmatch(r"[-+\u2212]?[\d.,]+", value):
                value = read_number(value, tidy(key))
        except InputError as error:
            faults.append(f"{where}: {error}")
        else:
            if value:
                entries.append(Entry(where, tidy(key), value))
    return entries
