"""Faults in columns of text that only show once every table is known."""

from collections.abc import Iterator, Sequence

from simkit.errors import InputError
from simkit.kit.notation import Namer
from simkit.kit.sheets.cells import bare, tidy
from simkit.kit.sheets.rows import Row, Sheet
from simkit.kit.sheets.text_columns import TextColumn
from simkit.kit.tables import Table


def faults_in(table: Table, rows: Sequence[Row], namer: Namer, sheets: Sequence[Sheet]) -> Iterator[str]:
    """`sheets` are those that a user gave, so that a fault can name its cell."""
    for key, column in table.text_columns.items():
        if column.is_free_text:
            yield from _spelt_two_ways(table, column, rows, sheets)
            continue
        known = column.known(namer)
        for row in rows:
            try:
                column.items(str(row.get(key, column.default)), known)
            except InputError as error:
                yield f"{table.where(row, key, sheets)}: {error}"


def _spelt_two_ways(
    table: Table, column: TextColumn, rows: Sequence[Row], sheets: Sequence[Sheet]
) -> Iterator[str]:
    """Rules compare text exactly, so a cell that says "Unit" for "unit" would never match."""
    known, own = column.known(), [dict(row) for row in table.default_rows]
    first: dict[str, tuple[str, Row | None]] = {
        _spelling(item): (item, None) for item in column.items(column.default, known)
    }
    told = set()
    for row in (*own, *rows):
        for item in column.items(str(row.get(column.key, column.default)), known):
            usual, source = first.setdefault(_spelling(item), (item, row))
            if item != usual and (row["name"], item) not in told:
                told.add((row["name"], item))
                other = "the column's default" if source is None else table.where(source, column.key, sheets)
                yield (
                    f"{table.where(row, column.key, sheets)}: {item!r} differs only in case, spacing or"
                    f" punctuation from {usual!r} in {other}. The rules would tell them apart, so spell"
                    " them alike"
                )


def _spelling(text: str) -> str:
    return bare(tidy(text)).casefold()
