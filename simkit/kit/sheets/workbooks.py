"""The sheets of a workbook, as grids of the values that were saved."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum

from simkit.errors import InputError
from simkit.kit.sheets import markup
from simkit.kit.sheets.grids import MAX_COLUMNS, MAX_ROWS, DateOrTime, Grid, as_cell, error_cell, read_bytes
from simkit.kit.sheets.markup import Markup, Place

MAX_FILE_BYTES = 200 * 2**20  # card art makes a workbook large, and is never unpacked
MAX_UNPACKED_BYTES = 30 * 2**20
_PICTURES = re.compile(r"\.(png|jpe?g|gif|bmp|tiff?|emf|wmf|svg|webp)$", re.IGNORECASE)


class Workbook:
    """An .xlsx, .xlsm, .xls or .ods file. Its content says which, whatever its name."""

    def __init__(self, path: Path) -> None:
        self.path, data = path, read_bytes(path, MAX_FILE_BYTES)
        with _guarded(path):
            self._archive = _archive_of(data, path) if data.startswith(b"PK") else None
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self._is_ods = self._archive is not None and "content.xml" in self._archive.namelist()
        self.sheets = [
            each.name for each in self._book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet
        ]

    def grid(self, title: str) -> Grid:
        label = f"{self.path}, sheet {title}"
        with _guarded(self.path):
            found = self._markup(title)
            _refuse_beyond_limits(found.end, label)  # before calamine makes room for every cell up to there
            sheet = self._book.get_sheet_by_name(title, load_merged_cells=not self._is_ods)
            _refuse_beyond_limits(sheet.end or (0, 0), label)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)
            values: dict[Place, Any] = {
                (row, column): value
                for row, cells in enumerate(rows)
                for column, value in enumerate(cells[:MAX_COLUMNS])
                if value is not None
            }
            if self._is_xls_from_a_script():
                values |= {place: markup.UNSAVED for place, value in values.items() if value == ""}
            values |= found.unreadable
            for first, last in found.merged if self._is_ods else sheet.merged_cell_ranges:
                _fill_merged(values, first, last, len(rows))
        return Grid(label, _as_rows(values), sheet=title)

    def _markup(self, title: str) -> Markup:
        if self._archive is None:
            return Markup()
        return markup.of_ods(self._archive, title) if self._is_ods else markup.of_xlsx(self._archive, title)

    def _is_xls_from_a_script(self) -> bool:
        """A script leaves empty text as each formula's value, and unlike Excel it dates no file."""
        if self._archive is not None:
            return False
        properties = self._book.workbook_properties
        return not (properties.created or properties.modified or properties.revision)


@contextmanager
def _guarded(path: Path) -> Iterator[None]:
    try:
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


def _refuse_beyond_limits(end: Place, label: str) -> None:
    """A short sheet may be wider than the columns that are read."""
    rows, columns = end[0] + 1, end[1] + 1
    if rows > MAX_ROWS or rows * columns > MAX_ROWS * MAX_COLUMNS:
        raise InputError(f"{label} goes on past the limit of {MAX_ROWS:,} rows or {MAX_COLUMNS} columns")


def _fill_merged(values: dict[Place, Any], first: Place, last: Place, height: int) -> None:
    """A merged cell holds for each of its rows and columns. But text across columns is a heading."""
    if first not in values:
        return
    value = values[first]
    last_column = first[1] if type(value) is str else min(last[1], MAX_COLUMNS - 1)
    for row in range(first[0], min(last[0] + 1, height)):
        for column in range(first[1], last_column + 1):
            values[row, column] = value


def _as_rows(values: dict[Place, Any]) -> list[list[str]]:
    """All of one length."""
    height = max((row + 1 for row, _ in values), default=0)
    width = max((column + 1 for _, column in values), default=0)
    return [[_as_text(values.get((row, column), "")) for column in range(width)] for row in range(height)]


def _as_text(value: Any) -> str:
    if isinstance(value, str):
        # calamine leaves an .ods file's duration of a day or more as it is written there.
        parts = re.fullmatch(r"PT(\d+)H(\d\d)M(\d\d)(?:\.\d+)?S", value)
        return DateOrTime(":".join(parts.groups())) if parts else as_cell(value)
    if isinstance(value, CellError):
        return error_cell(value.value)
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        sign = "-" if value.days < 0 else ""
        return DateOrTime(f"{sign}{minutes // 60}:{minutes % 60:02}:{seconds:02}")
    if isinstance(value, datetime.date | datetime.time):
        return DateOrTime(str(value).partition(".")[0])
    if isinstance(value, bool):
        return "yes" if value else "no"
    # The exponent keeps a number that is known exactly from looking like one with a thousands mark.
    text = f"{value:.12g}"
    return f"{text}e0" if re.fullmatch(r"-?\d{1,3}\.\d{3}", text) else text
