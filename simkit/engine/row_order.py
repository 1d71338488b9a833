"""Keeps a table in the order of an enum that names its rows, since the rules will index it by that enum."""

from enum import IntEnum
from functools import cache
from typing import Any, get_args

from simkit.kit import Game
from simkit.kit.internal.lookup import normal
from simkit.kit.settings import member_names
from simkit.kit.tables import Row, Table, tables_of


def in_the_order_of_an_enum(rows: tuple[Row, ...], table: Table, game: Game) -> tuple[Row, ...]:
    """Any rows that a user has added come last. If some have been renamed, the sheet's order holds."""
    own = _names_of(table.default_rows)
    for members in _enums_of(game.rules, game.roles):
        order = {normal(name): place for place, name in enumerate(member_names(members))}
        if order.keys() == own and own <= _names_of(rows):
            return tuple(sorted(rows, key=lambda row: order.get(normal(str(row[0][1])), len(order))))
    return rows


def _names_of(rows: tuple[Row, ...]) -> set[str]:
    return {normal(str(row[0][1])) for row in rows}


@cache
def _enums_of(rules: Any, roles: Any) -> list[type[IntEnum]]:
    """That of the roles, and those of the settings and the columns."""
    records = [rules, *(table.record for table in tables_of(rules).values())]
    hints = [hint for record in records for hint in record._hints.values()]
    found = [roles, *hints, *(inner for hint in hints for inner in get_args(hint))]
    enums = [each for each in found if isinstance(each, type) and issubclass(each, IntEnum)]
    return [each for each in enums if list(map(int, each)) == list(range(len(each)))]
