"""A sheet or a CSV file as a grid of text, however it was saved."""

import csv
import io
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from simkit.errors import InputError
from simkit.kit.paths import note_read

MAX_TEXT_BYTES = 10 * 2**20
MAX_ROWS = 10_000
MAX_COLUMNS = 500
# Those that Excel writes on Windows, but for the other Latin code pages. With those allowed, a quarter of
# small files in Windows-1252 were misread.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1251", "cp1252", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "cp949", "gb18030", "big5hkscs"),
)
_DELIMITERS = ",;\t|"
_ERROR_VALUE = re.compile(r"#(VALUE!|REF!|DIV/0!|N/A|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:\d{3}")


class Unreadable(str):
    """A cell that holds no usable value. Its text says why."""


@dataclass(frozen=True)
class Grid:
    label: str  # the file, and the sheet if there is one
    rows: list[list[str]]
    is_delimited: bool = False
    encoding: str | None = None  # of a text file
    headings: Mapping[str, str] = field(default_factory=dict)  # that the user chose, by column. "" is none.

    def cell(self, row: int, column: int) -> str:
        cells = self.rows[row]
        return cells[column] if column < len(cells) else ""

    def where(self, row: int, column: int) -> str:
        from openpyxl.utils import get_column_letter

        return f"{self.label}, cell {get_column_letter(column + 1)}{row + 1}"


def as_cell(text: str) -> str:
    return Unreadable(f"it holds the error {text.strip()}") if _ERROR_VALUE.fullmatch(text.strip()) else text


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

    data = read_bytes(path, MAX_TEXT_BYTES).rstrip(b"\x1a")
    if encoding is None:
        found = chardet.detect(
            data, include_encodings=_ENCODINGS, max_bytes=MAX_TEXT_BYTES, compat_names=False
        )
        encoding = found["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except LookupError:
        raise InputError(f"{path}: there is no encoding called {encoding!r}") from None
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise InputError(
            f"{path} is not text in an encoding that simkit knows. Save it as CSV UTF-8 or as .xlsx"
        )
    return text.lstrip("\ufeff").rstrip("\x1a"), encoding


def read_csv(path: Path, fit: Callable[[list[str]], int], encoding: str | None = None) -> Grid:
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
