"""What two sets of rules differ in."""

from collections.abc import Sequence
from typing import Any, Literal, TypedDict

from simkit.engine.ruleset import Ruleset
from simkit.kit.tables import tables_of
from simkit.render.page import Table
from simkit.render.words import written


class Change(TypedDict):
    change: Literal["changed", "added", "removed", "reordered"]
    key: str
    before: Any  # both are None unless a value changed
    after: Any


def changed(key: str, before: Any, after: Any) -> Change:
    return {"change": "changed", "key": key, "before": before, "after": after}


def changes_between(before: Ruleset, after: Ruleset) -> list[Change]:
    """One for each setting, cell or row in which two sets of rules differ."""
    changes = [
        changed(key, before.values[key], value)
        for key, value in after.values.items()
        if before.values.get(key, value) != value
    ]
    for table in tables_of(after.game.rules):
        changes += _changes_in_table(table, before, after)
    return changes


def _changes_in_table(table: str, before: Ruleset, after: Ruleset) -> list[Change]:
    old = {row["name"]: row for row in before.rows(table)} if table in tables_of(before.game.rules) else {}
    new = {row["name"]: row for row in after.rows(table)}
    changes: list[Change] = []
    for name in old | new:
        key = f"{table}.{name}"
        if name not in old:
            changes.append({"change": "added", "key": key, "before": None, "after": None})
        elif name not in new:
            changes.append({"change": "removed", "key": key, "before": None, "after": None})
        else:
            for column, value in new[name].items():
                if old[name].get(column, value) != value:
                    changes.append(changed(f"{key}.{column}", old[name][column], value))
    if [name for name in old if name in new] != [name for name in new if name in old]:
        changes.append({"change": "reordered", "key": table, "before": None, "after": None})
    return changes


def changes_table(changes: Sequence[Change]) -> Table:
    rows = []
    for each in changes:
        values = ["" if value is None else written(value) for value in (each["before"], each["after"])]
        rows.append([each["change"], each["key"], *values])
    return Table(["Change", "What", "From", "To"], rows)
