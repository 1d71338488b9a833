"""Finds the header of a playtest log, and what each of its columns is."""

import re
from dataclasses import dataclass, field

from simkit.errors import InputError
from simkit.inputs.values import lookup, normal
from simkit.kit import Game
from simkit.kit.sheets.cells import tidy
from simkit.kit.sheets.grids import MAX_COLUMNS, Grid
from simkit.kit.sheets.headers import ROWS_SEARCHED

_COUNT_OF = r"(?:(?:number|no|num|n|total) (?:of )?)?"
_SCORE = r"(?:final |total )?(?:scores?|points|vps?|victory points|UNIT)"
_SEAT = r"(?:p|player|seat) ?(\d)"
# Each is matched against a whole heading, in this order.
_MEANINGS = {
    "players": rf"{_COUNT_OF}players|player count",
    "rounds": rf"{_COUNT_OF}rounds(?: played)?",
    "length": rf"{_COUNT_OF}(?:turns|LENGTH)(?: played| taken)?|(?:game )?length",
    "minutes": r"(?:(?:play|playing|game|total) ?)?(?:minutes|mins?|time|duration)",
    "version": r"(?:rules? )?(?:version|ver|edition|build)|rules",
    "game": r"(?:game|session|playtest|test|match|play)(?: (?:id|no|number))?|id",
    "winner": r"winners?|winning (?:seat|player)|winner seat|won by|who won",
    "won": r"won|win|result",
    "place": r"place|rank",
    "seat": r"seat(?: number)?|(?:turn |player |seat )?order",
    "player": r"player(?: name)?|name",
    "score": _SCORE,
    "top score": r"(?:winning|winners?(?: s)?|top|high) (?:score|points)",
}
_OF_A_SEAT = {
    "score": rf"{_SCORE} ?(?:p|player |seat )?(\d)|{_SEAT}(?: s)? {_SCORE}",
    "player": rf"{_SEAT}(?: name)?",
}


@dataclass
class Columns:
    row: int
    places: dict[str, int] = field(default_factory=dict)  # by meaning, as in "length" or "score 2"
    ignored: list[str] = field(default_factory=list)


def _meaning(heading: str, game: Game) -> str | None:
    text = tidy(heading)[:200].replace("#", " number ")
    is_in_minutes = re.search(r"[(\[]\s*min", text, re.IGNORECASE)
    text = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|[(\[].*?[)\]]|[^\w ]", " ", text)
    text = " ".join(normal(text).split())

    def matches(pattern: str) -> re.Match[str] | None:
        pattern = pattern.replace("UNIT", re.escape(normal(game.score_unit)))
        return re.fullmatch(pattern.replace("LENGTH", re.escape(normal(game.unit))), text)

    for meaning, pattern in _OF_A_SEAT.items():
        if found := matches(pattern):
            return f"{meaning} {next(filter(None, found.groups()))}"
    plain = next((meaning for meaning, pattern in _MEANINGS.items() if matches(pattern)), None)
    if plain == "rounds" and game.unit == "rounds":
        return "length"
    return "minutes" if plain == "length" and is_in_minutes else plain


def fit(row: list[str], game: Game) -> int:
    return len({_meaning(cell, game) for cell in row[:MAX_COLUMNS] if cell} - {None})


def find_columns(grid: Grid, game: Game) -> Columns:
    fits = [fit(row, game) for row in grid.rows[:ROWS_SEARCHED]]
    if not any(fits):
        wanted = "players, winner, scores, length, minutes and version"
        raise InputError(f"{grid.label} has no header row. It needs one with some of: {wanted}")
    columns = Columns(fits.index(max(fits)))
    cells = grid.rows[columns.row][:MAX_COLUMNS]
    chosen = {
        normal(heading): lookup("column", meaning, _MEANINGS)
        for meaning, heading in grid.headings.items()
        if heading
    }
    for place, cell in enumerate(cells):
        meaning = chosen.get(normal(tidy(cell))) or _meaning(cell, game)
        if meaning is None or (meaning in grid.headings and normal(tidy(cell)) not in chosen):
            columns.ignored += filter(None, [tidy(cell)])
        elif columns.places.setdefault(meaning, place) != place and meaning != "game":
            first = tidy(cells[columns.places[meaning]])
            raise InputError(
                f"{grid.where(columns.row, place)}:"
                f" {tidy(cell)!r} and {first!r} both give the {meaning}; rename one"
            )
    return columns
