"""Which grid of a file holds a table, and what a user may say about that after a # in its name."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from simkit.errors import InputError
from simkit.kit.internal.lookup import lookup
from simkit.kit.sheets.grids import Grid, read_csv
from simkit.kit.sheets.headers import ROWS_SEARCHED

TEXT, WORKBOOKS = (".csv", ".tsv", ".txt", ".tab"), (".xlsx", ".xlsm", ".ods", ".xls")


@dataclass(frozen=True)
class Choices:
    """As in `cards.xlsx#Main deck,copies=Num`."""

    sheet: str | None = None
    encoding: str | None = None
    headings: Mapping[str, str] = field(default_factory=dict)  # by column


def with_choices(given: str, exists: Callable[[str], bool] = os.path.lexists) -> tuple[str, Choices]:
    """A name is split at the first # that follows a sheet's extension, unless there is such a file."""
    for place, character in enumerate(given):
        if character == "#" and given[:place].lower().endswith((*TEXT, *WORKBOOKS)) and not exists(given):
            parts = [part.partition("=") for part in given[place + 1 :].split(",")]
            named = {key.strip(): value.strip() for key, equals, value in parts if equals}
            sheet = ",".join(key for key, equals, _ in parts if not equals).strip()
            return given[:place], Choices(sheet or None, named.pop("encoding", None), named)
    return given, Choices()


def grid_in(path: Path, fit: Callable[[list[str]], float], choices: Choices) -> Grid:
    """Of a workbook, the sheet that was chosen, or else the one whose header fits. `fit` scores a row."""
    if path.suffix.lower() not in WORKBOOKS:
        if choices.sheet:
            raise InputError(f"{path} is not a workbook, so it has no sheet {choices.sheet!r}")
        return replace(read_csv(path, fit, choices.encoding), headings=choices.headings)
    from simkit.kit.sheets.workbooks import Workbook

    book = Workbook(path)
    if choices.sheet:
        return replace(
            book.grid(lookup(f"sheet in {path}:", choices.sheet, book.sheets)), headings=choices.headings
        )
    grids = {title: book.grid(title) for title in book.sheets}
    fits = {title: max(map(fit, grid.rows[:ROWS_SEARCHED]), default=0) for title, grid in grids.items()}
    # A sheet of notes may well have one cell that looks like a heading, but hardly two.
    fitting = [title for title in grids if fits[title] >= min(2, int(max(fits.values())))]
    if len(fitting) != 1:
        advice = (
            f"Choose one of {', '.join(fitting)}, as in {path}#{fitting[0]}" if fitting else "It has none"
        )
        raise InputError(f"cannot tell which sheet of {path} to read. {advice}")
    return replace(grids[fitting[0]], headings=choices.headings)
