"""Reads `--set`: a game's settings, the cells of its tables, and the numbers inside their effects."""

import re
from typing import Any

from simkit.errors import InputError
from simkit.inputs.values import knob_value, lookup, whole_number
from simkit.kit.notation import MAX_AMOUNT, parse
from simkit.kit.ruleset import Ruleset, settings_of
from simkit.kit.settings import Value
from simkit.kit.tables import tables_of


def apply_settings(base: Ruleset, pairs: list[tuple[str, Any]]) -> Ruleset:
    """The rules with each KEY=VALUE put on top in turn."""
    game, given = base.game, dict(base.given)
    knobs = settings_of(game, game.players[1])
    # A per-seat setting can also be set for all seats at once.
    keys = dict.fromkeys(
        key for knob in knobs.values() for key in (knob.field, knob.key)[not knob.per_seat :]
    )
    cells = {
        f"{name}.{row['name']}.{column}": (table, column, value)
        for name, table in tables_of(game.rules).items()
        for row in base.rows(name)
        for column, value in list(row.items())[1:]
    }
    for typed, value in pairs:
        numbered = re.fullmatch(r"(.+\..+\..+)\.([0-9]{1,3})", typed)
        key = lookup(f"setting for {game.name}:", numbered[1] if numbered else typed, keys | cells)
        where = f"--set {key}"
        if key not in cells:
            meant = {
                knob.key: knob_value(knob, value, where)
                for knob in knobs.values()
                if key in (knob.key, knob.field)
            }
            given |= {
                key: value for key, value in meant.items() if key in base.knobs
            }  # not seats that the table lacks
            continue
        table, column, usual = cells[key]
        if column in table.knobs:
            if numbered:
                raise InputError(f"--set {typed}: {key} is one value, so leave out .{numbered[2]}")
            given[key] = knob_value(table.knobs[column], value, where)
        elif numbered:
            text = str(given.get(key, usual))
            clauses = parse(text, table.effect_columns[column].vocabulary, base.names)
            spans = [span for clause in clauses for span in clause.numbers]
            given[key] = _with_number(text, spans, int(numbered[2]), value, f"--set {typed}")
        else:
            given[key] = " ".join(str(value).split())
    ruleset = Ruleset(game, base.players, tuple(sorted(given.items())), base.tables)
    try:
        ruleset.record()
    except InputError as error:
        raise InputError(f"{game.name} cannot be played by these rules: {error}") from None
    return ruleset


def _with_number(text: str, spans: list[tuple[int, int]], place: int, value: Any, where: str) -> Value:
    if not 1 <= place <= len(spans):
        raise InputError(f"{where}: {text!r} has no number {place}; it has {len(spans)}, counted from 1")
    start, end = spans[place - 1]
    return f"{text[:start]}{whole_number(value, where, 0, MAX_AMOUNT)}{text[end:]}"
