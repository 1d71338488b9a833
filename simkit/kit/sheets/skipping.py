"""Tells the cards of a sheet from its headings, notes and totals."""

import re
from collections.abc import Mapping

from simkit.kit.internal.lookup import normal
from simkit.kit.sheets.cells import tidy
from simkit.kit.sheets.grids import Grid, Unreadable
from simkit.kit.sheets.headers import plain

_TOTAL = re.compile(
    r"((grand|sub|deck) ?)?(totals?|sum|average|avg)( (cards|copies|count|rows|tiles|in deck))?( ?\(.*\))?:?"
)


def is_no_card(grid: Grid, header_row: int, number: int, places: Mapping[str, int]) -> bool:
    """`places` gives the columns that are read."""
    header, row = grid.rows[header_row], grid.rows[number]
    cells = {column: grid.cell(number, place) for column, place in places.items()}
    filled = {column: cell for column, cell in cells.items() if tidy(cell)}
    if "name" in places and "name" not in filled:
        return True
    if all(plain(cell) == plain(header[places[column]]) for column, cell in filled.items()):
        return True  # the header again
    if list(filled) == ["name"]:
        is_alone = _filled(row) == 1 and (_filled(header) > 2 or "copies" in places)
        if is_alone or ("copies" in places and len(places) > 2):
            return True  # a heading or a note
    labels = [filled["name"]] if "name" in filled else row
    others = [cell for cell in filled.values() if not _is_a_total(cell) and not isinstance(cell, Unreadable)]
    has_a_phrase = any(re.search(r"[^\W\d]{3} ", tidy(cell)) for cell in others)
    return any(map(_is_a_total, labels)) and not has_a_phrase


def _filled(row: list[str]) -> int:
    return sum(bool(tidy(cell)) for cell in row)


def _is_a_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(normal(tidy(cell))))
