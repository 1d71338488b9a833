"""The sheets of a workbook, as grids of the values that were saved."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from simkit.errors import InputError
from simkit.kit.sheets.grids import MAX_COLUMNS, MAX_ROWS, Grid, Unreadable, as_cell, read_bytes

MAX_FILE_BYTES = 200 * 2**20  # card art makes a workbook large, and is never unpacked
MAX_UNPACKED_BYTES = 30 * 2**20
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_PICTURES = re.compile(r"\.(png|jpe?g|gif|bmp|tiff?|emf|wmf|svg|webp)$", re.IGNORECASE)


def open_workbook(path: Path) -> "Workbook | OtherWorkbook":
    return OtherWorkbook(path) if path.suffix.lower() in (".ods", ".xls") else Workbook(path)


@contextmanager
def _guarded(path: Path) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions that we do not read
            yield
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException as error:  # a damaged workbook can fail in any way, even with a panic in calamine
        advice = "If it has a password or is of another kind, save it again as a plain .xlsx"
        raise InputError(f"{path} cannot be read as a workbook ({error}). {advice}") from None


def _archive_of(data: bytes, path: Path) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if (
        sum(part.file_size for part in archive.infolist() if not _PICTURES.search(part.filename))
        > MAX_UNPACKED_BYTES
    ):
        raise InputError(
            f"{path} unpacks to more than the limit of {MAX_UNPACKED_BYTES // 2**20} MB, pictures apart"
        )
    return archive


class OtherWorkbook:
    """An .ods or .xls file."""

    def __init__(self, path: Path) -> None:
        from python_calamine import CalamineWorkbook

        self.path, data = path, read_bytes(path, MAX_FILE_BYTES)
        with _guarded(path):
            if zipfile.is_zipfile(io.BytesIO(data)):
                _archive_of(data, path)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self.sheets = self._book.sheet_names

    def grid(self, title: str) -> Grid:
        label = f"{self.path}, sheet {title}"
        with _guarded(self.path):
            has_merges = self.path.suffix.lower() != ".ods"  # calamine refuses to list those of an .ods file
            sheet = self._book.get_sheet_by_name(title, load_merged_cells=has_merges)
            if sheet.end and (sheet.end[0] >= MAX_ROWS or sheet.end[1] >= MAX_COLUMNS):
                raise InputError(
                    f"{label} goes on past the limit of {MAX_ROWS:,} rows or {MAX_COLUMNS} columns"
                )
            rows = [[_as_text(value) for value in row] for row in sheet.to_python(skip_empty_area=False)]
            for (first, column), (last, _) in sheet.merged_cell_ranges if has_merges else ():
                _fill_down(rows, column, first, last)
        return Grid(label, rows)


class Workbook:
    """An .xlsx file."""

    def __init__(self, path: Path) -> None:
        self.path, data = path, read_bytes(path, MAX_FILE_BYTES)
        with _guarded(path):
            self._archive = _archive_of(data, path)
            values = _read(data, saved_values=True)
            self._values = values.wb
            # Only this tells a formula without a saved value from an empty cell.
            self._formulas = _read(data, saved_values=False).wb
            self._parts = {sheet.name: part.target for sheet, part in values.parser.find_sheets()}
        self.sheets = [sheet.title for sheet in self._values.worksheets]

    def grid(self, title: str) -> Grid:
        label, rows = f"{self.path}, sheet {title}", []
        with _guarded(self.path):
            sheets: list[Any] = [book[title] for book in (self._values, self._formulas)]
            for sheet in sheets:
                sheet.reset_dimensions()  # some programs state the wrong size
            for number, pair in enumerate(zip(*(sheet.iter_rows() for sheet in sheets), strict=True)):
                cells = [_text(*each) for each in zip(*(row[:MAX_COLUMNS] for row in pair), strict=True)]
                if number < MAX_ROWS:
                    rows.append(cells)
                elif any(cells):
                    raise InputError(f"{label} goes on past the limit of {MAX_ROWS:,} rows")
            # Read-only sheets do not list their merged cells, and the other kind unpacks every picture.
            for merged in _MERGED.findall(self._archive.read(self._parts[title]))[:MAX_ROWS]:
                column, first, _, last = (int(each or 1) - 1 for each in range_boundaries(merged.decode()))
                _fill_down(rows, column, first, last)
        return Grid(label, rows)


def _read(data: bytes, saved_values: bool) -> Any:
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=saved_values, keep_links=False)
    reader.read()
    return reader


def _text(cell: Any, source: Any) -> str:
    value = cell.value
    if value is None:
        # A formula that gave empty text is saved as such, with the type "str".
        is_unsaved = source.data_type == "f" and cell.data_type not in ("s", "str")
        advice = "open the workbook in a spreadsheet program and save it"
        return Unreadable(f"its formula has no saved value; {advice}") if is_unsaved else ""
    return _as_text(value)


def _as_text(value: Any) -> str:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Unreadable("it holds a date or a time; format the cell as a number or as text, and retype it")
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        # The exponent keeps a number that is known exactly from looking like one with a thousands mark.
        text = f"{value:.12g}"
        return f"{text}e0" if re.fullmatch(r"-?\d{1,3}\.\d{3}", text) else text
    return as_cell(unescape(str(value)))  # as in _x000D_


def _fill_down(rows: list[list[str]], column: int, first: int, last: int) -> None:
    """A cell that is merged over several rows holds for each of them."""
    if first < len(rows) and column < len(rows[first]):
        for row in rows[first + 1 : last + 1]:
            row += [""] * (column + 1 - len(row))
            row[column] = rows[first][column]
