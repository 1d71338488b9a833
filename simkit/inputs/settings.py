"""Reads `--set`: a game's settings, the cells of its tables, and the numbers inside their effects."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from simkit.engine.ruleset import Ruleset, settings_of
from simkit.errors import InputError
from simkit.inputs.arguments import Settings
from simkit.inputs.values import knob_value, lookup, normal, several, whole_number
from simkit.kit.notation import MAX_AMOUNT, parse
from simkit.kit.settings import Value
from simkit.kit.tables import tables_of

_CELL_AND_VALUE = re.compile(r"([^.=]+\..+\.\w[\w -]*)=(.*)", re.DOTALL)


class Setting(NamedTuple):
    """One KEY=VALUE, as it was given."""

    key: str
    value: Any
    option: str = "set"  # the option that gave it, for errors to name


def read_settings(given: Settings | list[Setting], option: str = "set") -> list[Setting]:
    """From a mapping, a list of pairs, or texts like KEY=VALUE."""
    if isinstance(given, Mapping):
        return [Setting(str(key), value, option) for key, value in given.items()]
    entries: list[Any] = given if isinstance(given, list) else several(given, option)
    settings = []
    for entry in entries:
        if isinstance(entry, Setting):
            settings.append(entry)
        elif isinstance(entry, tuple) and len(entry) == 2:
            settings.append(Setting(entry[0], entry[1], option))
        else:
            (text,) = several([entry], option)
            if "=" not in text:
                raise InputError(f"--{option} takes KEY=VALUE, not {text!r}", key=option)
            settings.append(Setting(*_split(text), option))
    return settings


def _split(text: str) -> tuple[str, str]:
    """A key ends at the first =, unless it is TABLE.NAME.COLUMN, whose name may hold one too."""
    key, _, value = text.partition("=")
    if (cell := _CELL_AND_VALUE.fullmatch(text)) and not normal(key).startswith("policy."):
        key, value = cell.groups()
    return key.strip(), value.strip()


def apply_setting(base: Ruleset, typed: str, value: Any, flag: str = "--set ") -> Ruleset:
    game, given = base.game, dict(base.given)
    knobs = settings_of(game, game.players[1])
    # A per-seat setting can also be set for all seats at once.
    keys: dict[str, Any] = {}
    for knob in knobs.values():
        if knob.per_seat:
            keys[knob.field] = None
        keys[knob.key] = None
    cells = {
        f"{name}.{row['name']}.{column}": (table, column, usual)
        for name, table in tables_of(game.rules).items()
        if typed not in keys
        for row in base.rows(name)
        for column, usual in list(row.items())[1:]
    }
    numbered = re.fullmatch(r"(.+\..+\..+)\.([0-9]{1,3})", typed)
    key = numbered[1] if numbered else typed
    if key not in cells:  # a game's own table may have two names that differ only in case
        key = lookup(f"setting for {game.name}:", key, keys | cells)
    if key not in cells:
        meant = (knob for knob in knobs.values() if key in (knob.key, knob.field))
        values = {knob.key: knob_value(knob, value, f"{flag}{key}") for knob in meant}
        given |= {key: value for key, value in values.items() if key in base.knobs}  # no absent seats
    else:
        table, column, text = cells[key]
        if numbered and column not in table.effect_columns:
            raise InputError(f"{flag}{typed}: {key} is one value, so leave out .{numbered[2]}")
        if column in table.knobs:
            given[key] = knob_value(table.knobs[column], value, f"{flag}{key}")
        elif column in table.text_columns:
            try:
                given[key] = table.text_columns[column].read(value)
            except InputError as error:
                raise InputError(f"{flag}{key}: {error}") from None
        elif numbered:
            clauses = parse(str(text), table.effect_columns[column].vocabulary, base.names)
            spans = [span for clause in clauses for span in clause.numbers]
            given[key] = _with_number(str(text), spans, int(numbered[2]), value, f"{flag}{typed}")
        else:
            given[key] = " ".join(str(value).split())
    return replace(base, given=tuple(sorted(given.items())))


def _with_number(text: str, spans: list[tuple[int, int]], place: int, value: Any, where: str) -> Value:
    if not 1 <= place <= len(spans):
        raise InputError(f"{where}: {text!r} has no number {place}; it has {len(spans)}, counted from 1")
    start, end = spans[place - 1]
    return f"{text[:start]}{whole_number(value, where, 0, MAX_AMOUNT)}{text[end:]}"
