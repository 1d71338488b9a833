from dataclasses import dataclass, replace

from simkit import games
from simkit.engine.build import Build, Mode
from simkit.engine.builtin_policies import contender_of
from simkit.engine.conformance import CHECKS, faults
from simkit.engine.conformance.suite import Suite
from simkit.engine.match import Contender
from simkit.engine.ruleset import Ruleset
from simkit.engine.search import search
from simkit.errors import RunError
from simkit.inputs.files.layers import Reading
from simkit.inputs.matches import files_given, read_rules
from simkit.render.progress import announce
from simkit.runner.builds import compiled_build
from simkit.runner.interrupts import begun, interruptible
from simkit.runner.machines import cores
from simkit.runner.workload import compile_elsewhere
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
    files: tuple[tuple[str, str], ...]


def plan(options: Options) -> Plan:
    inputs = planning.rule_inputs_of(options)
    ruleset, reading = read_rules(inputs)
    added = games.added_policies(ruleset.game)  # None unless the game is a shipped one
    if added:
        checks = [name for name in _CHECKS if name not in _OF_THE_RULES]
    elif added is not None and (options.rules or options.add or options.set):
        checks = []  # the code is all simkit's, so the question is only how the files were read
    else:
        checks = list(_CHECKS)
    player_counts = None if options.players is None else [ruleset.players]
    return Plan(ruleset, reading, checks, added or None, player_counts, files_given(inputs))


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
    game = plan.ruleset.game
    as_run = compiled_build(game, unchecked=False)
    as_run.optimise()
    suite = Suite(
        game, base=plan.ruleset, only=plan.policies, player_counts=plan.player_counts, as_run=as_run
    )
    if cores() > 1:
        _optimise_elsewhere(suite, plan)
    found: dict[str, list[str]] = {}
    # The one that needs the optimised code comes last, to give that time.
    for name in sorted(plan.checks, key=lambda each: each == "uncompiled"):
        announce(f"Checking: {name}")
        found[name] = _leaks(suite) if name == "log" else faults(suite, name)
        if name == "plays" and found[name]:
            break  # the others would only stumble on the same fault
    return [{"check": name, "faults": found[name]} for name in plan.checks if name in found]


def _optimise_elsewhere(suite: Suite, plan: Plan) -> None:
    """A search is as slow to optimise as small rules, which it inlines. So it gets its own process."""

    def optimise(contenders: list[Contender], with_the_rules: bool) -> None:
        for contender in contenders:
            match = replace(suite.match(contender, suite.player_counts[0]), files=plan.files)
            compile_elsewhere(match, suite.as_run, with_the_rules)

    everyone = [contender for contender, _ in suite.contenders()]
    begun(lambda: optimise([each for each in everyone if each.policy.choose is not search], True))
    begun(lambda: optimise([each for each in everyone if each.policy.choose is search], False))


def _leaks(suite: Suite) -> list[str]:
    found: dict[KindName, str] = {}
    build = Build(suite.game, Mode.CHECKED, drafts=True)
    for players in suite.player_counts:
        match = suite.match(contender_of(suite.game, "random"), players)
        try:
            found |= leaks_in(match, build)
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
