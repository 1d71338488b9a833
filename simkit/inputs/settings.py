"""Reads `--set`: a game's settings, the cells of its tables, and the numbers inside their effects."""

import re
from dataclasses import replace
from typing import Any

from simkit.errors import InputError
from simkit.inputs.values import knob_value, lookup, whole_number
from simkit.kit.notation import MAX_AMOUNT, parse
from simkit.kit.ruleset import Ruleset, settings_of
from simkit.kit.settings import Value
from simkit.kit.tables import tables_of


def apply_setting(base: Ruleset, typed: str, value: Any, flag: str = "--set ") -> Ruleset:
    game, given = base.game, dict(base.given)
    knobs = settings_of(game, game.players[1])
    # A per-seat setting can also be set for all seats at once.
    keys = dict.fromkeys(
        key for knob in knobs.values() for key in (knob.field, knob.key)[not knob.per_seat :]
    )
    cells = {
        f"{name}.{row['name']}.{column}": (table, column, usual)
        for name, table in tables_of(game.rules).items()
        if typed not in keys
        for row in base.rows(name)
        for column, usual in list(row.items())[1:]
    }
    numbered = re.fullmatch(r"(.+\..+\..+)\.([0-9]{1,3})", typed)
    key = lookup(f"setting for {game.name}:", numbered[1] if numbered else typed, keys | cells)
    if key not in cells:
        meant = (knob for knob in knobs.values() if key in (knob.key, knob.field))
        values = {knob.key: knob_value(knob, value, f"{flag}{key}") for knob in meant}
        given |= {key: value for key, value in values.items() if key in base.knobs}  # no absent seats
    else:
        table, column, text = cells[key]
        if column in table.knobs:
            if numbered:
                raise InputError(f"{flag}{typed}: {key} is one value, so leave out .{numbered[2]}")
            given[key] = knob_value(table.knobs[column], value, f"{flag}{key}")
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
