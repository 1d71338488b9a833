"""A log's grid, with its header found, its rows of data, and a first meaning for each column."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import TypeVar

from simkit.errors import InputError
from simkit.inputs.values import lookup, normal
from simkit.kit import Game
from simkit.kit.sheets.cells import is_blank, readable, tidy
from simkit.kit.sheets.grids import MAX_COLUMNS, Grid, Unreadable
from simkit.kit.sheets.headers import ROWS_SEARCHED
from simkit.studies.playtests import headings
from simkit.studies.playtests.cells import text_of

T = TypeVar("T")
ONLY = "only"  # as in log.csv#only=TITLE
LABELS = ("date", "title", "game", "session")  # these say which game a row is of, and nothing of how it went
_NOT_KNOWN = ("?", "??", "n/a", "na", "nan", "null", "unknown", "not recorded")
_SUMMING_UP = re.compile(r"(?:(?:grand )?totals?|sum|averages?|avg|mean|median):?")
_MAY_BE_DATED = (*LABELS, "start", "end", "minutes", "version")
_DATE_OR_TIME = re.compile(r"\d{4}-\d\d-\d\d.*|\d+:\d\d:00")
_OF_A_TRACKER = re.compile(r".*\bstartposition|no ?win ?stats|object ?id|bgg.*")


@dataclass
class Column:
    place: int
    heading: str
    meaning: str  # "" if it is not read
    whose: str = ""  # the number, letter or name of a player, in a log with columns for each
    is_chosen: bool = False  # by the user, after a #

    @property
    def words(self) -> str:
        return headings.words_of(self.heading)


@dataclass
class Sheet:
    grid: Grid
    game: Game
    header: int
    columns: list[Column]
    rows: list[int] = field(default_factory=list)
    roles: Sequence[str] = ()  # the game's own
    is_by_player: bool = False  # whether it has a row for each player, rather than for each game
    has_other_games: bool = False
    notes: list[str] = field(default_factory=list)

    @property
    def is_from_a_tracker(self) -> bool:
        """There, Length is in minutes, 0 is what nobody filled in, and player 1 need not have gone first."""
        words = {each.words for each in self.columns}
        has_ids = "game name" in words and bool({"play id", "game id"} & words)
        return has_ids or any(map(_OF_A_TRACKER.fullmatch, words))

    def all_of(self, *meanings: str) -> list[Column]:
        return [each for each in self.columns if each.meaning in meanings]

    def column(self, meaning: str, whose: str = "") -> Column | None:
        return next((each for each in self.all_of(meaning) if each.whose == whose), None)

    def read(self, row: int, column: Column | None, convert: Callable[[str], T]) -> T | None:
        """None for an empty cell, or if there is no such column."""
        if column is None:
            return None
        try:
            text = text_of(readable(self.grid.cell(row, column.place)))
            if column.meaning not in _MAY_BE_DATED and _DATE_OR_TIME.fullmatch(text):
                # A spreadsheet makes one of scores such as 10-14, or of winners such as 1/2.
                raise InputError("it holds a date or a time; format the cell as text, and retype it")
            return None if _is_empty(text) else convert(text)
        except InputError as error:
            raise self.fault(row, column, str(error)) from None

    def peek(self, row: int, column: Column) -> str:
        """A cell's text, for judging what its column holds. It is "" if the cell is empty or unreadable."""
        cell = self.grid.cell(row, column.place)
        return "" if isinstance(cell, Unreadable) or _is_empty(tidy(cell)) else text_of(cell)

    def is_filled(self, row: int, column: Column) -> bool:
        return not _is_empty(tidy(self.grid.cell(row, column.place)))

    def texts(self, column: Column) -> list[str]:
        return [text for row in self.rows if (text := self.peek(row, column))]

    def fault(self, row: int, column: Column | None, message: str) -> InputError:
        return InputError(f"{self.grid.where(row, column.place if column else 0)}: {message}")


def _is_empty(text: str) -> bool:
    return is_blank(text) or text.lower() in _NOT_KNOWN


class _TurnedGrid(Grid):
    """Its rows are the columns of the user's file."""

    def where(self, row: int, column: int) -> str:
        return super().where(column, row)


def open_sheet(grid: Grid, game: Game) -> Sheet:
    fits = [headings.fit(row, game) for row in grid.rows[:ROWS_SEARCHED]]
    if sum(map(headings.names_one_game, grid.rows[fits.index(max(fits))] if fits else [])) > 1:
        return _turned(grid, game, fits.index(max(fits)))
    chosen = {normal(heading) for key, heading in grid.headings.items() if heading and key != ONLY}
    for row, cells in enumerate(grid.rows[:ROWS_SEARCHED]):
        fits[row] += len(chosen & {normal(tidy(cell)) for cell in cells})
    if not any(fits):
        wanted = "players, winner, scores, length, minutes and version"
        raise InputError(f"{grid.label} has no header row. It needs one with some of: {wanted}")
    return _with_header(grid, game, fits.index(max(fits)))


def _turned(grid: Grid, game: Game, header: int) -> Sheet:
    """For a score sheet with a column for each game, and one beside them that holds the headings."""
    columns = [list(cells) for cells in zip_longest(*grid.rows, fillvalue="")]
    games = [place for place, cells in enumerate(columns) if headings.names_one_game(cells[header])]
    others = [place for place, cells in enumerate(columns) if place not in games and any(cells[header + 1 :])]
    if not others:
        raise InputError(f"{grid.label} has a column for each game, so it needs one that names the rows")
    before = [place for place in others if place < games[0]]
    names = before[-1] if before else others[0]
    rows = [cells if place in (names, *games) else [] for place, cells in enumerate(columns)]
    rows[names][: header + 1] = [*[""] * header, "Game"]
    return _with_header(_TurnedGrid(grid.label, rows, headings=grid.headings), game, names)


def _with_header(grid: Grid, game: Game, header: int) -> Sheet:
    cells = [tidy(cell) for cell in grid.rows[header][:MAX_COLUMNS]]
    columns = [
        Column(place, cell, *headings.meaning_of(cell, game)) for place, cell in enumerate(cells) if cell
    ]
    _follow_choices(grid, columns)
    sheet = Sheet(grid, game, header, columns)
    sheet.rows = list(_rows_of_data(sheet))
    return sheet


def _follow_choices(grid: Grid, columns: list[Column]) -> None:
    """As in log.csv#minutes=How long. With no heading, as in #minutes=, no column has that meaning."""
    for key, heading in grid.headings.items():
        if key == ONLY:
            continue
        meaning = lookup("column", key, headings.MEANINGS)
        wanted = heading and lookup(f"heading in {grid.label}:", heading, [each.heading for each in columns])
        for column in columns:
            if column.heading == wanted:
                column.meaning, column.whose, column.is_chosen = meaning, "", True
            elif column.meaning == meaning and not column.is_chosen:
                column.meaning, column.whose, column.is_chosen = "", "", True


def _rows_of_data(sheet: Sheet) -> Iterator[int]:
    """Without blank rows, the header again, rows of totals, or a remark that has a row to itself."""
    grid, header = sheet.grid, [normal(tidy(cell)) for cell in sheet.grid.rows[sheet.header]]
    first = 0 if isinstance(grid, _TurnedGrid) else sheet.header + 1
    for row in range(first, len(grid.rows)):
        cells = [normal(tidy(cell)) for cell in grid.rows[row]]
        filled = [cell for cell in cells if cell]
        if not filled or cells == header or any(map(_SUMMING_UP.fullmatch, [*cells[:2], filled[0]])):
            continue
        if len(filled) == 1 and _is_a_remark(sheet, row):
            sheet.notes.append(f"row {row + 1} was taken for a remark, and skipped.")
            continue
        if grid.is_delimited and any(cells[len(header) :]):
            advice = "put quotes round a cell that holds the separator"
            raise InputError(f"{grid.label}, row {row + 1}: this row is longer than the header; {advice}")
        yield row


def _is_a_remark(sheet: Sheet, row: int) -> bool:
    text = sheet.peek(row, sheet.columns[0])
    return len(sheet.columns) > 1 and (
        text.startswith(("#", "```", "---")) or len(re.findall(r"[^\W\d]{2,}", text)) > 3
    )
