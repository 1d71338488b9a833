"""Cells that are not what they seem, in each kind of workbook."""

import datetime
import zipfile

import openpyxl
import pytest
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import CoveredTableCell, Table, TableCell, TableRow
from odf.text import P

import simkit
from simkit.inputs.matches import read_match
from simkit.kit.sheets.cells import readable
from simkit.kit.sheets.workbooks import Workbook

ERROR, FORMULA, COVERED = "an error", "a formula with no value", "under a merged cell"
DAY, EVENING = datetime.date(2024, 3, 4), datetime.time(19, 30)


def save_xlsx(path, rows, merged):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(
            [{ERROR: "#DIV/0!", FORMULA: "=1+2", COVERED: None}.get(each, each) for each in row]
        )
    if merged:
        top, bottom, left, right = (place + 1 for place in merged)
        book.active.merge_cells(start_row=top, end_row=bottom, start_column=left, end_column=right)
    book.active.title = "Sheet"
    book.save(path)


def save_xls(path, rows, merged):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet", cell_overwrite_ok=True)
    formats = {datetime.date: "yyyy-mm-dd", datetime.time: "hh:mm", datetime.timedelta: "[h]:mm:ss"}
    for number, row in enumerate(rows):
        for place, value in enumerate(row):
            style = xlwt.easyxf(num_format_str=formats.get(type(value), "General"))
            if value == ERROR:
                sheet.row(number).set_cell_error(place, "#DIV/0!")
            elif isinstance(value, datetime.timedelta):
                sheet.write(number, place, value / datetime.timedelta(days=1), style)
            elif value != COVERED:
                sheet.write(number, place, xlwt.Formula("1+2") if value == FORMULA else value, style)
    if merged:
        sheet.merge(*merged)
    book.save(path)


def ods_cell(value):
    if value == COVERED:
        return CoveredTableCell()
    if value == FORMULA:
        return TableCell(formula="of:=1+2")
    if value == ERROR:
        cell, value = TableCell(formula="of:=1/0", valuetype="string", stringvalue=""), "#DIV/0!"
    elif isinstance(value, str):
        cell = TableCell(valuetype="string")
    elif isinstance(value, datetime.date):
        cell = TableCell(valuetype="date", datevalue=str(value))
    elif isinstance(value, datetime.time):
        cell = TableCell(valuetype="time", timevalue=f"PT{value:%HH%MM%SS}")
    elif isinstance(value, datetime.timedelta):
        cell = TableCell(valuetype="time", timevalue=f"PT{value.total_seconds() / 3600:.0f}H00M00S")
    else:
        cell = TableCell(valuetype="float", value=value)
    cell.addElement(P(text=str(value)))
    return cell


def save_ods(path, rows, merged):
    """As LibreOffice does, it writes the empty rows at the top and the bottom once, with their number."""
    book = OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(table := Table(name="Sheet"))
    for number, row in enumerate([*rows, []]):
        if not row and number and not rows[number - 1]:
            continue
        repeated = 1 if row else (10**6 if number else rows.count([]))
        table.addElement(line := TableRow(numberrowsrepeated=repeated))
        for place, value in enumerate(row):
            line.addElement(cell := ods_cell(value))
            if merged and (number, place) == (merged[0], merged[2]):
                cell.setAttribute("numberrowsspanned", merged[1] - number + 1)
                cell.setAttribute("numbercolumnsspanned", merged[3] - place + 1)
        line.addElement(TableCell(numbercolumnsrepeated=1000))
    book.save(str(path))


SAVERS = {"xlsx": save_xlsx, "xlsm": save_xlsx, "xls": save_xls, "ods": save_ods}


@pytest.fixture(params=SAVERS)
def save(request, tmp_path):
    """The header is in row 3. `merged` gives the first and last row, then column, from 0."""

    def saved(*rows, merged=None):
        path = tmp_path / f"cards.{request.param}"
        SAVERS[request.param](path, [[], [], ["name", "cost", "strength", "art"], *rows], merged)
        return path

    return saved


def costs(path):
    rows = read_match("raiders", add=f"townsfolk={path}").ruleset.rows("townsfolk")
    return [(row["cost"], row["strength"]) for row in rows if row["name"] in ("Berserker", "Forager")]


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (ERROR, "it holds the error #DIV/0!"),
        (FORMULA, "its formula has no saved value"),
        (DAY, "it holds a date"),
    ],
)
def test_a_cell_with_no_usable_value_is_named_unless_it_is_not_read(save, cell, message):
    with pytest.raises(simkit.InputError, match=f"sheet Sheet, cell C5: {message}"):
        costs(save(["Berserker", 4, 1], ["Forager", 1, cell]))
    with pytest.raises(simkit.InputError, match=f"cell A5: {message}"):
        costs(save(["Berserker", 4, 1], [cell, 1, 2]))
    assert costs(save(["Berserker", 4, 1, cell], ["Forager", 1, 2], ["Total", cell, 3])) == [(4, 1), (1, 2)]


def test_a_merged_number_holds_for_each_row_and_column(save):
    assert costs(save(["Berserker", 4, 1], ["Forager", COVERED, 2], merged=(3, 4, 1, 1))) == [(4, 1), (4, 2)]
    assert costs(save(["Berserker", 5, COVERED], ["Forager", 1, 2], merged=(3, 3, 1, 2))) == [(5, 5), (1, 2)]


def test_a_heading_merged_across_the_sheet_is_no_card(save):
    rows = ["Fighters", COVERED, COVERED], ["Berserker", 4, 1], ["Forager", 1, 2]
    assert costs(save(*rows, merged=(3, 3, 0, 2))) == [(4, 1), (1, 2)]


def test_dates_times_and_durations_arrive_as_text(save):
    grid = Workbook(save([DAY, EVENING, datetime.timedelta(hours=26)])).grid("Sheet")
    assert list(map(readable, grid.rows[3][:3])) == ["2024-03-04", "19:30:00", "26:00:00"]


def edited_xlsx(path, *replacements):
    save_xlsx(path, [[FORMULA]], None)
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).replace(b"<v />", b"<v></v>") for name in archive.namelist()}
    for old, new in replacements:
        assert any(old in data for data in parts.values())
        parts = {name: data.replace(old, new) for name, data in parts.items()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return Workbook(path)


def test_a_formulas_zero_counts_only_if_a_spreadsheet_worked_it_out(tmp_path):
    def first_cell(*replacements):
        return readable(edited_xlsx(tmp_path / "a.xlsx", *replacements).grid("Sheet").cell(0, 0))

    zero, worked_out = (b"<v></v>", b"<v>0</v>"), (b' fullCalcOnLoad="1"', b"")
    with pytest.raises(simkit.InputError, match="no saved value"):
        first_cell(zero)
    assert first_cell(zero, worked_out) == "0"
    assert first_cell((b'<c r="A1">', b'<c r="A1" t="str">'), worked_out) == ""


def test_a_cell_in_the_far_corner_is_refused_before_room_is_made_for_it(tmp_path):
    far = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    with pytest.raises(simkit.InputError, match="past the limit of 10,000 rows"):
        edited_xlsx(tmp_path / "a.xlsx", (b"</sheetData>", far)).grid("Sheet")
