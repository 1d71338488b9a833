"""Opens one `--rules` or `--add` path, and says which of its parts is which table."""

import os
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import partial
from pathlib import Path

from simkit.errors import InputError
from simkit.inputs.files import settings
from simkit.inputs.values import lookup
from simkit.kit.internal.paths import path_of
from simkit.kit.sheets.choosing import TEXT, WORKBOOKS, Choices, grid_in, with_choices
from simkit.kit.sheets.grids import Grid
from simkit.kit.sheets.headers import plain
from simkit.kit.sheets.rows import headings_of
from simkit.kit.tables import Table

SETTINGS, ABOUT, HELP = "settings", "about", "help"
_FORMS = "an .xlsx, .ods or .xls workbook, a .csv table, a .toml file of settings, or a folder of those two"


@dataclass
class Source:
    grids: dict[str, Grid] = field(default_factory=dict)  # by table
    entries: list[settings.Entry] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)  # sheets or files
    faults: list[str] = field(default_factory=list)


def open_source(given: str, tables: dict[str, Table], needs_table: bool = False) -> Source:
    """`given` is a path, or TABLE=PATH. Either may end with choices after a #."""
    given, choices = with_choices(given, lambda name: os.path.lexists(path_of(name, "--rules")))
    named, equals, rest = given.partition("=")
    table, path = None, path_of(given, "--rules")
    if equals and not os.path.lexists(path):
        table, path = lookup("table", named, tables), path_of(rest, "--rules")
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        raise InputError(f"there is no file or folder {str(path)!r}")
    source, suffix, names = Source(), path.suffix.lower(), [*tables, SETTINGS]
    if path.is_dir():
        _open_folder(path, tables, source)
    elif suffix == ".toml":
        source.entries = settings.from_toml(path)
    elif suffix in TEXT or choices != Choices():
        name = table or _table_of(path, names, choices.sheet)
        _add(source, name, partial(_grid, path, tables, name, choices))
    elif suffix in WORKBOOKS:
        _open_workbook(path, tables, table, source)
    else:
        raise InputError(f"cannot read {path}: rules are {_FORMS}. Save it as one of them")
    if table or needs_table:
        source.grids = {name: grid for name, grid in source.grids.items() if table in (name, None)}
        source.entries = [entry for entry in source.entries if entry.key in ("format", "game")]
    if suffix == ".toml" and (table or needs_table):
        raise InputError(f"{path} holds no table; give settings as --rules {path}")
    if not (source.grids or source.faults or (source.entries and not (table or needs_table))):
        advice = "" if suffix == ".toml" else f" Name each sheet or file after one of: {', '.join(names)}"
        raise InputError(f"{path} has nothing to read.{advice}")
    return source


def _mentioned(title: str, names: Collection[str]) -> list[str]:
    return [
        name for name in names if re.search(rf"(?<![a-z]){re.escape(plain(name))}s?(?![a-z])", plain(title))
    ]


def _table_of(path: Path, names: Sequence[str], sheet: str | None = None) -> str:
    exact = _mentioned(sheet or "", names) or [name for name in names if plain(name) == plain(path.stem)]
    found = exact or _mentioned(path.stem, names) or (list(names[:1]) if len(names) == 2 else [])
    if len(found) != 1:
        advice = f"Name the file after one of {', '.join(names)}, or write TABLE={path}"
        raise InputError(f"cannot tell which table {path} holds. {advice}")
    return found[0]


def _grid(path: Path, tables: dict[str, Table], name: str, choices: Choices) -> Grid:
    headings = headings_of(tables[name], choices.headings) if name in tables else settings.HEADINGS
    return grid_in(path, headings.fit, choices)


def _add(source: Source, name: str, read: Callable[[], Grid]) -> None:
    try:
        if name in (SETTINGS, ABOUT):
            source.entries += settings.from_grid(read(), source.faults)
        else:
            source.grids[name] = read()
    except InputError as error:
        source.faults.append(str(error))


def _assign(titles: dict[str, str], names: Collection[str], within: Path, source: Source) -> dict[str, str]:
    """Which part holds each table. `titles` gives each part's name without its extension."""
    found: dict[str, str] = {}
    for name in names:
        exact = [part for part, title in titles.items() if plain(title) == plain(name)]
        parts = exact or [part for part, title in titles.items() if _mentioned(title, names) == [name]]
        if len(parts) > 1:
            source.faults.append(f"{within}: both {parts[0]!r} and {parts[1]!r} may be {name}; rename one")
        elif parts:
            found[name] = parts[0]
    absent = {plain(name): name for name in names if name not in found}
    for part, title in titles.items():
        if part not in found.values() and plain(title) not in (ABOUT, HELP):
            source.ignored.append(part)
            if near := get_close_matches(plain(title), absent, n=1, cutoff=0.74):
                source.faults.append(f"{within}: {part!r} names no table. Did you mean {absent[near[0]]!r}?")
    return found


def _open_folder(folder: Path, tables: dict[str, Table], source: Source) -> None:
    try:
        files = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~")))
    except OSError as error:
        raise InputError(f"cannot read {folder}: {error.strerror}") from None
    for path in files:
        if path.suffix.lower() == ".toml":
            source.entries += settings.from_toml(path)
        elif path.suffix.lower() not in TEXT:
            source.ignored.append(path.name)
    titles = {path.name: path.stem for path in files if path.suffix.lower() in TEXT}
    for name, file in _assign(titles, [*tables, SETTINGS], folder, source).items():
        _add(source, name, partial(_grid, folder / file, tables, name, Choices()))


def _open_workbook(path: Path, tables: dict[str, Table], table: str | None, source: Source) -> None:
    from simkit.kit.sheets.workbooks import Workbook

    book, names = Workbook(path), [*tables, SETTINGS]
    found = _assign({title: title for title in book.sheets}, names, path, source)
    if (table not in found if table else not found) and not source.faults:
        name, source.ignored = table or _table_of(path, names), []
        _add(source, name, partial(_grid, path, tables, name, Choices()))
    for name, title in found.items():
        _add(source, name, partial(book.grid, title))
    for title in book.sheets:
        # Only the sheet that `export` writes: a designer's own may have the same name.
        if title == ABOUT and max(map(settings.HEADINGS.fit, book.grid(title).rows), default=0) == 2:
            _add(source, ABOUT, partial(book.grid, title))
