"""A sheet or a CSV file as a grid of text, however it was saved."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from simkit.errors import InputError
from simkit.kit.internal.paths import note_read

MAX_TEXT_BYTES = 10 * 2**20
MAX_ROWS = 10_000
MAX_COLUMNS = 500
_DELIMITERS = ",;\t|"
_ERROR_VALUE = re.compile(r"#(VALUE!|REF!|DIV/0!|N/A|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:\d{3}")


class Unreadable(str):
    """A cell that holds no usable value. Its text says why."""


class DateOrTime(str):
    """A workbook's date, time or duration, as in 2024-03-04, 2024-03-04 19:30:00, 19:30:00 or 0:35:20."""


@dataclass(frozen=True)
class Grid:
    label: str  # the file, and the sheet if there is one
    rows: list[list[str]]
    is_delimited: bool = False
    encoding: str | None = None  # of a text file
    headings: Mapping[str, str] = field(default_factory=dict)  # that the user chose, by column. "" is none.
    sheet: str | None = None  # of a workbook

    def cell(self, row: int, column: int) -> str:
        cells = self.rows[row]
        return cells[column] if column < len(cells) else ""

    def where(self, row: int, column: int) -> str:
        return f"{self.label}, cell {cell_name(row, column)}"


def cell_name(row: int, column: int) -> str:
    from openpyxl.utils import get_column_letter

    return f"{get_column_letter(column + 1)}{row + 1}"


def as_cell(text: str) -> str:
    return error_cell(text) if _ERROR_VALUE.fullmatch(text.strip()) else text


def error_cell(shown: str) -> Unreadable:
    return Unreadable(f"it holds the error {shown.strip()}")


def encoding_note(grid: Grid, names: Iterable[str] = ()) -> str | None:
    """The encoding of a file that is not Unicode is a guess, so the reader is shown some of what it gave."""
    if grid.encoding is None or grid.encoding.startswith(("utf", "ascii")):
        return None
    cells = (" ".join(cell.split()) for row in grid.rows for cell in row)
    accented = list(dict.fromkeys(text for text in (*names, *cells) if not text.isascii()))
    if not accented:
        return None
    shown = ", ".join(repr(text[:40]) for text in accented[:3])
    return (
        f"the file is not Unicode, and was read as {grid.encoding}, which gives {shown}. If that is wrong,"
        " save it as CSV UTF-8, or name its encoding after the file's name, as in #encoding=cp1252"
    )


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is not a file")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from None
    note_read(path)
    if len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {limit // 2**20} MB")
    return data


def read_text(path: Path) -> str:
    return _decoded(path)[0]


def _decoded(path: Path, encoding: str | None = None) -> tuple[str, str]:
    """The text, and its encoding."""
    import chardet

    data = read_bytes(path, MAX_TEXT_BYTES)
    if encoding is None:
        # Older eras add code pages of DOS and the first Macs, for which short files are often mistaken.
        era = chardet.EncodingEra.MODERN_WEB
        found = chardet.detect(data, encoding_era=era, max_bytes=MAX_TEXT_BYTES, compat_names=False)
        encoding = found["encoding"]
    advice = "Save it as CSV UTF-8 or as .xlsx"
    try:
        if encoding is None or "\0" in (text := data.decode(encoding)):
            raise InputError(f"{path} is not text in an encoding that simkit knows. {advice}")
    except LookupError:
        raise InputError(f"{path}: there is no encoding called {encoding!r}") from None
    except UnicodeError:
        raise InputError(f"{path} is not text in the encoding {encoding}. {advice}") from None
    return text.lstrip("\ufeff").rstrip("\x1a"), codecs.lookup(encoding).name


def read_csv(path: Path, fit: Callable[[list[str]], float], encoding: str | None = None) -> Grid:
    """The delimiter is the one under which some row `fit`s a header best."""
    text, encoding = _decoded(path, encoding)
    delimiters = _DELIMITERS
    if stated := re.match(r'\s*"?sep=(.)"?[^\r\n]*', text, re.IGNORECASE):
        delimiters = stated[1]
        text = text[stated.end() :]  # the line stays, blank, so that rows keep their numbers
    start = text[: 2**16]
    delimiter = max(delimiters, key=lambda each: max(map(fit, _rows(start, each, path)[:100]), default=0))
    rows = _rows(text + "\n\uffff", delimiter, path)
    if rows[-1] != ["\uffff"]:
        raise InputError(f'{path}, row {len(rows)}: a cell opens with " and never closes')
    del rows[-1]
    while rows and not "".join(rows[-1]).strip():
        del rows[-1]
    if len(rows) > MAX_ROWS:
        raise InputError(f"{path} has {len(rows):,} rows; the limit is {MAX_ROWS:,}")
    return Grid(
        str(path), [[as_cell(cell) for cell in row] for row in rows], is_delimited=True, encoding=encoding
    )


def _rows(text: str, delimiter: str, path: Path) -> list[list[str]]:
    try:
        lines = io.StringIO(text, newline="")
        return list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    except (csv.Error, ValueError) as error:
        raise InputError(f"{path} cannot be read as CSV: {error}") from None
