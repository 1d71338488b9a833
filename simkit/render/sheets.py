"""CSV files that open safely in a spreadsheet."""

import csv
from collections.abc import Mapping, Sequence
from io import StringIO
from pathlib import Path
from typing import Any


def _as_text(cell: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r")) else cell


def csv_text(rows: Sequence[Mapping[str, Any]], header_if_empty: Sequence[str]) -> str:
    """To be saved as UTF-8.

    Excel reads accents rightly only after a byte order mark, and ASCII needs none.
    """
    written = StringIO()
    writer = csv.writer(written, lineterminator="\n")
    writer.writerow(rows[0] if rows else header_if_empty)
    writer.writerows(map(_as_text, row.values()) for row in rows)
    text = written.getvalue()
    return text if text.isascii() else f"\ufeff{text}"


def write_csv(path: Path, rows: Sequence[Mapping[str, Any]], header_if_empty: Sequence[str]) -> None:
    path.write_bytes(csv_text(rows, header_if_empty).encode())
