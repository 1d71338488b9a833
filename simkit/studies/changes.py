"""What two sets of rules differ in."""

from typing import Any

from simkit.kit.ruleset import Ruleset
from simkit.kit.tables import tables_of


def changes_between(before: Ruleset, after: Ruleset) -> list[dict[str, Any]]:
    """A row for each setting, cell or row in which two sets of rules differ."""
    rows: list[dict[str, Any]] = [
        {"change": "changed", "key": key, "before": before.values[key], "after": value}
        for key, value in after.values.items()
        if before.values.get(key, value) != value
    ]
    for table in tables_of(after.game.rules):
        old, new = ({row["name"]: row for row in each.rows(table)} for each in (before, after))
        for name in {**old, **new}:
            if name in old and name in new:
                rows += [
                    {
                        "change": "changed",
                        "key": f"{table}.{name}.{column}",
                        "before": old[name][column],
                        "after": value,
                    }
                    for column, value in new[name].items()
                    if old[name][column] != value
                ]
            else:
                change = "added" if name in new else "removed"
                rows.append({"change": change, "key": f"{table}.{name}", "before": None, "after": None})
        if [name for name in old if name in new] != [name for name in new if name in old]:
            rows.append({"change": "reordered", "key": table, "before": None, "after": None})
    return rows
