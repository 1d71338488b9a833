"""What calamine does not say about a sheet, found in the workbook's XML.

It gives a formula that was never worked out as a blank or as 0. Of an .ods file it gives an error as a blank
too, and lists no merged cells.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring
from openpyxl.utils import coordinate_to_tuple

from simkit.kit.sheets.grids import MAX_COLUMNS, MAX_ROWS, Unreadable, as_cell, error_cell

Place = tuple[int, int]  # row and column, from 0
UNSAVED = Unreadable("its formula has no saved value; open the workbook in a spreadsheet program and save it")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_LIBREOFFICE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


@dataclass
class Markup:
    unreadable: dict[Place, str] = field(default_factory=dict)
    merged: list[tuple[Place, Place]] = field(default_factory=list)  # the first cell and the last
    end: Place = (0, 0)  # the last row and the last column that hold a value


def of_xlsx(archive: ZipFile, title: str) -> Markup:
    book, markup = fromstring(archive.read("xl/workbook.xml")), Markup()
    # A script that writes formulas leaves 0 as their values, and asks Excel to work them out on opening.
    is_stale = any(each.get("fullCalcOnLoad") in ("1", "true") for each in book.iterfind("{*}calcPr"))
    for (row, column), cell in _xlsx_cells(fromstring(archive.read(_part_of(archive, book, title)))):
        value = cell.findtext("{*}v")
        if cell.find("{*}f") is not None:
            gave_empty_text = value == "" and cell.get("t") == "str"
            if (not value and not gave_empty_text) or (is_stale and value in ("", "0")):
                markup.unreadable[row, column] = UNSAVED
        if len(cell):
            markup.end = max(markup.end[0], row), max(markup.end[1], column)
    return markup


def _part_of(archive: ZipFile, book: Element, title: str) -> str:
    """The name of the file within the archive that holds a sheet."""
    sheet = next(each for each in book.iterfind("{*}sheets/{*}sheet") if each.get("name") == title)
    wanted = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target: str = next(each.attrib["Target"] for each in links if each.get("Id") == wanted)
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _xlsx_cells(sheet: Element) -> Iterator[tuple[Place, Element]]:
    """A row or a cell that states no place follows the one before it."""
    row = 0
    for cells in sheet.iterfind("{*}sheetData/{*}row"):
        row, column = int(cells.get("r", row + 1)), 0
        for cell in cells.iterfind("{*}c"):
            column = coordinate_to_tuple(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
            yield (row - 1, column - 1), cell


def of_ods(archive: ZipFile, title: str) -> Markup:
    tables, markup = fromstring(archive.read("content.xml")).iter(f"{_TABLE}table"), Markup()
    table = next(each for each in tables if each.get(f"{_TABLE}name") == title)
    for (row, column), cell in _ods_cells(table):
        if fault := _ods_fault(cell):
            markup.unreadable[row, column] = fault
        height, width = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
        if height > 1 or width > 1:
            markup.merged.append(((row, column), (row + height - 1, column + width - 1)))
    return markup


def _ods_cells(table: Element) -> Iterator[tuple[Place, Element]]:
    """Those that are not empty. Like rows and like cells are written once, with their number."""
    top = 0
    for cells in table.iter(f"{_TABLE}table-row"):
        bottom, left = top + _count(cells, "rows-repeated"), 0
        for cell in cells:
            right = left + _count(cell, "columns-repeated")
            if len(cell) or cell.get(f"{_TABLE}formula") or cell.get(f"{_OFFICE}value-type"):
                for row in range(top, min(bottom, MAX_ROWS)):
                    for column in range(left, min(right, MAX_COLUMNS)):
                        yield (row, column), cell
            left = right
        top = bottom


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))


def _ods_fault(cell: Element) -> str | None:
    paragraphs = cell.findall("{*}p")
    shown = "".join(text for paragraph in paragraphs for text in paragraph.itertext())
    if cell.get(f"{_LIBREOFFICE}value-type") == "error" or isinstance(as_cell(shown), Unreadable):
        return error_cell(shown)
    # A spreadsheet program writes what each formula shows, even if that is empty text.
    if cell.get(f"{_TABLE}formula") and not paragraphs and cell.get(f"{_OFFICE}value", "0") == "0":
        return UNSAVED
    return None
