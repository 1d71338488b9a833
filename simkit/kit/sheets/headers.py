"""Finds the header of a grid, and which column is which. Nothing is ever taken by its position."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches

from simkit.errors import InputError
from simkit.kit.internal.lookup import lookup, normal
from simkit.kit.sheets.cells import tidy
from simkit.kit.sheets.grids import MAX_COLUMNS, Grid

ROWS_SEARCHED = 100


def as_a_choice(heading: str) -> str:
    """As it can be written after a file's name, where a comma parts the choices and a slash the folders."""
    return " ".join(re.sub(r"[,/\\]", " ", tidy(heading)).split())


def plain(heading: str) -> str:
    """Without case, a unit in brackets, a closing mark or a plural s."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", as_a_choice(heading)[:200])
    return normal(re.sub(r"(?<=.)\s*[(\[][^()\[\]]*[)\]]$|[:*?.]+$", "", text)).removesuffix("s")


def resembling(text: str, names: Collection[str]) -> str | None:
    """The name that some text may have been meant for: misspelt, cut short, or with other words."""
    spelt, by_spelling = plain(text), {plain(name): name for name in names}
    near = get_close_matches(spelt, by_spelling, n=1, cutoff=0.74)
    near += [each for each in by_spelling if len(spelt) >= 3 and each.startswith(spelt)]
    near += [each for each in by_spelling if re.search(rf"\b{re.escape(each)}s?\b", spelt)]
    return by_spelling[near[0]] if near else None


@dataclass
class Header:
    row: int
    places: dict[str, int] = field(default_factory=dict)  # by column
    ignored: list[str] = field(default_factory=list)
    unread: dict[int, str] = field(default_factory=dict)  # the same, by place
    faults: list[str] = field(default_factory=list)


class Headings:
    """The headings that each column may have. The first column is the one that names a row."""

    def __init__(
        self,
        columns: Mapping[str, Collection[str]],
        chosen: Mapping[str, str] | None = None,
        needs_a_key: bool = True,
        usual: Mapping[str, str] | None = None,
    ) -> None:
        """`chosen` gives a column the one heading that it is under, or "" for none.

        `usual` gives the headings of the game's own sheet, which a later version of it will have too.
        """
        self.columns, self.key, self._needs_a_key = columns, next(iter(columns)), needs_a_key
        self.chosen = {
            lookup("column", column, columns): heading for column, heading in (chosen or {}).items()
        }
        known = {lookup("column", column, columns): heading for column, heading in (usual or {}).items()}
        self._exact = {
            normal(as_a_choice(heading)): column
            for column, heading in (known | self.chosen).items()
            if heading and (column in self.chosen or plain(heading) not in map(plain, self.chosen.values()))
        }
        for column in columns:
            has_a_twin = sum(plain(other) == plain(column) for other in columns) > 1  # as tag has in tags
            if (column == self.key or has_a_twin) and column not in self.chosen:
                self._exact.setdefault(normal(column), column)
        self._meanings = {plain(other): name for name, others in columns.items() for other in others}
        self._meanings |= {plain(name): name for name in columns}
        self._meanings = {
            heading: name for heading, name in self._meanings.items() if name not in self.chosen
        }
        self._meanings |= {plain(heading): name for name, heading in self.chosen.items() if heading}

    def meaning(self, heading: str) -> str | None:
        return self._meanings.get(plain(heading))

    def fit(self, row: list[str]) -> int:
        return len(set(self._columns_of([cell for cell in row[:MAX_COLUMNS] if cell])) - {None})

    def _columns_of(self, cells: list[str]) -> list[str | None]:
        """A heading just as it was chosen, or the key's own, outranks any other for its column."""
        exact = [self._exact.get(normal(as_a_choice(cell))) for cell in cells]
        likely = [None if self.meaning(cell) in exact else self.meaning(cell) for cell in cells]
        return [first or second for first, second in zip(exact, likely, strict=True)]

    def find(self, grid: Grid) -> Header:
        fits = [self.fit(row) for row in grid.rows[:ROWS_SEARCHED]]
        if not any(fits):
            wanted = ", ".join(self.columns)
            raise InputError(f"{grid.label} has no header row. It needs one with some of: {wanted}")
        header = Header(fits.index(max(fits)))
        cells = grid.rows[header.row][:MAX_COLUMNS]
        unknown = []
        for place, (cell, column) in enumerate(zip(cells, self._columns_of(cells), strict=True)):
            if column is None:
                if tidy(cell):
                    unknown.append((place, tidy(cell)))
            elif header.places.setdefault(column, place) != place:
                first = tidy(cells[header.places[column]])
                header.faults.append(
                    f"{grid.where(header.row, place)}: {tidy(cell)!r} and {first!r} both give {column}"
                )
        for column, heading in self.chosen.items():
            if heading and column not in header.places:
                header.faults.append(
                    f"{grid.label}, row {header.row + 1}: there is no heading {heading!r} for {column}"
                )
        missing = [
            column for column in self.columns if column not in header.places and column not in self.chosen
        ]
        for place, heading in unknown:
            header.ignored.append(heading)
            header.unread[place] = heading
            if meant := resembling(heading, missing):
                hint = (
                    f"Did you mean {meant!r}? Say so with #{meant}={heading} after the file's name."
                    " If not, add that column or rename this one"
                )
                header.faults.append(f"{grid.where(header.row, place)}: unknown column {heading!r}. {hint}")
        if self.key in missing and self._needs_a_key and not header.faults:
            header.faults.append(
                f"{grid.label}, row {header.row + 1}: the header needs a column {self.key!r}"
            )
        return header
