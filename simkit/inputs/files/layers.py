"""Lays rule files over a game's rules, one after another."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from simkit.engine.ruleset import Ruleset
from simkit.errors import InputError
from simkit.inputs.files.settings import Entry
from simkit.inputs.files.sources import Source, open_source
from simkit.inputs.settings import apply_setting
from simkit.inputs.values import normal, whole_number
from simkit.kit.sheets.grids import Grid
from simkit.kit.sheets.rows import Sheet, read_sheet
from simkit.kit.tables import RowError, Table, tables_of

FORMAT = 1
MAX_FAULTS_SHOWN = 50
_MOST_NOTES = 10  # of one sheet


@dataclass
class Reading:
    """What the files held, for `check` to report."""

    sheets: list[Sheet] = field(default_factory=list)
    own_sheets: list[Sheet] = field(default_factory=list)  # of the game's tables that no file replaced
    ignored: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def notes(self) -> list[str]:
        """What may have been left out by mistake. Every command repeats these, not only `check`."""
        notes = []
        if self.ignored:
            notes.append(f"not read, as no table has that name: {', '.join(self.ignored)}.")
        for sheet in (*self.own_sheets, *self.sheets):
            about_it = [*sheet.notes[:_MOST_NOTES], *sheet.notes_on_skipped()]
            notes += [f"{sheet.source}: {note}." for note in about_it]
        for sheet in self.sheets:
            if sheet.ignored and sheet.inherited:
                ignored, inherited = ", ".join(sheet.ignored), ", ".join(sheet.inherited)
                notes.append(f"{sheet.source}: columns ignored: {ignored}; inherited: {inherited}.")
        return notes

    def where(self, table: str, row: str, column: str = "name") -> str:
        places = (sheet.places for sheet in reversed(self.sheets) if sheet.table == table)
        return next(
            (each[row, column] for each in places if (row, column) in each), f"{table}.{row}.{column}"
        )


def open_all(
    base: Ruleset, rules: Sequence[str], add: Sequence[str], opened: dict[Any, Source]
) -> list[tuple[Source, bool]]:
    """Each source, and whether it adds to its tables. `opened` keeps them for the next call."""
    tables = tables_of(base.game.rules)
    given = [*((path, False) for path in rules), *((path, True) for path in add)]
    opened |= {
        (path, adds): open_source(path, tables, adds) for path, adds in given if (path, adds) not in opened
    }
    return [(opened[path, adds], adds) for path, adds in given]


def player_count(sources: Sequence[tuple[Source, bool]]) -> Any:
    counts = [
        entry.value for source, _ in sources for entry in source.entries if normal(entry.key) == "players"
    ]
    return counts[-1] if counts else None


def lay_over(ruleset: Ruleset, sources: Sequence[tuple[Source, bool]]) -> tuple[Ruleset, Reading]:
    reading, tables = Reading(), tables_of(ruleset.game.rules)
    for source, adds in sources:
        entries = [entry for entry in source.entries if _is_a_setting(entry, ruleset)]
        reading.faults += source.faults
        reading.ignored += source.ignored
        for name, grid in source.grids.items():
            try:
                ruleset = _with_sheet(ruleset, tables[name], grid, adds, reading)
            except InputError as error:
                reading.faults.append(str(error))
        seen: dict[str, Entry] = {}
        for entry in entries:
            try:
                if seen.setdefault(normal(entry.key), entry).value != entry.value:
                    raise InputError(f"{entry.key} is given twice, with different values")
                ruleset = apply_setting(ruleset, entry.key, entry.value, flag="")
            except InputError as error:
                reading.faults.append(f"{entry.where}: {error}")
    if reading.sheets:
        ruleset = _with_effects_checked(ruleset, reading)
    if reading.faults:
        raise InputError(_all_told(reading.faults))
    replaced = {name for source, adds in sources if not adds for name in source.grids}
    reading.own_sheets = [_own_sheet(table) for name, table in tables.items() if name not in replaced]
    return ruleset.without_defaults(), reading


def _own_sheet(table: Table) -> Sheet:
    """Named without its folder, which is no part of a result."""
    sheet = table.own_sheet
    return replace(sheet, source=sheet.source.replace(str(table.path), table.path.name))


def _all_told(faults: Sequence[str]) -> str:
    if len(faults) == 1:
        return faults[0]
    lines = [f"the rules have {len(faults):,} faults:", *faults[:MAX_FAULTS_SHOWN]]
    if len(faults) > MAX_FAULTS_SHOWN:
        lines.append(f"and {len(faults) - MAX_FAULTS_SHOWN:,} more")
    return "\n  ".join(lines)


def refuse_unplayable(ruleset: Ruleset, reading: Reading) -> None:
    try:
        ruleset.check_text(reading.sheets)
        ruleset.record()
    except InputError as error:
        fault = str(error)
        cause = error.__cause__
        if isinstance(cause, RowError) and cause.column:
            table, row = tables_of(ruleset.game.rules)[cause.table], ruleset.rows(cause.table)[cause.row]
            fault = f"{table.where(row, cause.column, reading.sheets)}: {cause}"
        elif isinstance(cause, RowError):
            key = (ruleset.names(cause.table)[cause.row], "name")
            if any(sheet.table == cause.table and key in sheet.places for sheet in reading.sheets):
                fault = f"{reading.where(cause.table, *key)}: {fault}"
        raise InputError(f"{ruleset.game.name} cannot be played by these rules: {fault}") from None


def _is_a_setting(entry: Entry, ruleset: Ruleset) -> bool:
    """Checks the keys that describe the file itself."""
    key = normal(entry.key)
    if key == "format" and whole_number(entry.value, f"{entry.where}: format", 1, 10**6) > FORMAT:
        raise InputError(
            f"{entry.where}: this file has format {entry.value}, from a newer simkit; upgrade to read it"
        )
    if key == "game" and normal(str(entry.value)) != normal(ruleset.game.name):
        raise InputError(
            f"{entry.where}: these rules are for the game {entry.value!r}, not {ruleset.game.name!r}"
        )
    return key not in ("format", "game", "players")


def _with_sheet(ruleset: Ruleset, table: Table, grid: Grid, adds: bool, reading: Reading) -> Ruleset:
    current = ruleset.rows(table.name)
    kept = current if adds else []
    sheet = read_sheet(grid, table, [*map(dict, table.default_rows), *current], after=kept)
    sheet.notes += sheet.notes_on_blanks(table)
    reading.sheets.append(sheet)
    reading.faults += sheet.faults
    if not sheet.rows:
        return ruleset
    rows = list({row["name"]: row for row in (*kept, *sheet.rows)}.values())
    table.check_room(len(rows), grid.label)
    for column in set(sheet.inherited) & set(table.optional):
        # A renamed card would silently lose what only this column says about it.
        blank, known = table.defaults[column], {row["name"] for row in current}
        was_used, is_used = (any(row[column] != blank for row in each) for each in (current, rows))
        if was_used and not is_used and any(row["name"] not in known for row in rows):
            reading.faults.append(f"{grid.label} needs the column {column!r}: without it, no row has one")
    return ruleset.with_rows(table.name, rows)


def _with_effects_checked(ruleset: Ruleset, reading: Reading) -> Ruleset:
    """Effects come last, since they may name rows of any table, a default one's included."""
    readings = {(sheet.table, *key): text for sheet in reading.sheets for key, text in sheet.readings.items()}
    for name, table in tables_of(ruleset.game.rules).items():
        rows = ruleset.rows(name)
        for row, column in ((row, column) for row in rows for column in table.effect_columns):
            if fault := table.fault_in(column, str(row[column]), ruleset.names):
                other = readings.get((name, str(row["name"]), column))
                if other and not table.fault_in(column, other, ruleset.names):
                    row[column] = other
                else:
                    reading.faults.append(f"{reading.where(name, str(row['name']), column)}: {fault}")
        if rows != ruleset.rows(name):
            ruleset = ruleset.with_rows(name, rows)
    return ruleset
