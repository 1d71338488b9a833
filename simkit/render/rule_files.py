"""Writes a game's rules as a workbook, or as a folder of TOML and CSV."""

import json
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from simkit.render.page import printable
from simkit.render.sheets import write_csv
from simkit.render.words import Summary, written

_HELP = (
    "Edit the values, and give this to any command with --rules. What you leave out keeps its default, "
    "but a table that you give replaces all of the default's rows. A blank number is zero. "
    "Columns of your own are ignored. `simkit check GAME --rules PATH` says what was read."
)


def _cell(value: Any) -> Any:
    return ("yes" if value else "no") if isinstance(value, bool) else value


def _help_rows(rules: Summary) -> list[list[str]]:
    columns = [[each["table"], each["column"], each["allowed"], each["help"]] for each in rules["columns"]]
    phrases = [
        [
            each["table"],
            each["column"],
            each["phrase"],
            "; ".join(f"NAME: {names}" for names in dict.fromkeys(each["names"])),
        ]
        for each in rules["phrases"]
    ]
    return [
        *[["Table", "Column", "Allowed", "Meaning"], *columns] * bool(columns),
        *[[], ["Table", "Column", "Phrase (N is a number; join phrases with ;)", "Names"], *phrases]
        * bool(phrases),
    ]


def _about(table: Summary) -> str:
    source = "an assumed stand-in" if table["provenance"] == "assumed" else table["provenance"]
    return f"{table['help'].capitalize()}. Source: {source}. There is room for {table['room']} rows."


def write_workbook(path: Path, rules: Summary) -> None:
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.worksheets[0])
    settings = [
        [each["setting"], each["value"], each["allowed"], each["provenance"] or "", each["help"]]
        for each in rules["settings"]
    ]
    _add_sheet(
        book,
        "settings",
        f"{rules['title']}: settings",
        [["setting", "value", "allowed", "source", "meaning"], *settings],
    )
    for table in rules["tables"]:
        rows = [[_cell(value) for value in row.values()] for row in table["rows"]]
        _add_sheet(book, table["table"], _about(table), [table["header"], *rows])
    _add_sheet(book, "help", _HELP, _help_rows(rules))
    about = [["setting", "value"], ["format", rules["file_format"]], ["game", rules["game"]]]
    _add_sheet(book, "about", "This sheet tells simkit how to read the others.", about)
    with path.open("wb") as file:
        book.save(file)


def _add_sheet(book: Any, title: str, note: str, rows: Sequence[Sequence[Any]]) -> None:
    from openpyxl.styles import Font

    sheet = book.create_sheet(title)
    for number, row in enumerate([[note], [], *rows], 1):
        for place, value in enumerate(row, 1):
            cell = sheet.cell(number, place, None if value == "" else value)
            if isinstance(value, str) and value:
                cell.data_type = "s"  # text that starts with = would be a formula
            cell.font = Font(name="Calibri", size=11, bold=number == 3, italic=number == 1)
            if number > 2:
                column = sheet.column_dimensions[cell.column_letter]
                column.width = min(70, max(column.width, len(str(value)) + 2))
    sheet.freeze_panes = "B4"


def settings_file(about: str, game: str, file_format: int, settings: Mapping[str, Any]) -> str:
    lines = [
        f"{json.dumps(key, ensure_ascii=False)} = {json.dumps(value, ensure_ascii=False)}"
        for key, value in settings.items()
    ]
    heading = [
        f"# {' '.join(printable(about).split())}",
        f"format = {file_format}",
        f"game = {json.dumps(game)}",
    ]
    return "\n".join([*heading, "", "[settings]", *lines, ""])


def write_folder(folder: Path, rules: Summary) -> None:
    lines = [f"# {rules['title']}", f"format = {rules['file_format']}", f"game = {json.dumps(rules['game'])}"]
    lines += ["", "[settings]"]
    for each in rules["settings"]:
        source = f"; {each['provenance']}" * bool(each["provenance"])
        value = json.dumps(each["value"]) if isinstance(each["value"], str) else written(each["value"])
        lines.append(f"{json.dumps(each['setting'])} = {value}  # {each['help']} ({each['allowed']}{source})")
    (folder / "settings.toml").write_text("\n".join([*lines, ""]), encoding="utf-8")
    for table in rules["tables"]:
        rows = [{column: _cell(value) for column, value in row.items()} for row in table["rows"]]
        # With the mark, Excel reads accents right.
        write_csv(folder / f"{table['table']}.csv", rows, table["header"], encoding="utf-8-sig")
    notes = [
        textwrap.fill(_HELP, 100),
        "",
        *(f"{each['table']}.csv: {_about(each)}" for each in rules["tables"]),
        "",
    ]
    notes += [" | ".join(row) for row in _help_rows(rules)]
    (folder / "help.txt").write_text("\n".join([*notes, ""]), encoding="utf-8")
