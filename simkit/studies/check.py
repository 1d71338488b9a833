"""`check`: were my rule files read as I meant, and are my game and my policies sound?"""

from typing import Any

from simkit import games
from simkit.engine.conformance import CHECKS, faults
from simkit.engine.conformance.suite import Suite
from simkit.inputs.files.layers import Reading
from simkit.inputs.matches import Paths, Settings, read_game, read_rules
from simkit.kit import Game
from simkit.kit.ruleset import Ruleset
from simkit.render.check_page import check_page
from simkit.render.progress import announce
from simkit.runner.interrupts import interruptible
from simkit.studies.changes import changes_between
from simkit.studies.rehearsal import stop_if_rehearsing
from simkit.studies.result import Result, envelope

_OF_THE_RULES = ("resample", "settings")


def check(
    game: str | Game,
    *,
    players: int | str | None = None,
    rules: Paths = None,
    add: Paths = None,
    set: Settings = None,
    plugin: Paths = None,
) -> Result:
    """The result holds the DataFrames `sheets`, `changes` and `checks`. Its JSON has `passed`."""
    found = read_game(game, plugin)
    ruleset, reading = read_rules(found, players, set, rules, add)
    stop_if_rehearsing()
    own = games.added_policies(found)
    only_reads = own == [] and bool(rules or add or set)
    checks = (
        [] if only_reads else interruptible(lambda _: _run_checks(ruleset, own or None, players is not None))
    )
    tables = {"sheets": _sheets(reading), "changes": _changes(ruleset), "checks": checks}
    summary = envelope("check", ruleset.assumptions()) | {"game": found.name, "title": found.title, **tables}
    summary |= {"ignored": reading.ignored, "passed": not any(each["faults"] for each in checks)}
    return Result(summary, tables, check_page)


def _run_checks(ruleset: Ruleset, policies: list[str] | None, one_count: bool) -> list[dict[str, Any]]:
    suite = Suite(
        ruleset.game, base=ruleset, only=policies, player_counts=[ruleset.players] if one_count else None
    )
    rows: list[dict[str, Any]] = []
    for name in CHECKS:
        if policies is None or name not in _OF_THE_RULES:
            announce(f"Checking: {name}")
            rows.append({"check": name, "faults": faults(suite, name)})
            if name == "plays" and rows[-1]["faults"]:
                break  # the others would only stumble on the same fault
    return rows


def _sheets(reading: Reading) -> list[dict[str, Any]]:
    return [
        {
            "source": sheet.source,
            "table": sheet.table,
            "rows": len(sheet.rows),
            "columns_inherited": sheet.inherited,
            "columns_ignored": sheet.ignored,
            "rows_skipped": [{"row": row, "name": name} for row, name in sheet.skipped.items()],
        }
        for sheet in reading.sheets
    ]


def _changes(ruleset: Ruleset) -> list[dict[str, Any]]:
    return changes_between(Ruleset(ruleset.game, ruleset.players), ruleset)
