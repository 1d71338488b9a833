"""Writes a game's rules as a workbook, or as a folder of TOML and CSV."""

import textwrap
from collections.abc import Sequence
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import Any

from simkit.engine.ruleset import Ruleset
from simkit.inputs.files.layers import FORMAT
from simkit.render.settings_files import settings_file
from simkit.render.sheets import csv_text
from simkit.studies.describe.rows import column_rows, game_tables, phrase_rows, setting_rows
from simkit.studies.describe.summary import GameTable, SettingRow

_HELP = (
    "Edit the values, and give this to any command with --rules. What you leave out keeps its default, "
    "but a table that you give replaces all of the default's rows. Write 0 for none. "
    "Columns of your own are ignored. `simkit check GAME --rules PATH` says what was read."
)
_NOTE_ROW, _HEADING_ROW = 1, 3  # of each sheet


def write_workbook(path: Path, ruleset: Ruleset) -> None:
    from openpyxl import Workbook

    book, game = Workbook(), ruleset.game
    book.remove(book.worksheets[0])
    settings: list[Sequence[Any]] = [["setting", "value", "allowed", "source", "meaning"]]
    for each in _settings(ruleset):
        settings.append(
            [each["setting"], each["value"], each["allowed"], each["provenance"] or "", each["help"]]
        )
    _add_sheet(book, "settings", f"{game.title}: settings", settings)
    for table in game_tables(ruleset):
        rows = [[_cell(value) for value in row.values()] for row in table["rows"]]
        _add_sheet(book, table["table"], _about(table), [table["header"], *rows])
    _add_sheet(book, "help", _HELP, _help_rows(ruleset))
    about: list[Sequence[Any]] = [["setting", "value"], ["format", FORMAT], ["game", game.name]]
    _add_sheet(book, "about", "This sheet tells simkit how to read the others.", about)
    whole = BytesIO()  # were the disk to fail under openpyxl, its half-closed archive would print a traceback
    book.save(whole)
    path.write_bytes(whole.getvalue())


def _add_sheet(book: Any, title: str, note: str, rows: Sequence[Sequence[Any]]) -> None:
    from openpyxl.styles import Font

    sheet = book.create_sheet(title)
    for number, row in enumerate([[note], [], *rows], 1):
        for place, value in enumerate(row, 1):
            cell = sheet.cell(number, place, None if value == "" else value)
            if isinstance(value, str) and value:
                cell.data_type = "s"  # text that starts with = would be a formula
            cell.font = Font(name="Calibri", size=11, bold=number == _HEADING_ROW, italic=number == _NOTE_ROW)
            if number >= _HEADING_ROW:
                column = sheet.column_dimensions[cell.column_letter]
                column.width = min(70, max(column.width, len(str(value)) + 2))
    sheet.freeze_panes = f"B{_HEADING_ROW + 1}"


def write_folder(folder: Path, ruleset: Ruleset) -> None:
    values, remarks = {}, {}
    for each in _settings(ruleset):
        source = f"; {each['provenance']}" if each["provenance"] else ""
        values[each["setting"]] = each["value"]
        remarks[each["setting"]] = f"{each['help']} ({each['allowed']}{source})"
    text = settings_file(ruleset.game.title, ruleset.game.name, FORMAT, values, remarks)
    (folder / "settings.toml").write_text(text, encoding="utf-8")

    notes = [textwrap.fill(_HELP, 100), ""]
    for table in game_tables(ruleset):
        rows = [{column: _cell(value) for column, value in row.items()} for row in table["rows"]]
        # With the byte-order mark, Excel reads accents right.
        # With the mark even if it is all ASCII, so that Excel saves any accents that are typed in as UTF-8.
        text = csv_text(rows, table["header"]).removeprefix("\ufeff")
        (folder / f"{table['table']}.csv").write_bytes(text.encode("utf-8-sig"))
        notes.append(f"{table['table']}.csv: {_about(table)}")
    notes += ["", *(" | ".join(row) for row in _help_rows(ruleset)), ""]
    (folder / "help.txt").write_text("\n".join(notes), encoding="utf-8")


def _settings(ruleset: Ruleset) -> list[SettingRow]:
    """A setting that each seat has gets one row for all the seats, where they agree."""
    rows: list[SettingRow] = []
    for key, group in groupby(setting_rows(ruleset), lambda row: row["setting"].partition(".seat")[0]):
        seats = list(group)
        if len({row["value"] for row in seats}) == 1:
            rows.append({**seats[0], "setting": key})
        else:
            rows += seats
    return rows


def _cell(value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value


def _about(table: GameTable) -> str:
    source = "an assumed stand-in" if table["provenance"] == "assumed" else table["provenance"]
    return f"{table['help'].capitalize()}. Source: {source}. There is room for {table['room']} rows."


def _help_rows(ruleset: Ruleset) -> list[list[str]]:
    rows = []
    if columns := column_rows(ruleset):
        rows.append(["Table", "Column", "Allowed", "Meaning"])
        rows += [[each["table"], each["column"], each["allowed"], each["help"]] for each in columns]
    if phrases := phrase_rows(ruleset):
        rows += [[], ["Table", "Column", "Phrase (N is a number; join phrases with ;)", "Names"]]
        for each in phrases:
            names = "; ".join(f"NAME: {choices}" for choices in dict.fromkeys(each["names"]))
            rows.append([each["table"], each["column"], each["phrase"], names])
    return rows
