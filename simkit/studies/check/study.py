from dataclasses import dataclass

from simkit import games
from simkit.engine.build import Mode
from simkit.engine.builtin_policies import contender_of
from simkit.engine.conformance import CHECKS, faults
from simkit.engine.conformance.suite import Suite
from simkit.engine.ruleset import Ruleset
from simkit.errors import RunError
from simkit.inputs.files.layers import Reading
from simkit.inputs.matches import read_rules
from simkit.render.progress import announce
from simkit.runner.interrupts import interruptible
from simkit.stepping.leaks import leaks_in
from simkit.stepping.visibility import KindName
from simkit.studies.check.options import Options
from simkit.studies.check.result import CheckResult
from simkit.studies.check.summary import CheckRow, CheckSummary, SheetRow
from simkit.studies.common import planning
from simkit.studies.common.changes import changes_between
from simkit.studies.common.declaration import Study
from simkit.studies.common.summary import envelope

_CHECKS = (*CHECKS, "log")
_OF_THE_RULES = ("resample", "secrets", "log", "meanings", "settings")  # these say nothing about a policy


@dataclass(frozen=True)
class Plan:
    ruleset: Ruleset
    reading: Reading
    checks: list[str]
    policies: list[str] | None  # None for all the game's
    player_counts: list[int] | None  # likewise


def plan(options: Options) -> Plan:
    ruleset, reading = read_rules(planning.rule_inputs_of(options))
    added = games.added_policies(ruleset.game)  # None unless the game is a shipped one
    if added:
        checks = [name for name in _CHECKS if name not in _OF_THE_RULES]
    elif added is not None and (options.rules or options.add or options.set):
        checks = []  # the code is all simkit's, so the question is only how the files were read
    else:
        checks = list(_CHECKS)
    player_counts = None if options.players is None else [ruleset.players]
    return Plan(ruleset, reading, checks, added or None, player_counts)


def execute(plan: Plan) -> CheckResult:
    ruleset = plan.ruleset
    checks = interruptible(lambda halt: _run_checks(plan)) if plan.checks else []
    summary: CheckSummary = {
        **envelope("check", ruleset.assumptions()),
        "game": ruleset.game.name,
        "title": ruleset.game.title,
        "sheets": _sheets(plan.reading),
        "changes": changes_between(Ruleset(ruleset.game, ruleset.players), ruleset),
        "checks": checks,
        "ignored": plan.reading.ignored,
        "passed": not any(each["faults"] for each in checks),
    }
    return CheckResult(summary)


def _run_checks(plan: Plan) -> list[CheckRow]:
    suite = Suite(plan.ruleset.game, base=plan.ruleset, only=plan.policies, player_counts=plan.player_counts)
    rows: list[CheckRow] = []
    for name in plan.checks:
        announce(f"Checking: {name}")
        found = _leaks(suite) if name == "log" else faults(suite, name)
        rows.append({"check": name, "faults": found})
        if name == "plays" and found:
            break  # the others would only stumble on the same fault
    return rows


def _leaks(suite: Suite) -> list[str]:
    found: dict[KindName, str] = {}
    for players in suite.player_counts:
        match = suite.match(contender_of(suite.game, "random"), players)
        try:
            found |= leaks_in(match, suite.builds[Mode.CHECKED])
        except RunError as error:
            return [str(error)]
    return list(found.values())


def _sheets(reading: Reading) -> list[SheetRow]:
    return [
        {
            "source": sheet.source,
            "table": sheet.table,
            "rows": len(sheet.rows),
            "encoding": sheet.encoding,
            "notes": sheet.notes,
            "columns_inherited": sheet.inherited,
            "columns_ignored": sheet.ignored,
            "rows_skipped": [{"row": row, "name": name} for row, name in sheet.skipped.items()],
        }
        for sheet in reading.sheets
    ]


STUDY = Study(Options, plan, execute, CheckResult)
check = STUDY.function
