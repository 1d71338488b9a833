import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

from simkit.engine.disk import check_writable
from simkit.engine.ruleset import Ruleset
from simkit.errors import InputError
from simkit.inputs.matches import MatchInputs, read_game, read_rules
from simkit.inputs.values import several
from simkit.kit.internal.paths import output_path
from simkit.render.shell import command_line
from simkit.studies.common.declaration import Study
from simkit.studies.common.summary import envelope
from simkit.studies.export.options import Options
from simkit.studies.export.result import ExportResult, ExportSummary
from simkit.studies.export.writing import write_folder, write_workbook


@dataclass(frozen=True)
class Plan:
    ruleset: Ruleset
    out: Path
    force: bool
    plugins: list[str]
    file_notes: list[str]


def plan(options: Options) -> Plan:
    game, out = read_game(options.game, options.plugin), output_path(options.out)
    if out.suffix.lower() in (".csv", ".toml", ".xls", ".ods"):
        raise InputError(f"--out must be an .xlsx workbook or a folder, not {out}", key="out")
    inputs = MatchInputs(game, game.players[1], settings=options.set, rules=options.rules, add=options.add)
    ruleset, reading = read_rules(inputs)
    return Plan(ruleset, out, options.force, several(options.plugin, "plugin"), reading.notes())


def execute(plan: Plan) -> ExportResult:
    try:
        files = _write(plan)
    except OSError as error:
        raise InputError(f"cannot write to --out {plan.out}: {error.strerror or error}", key="out") from None
    check = ["simkit", "check", plan.ruleset.game.name]
    for plugin in plan.plugins:
        check += ["--plugin", plugin]
    summary: ExportSummary = {
        **envelope("export", plan.ruleset.assumptions()),
        "game": plan.ruleset.game.name,
        "out": str(plan.out),
        "files": [str(file) for file in files],
        "next": [command_line([*check, "--rules", str(plan.out)])],
        "file_notes": plan.file_notes,
    }
    return ExportResult(summary)


def _write(plan: Plan) -> list[Path]:
    """All is written aside first, so that a failure spoils nothing."""
    is_workbook = plan.out.suffix.lower() == ".xlsx"
    folder = plan.out.parent if is_workbook else plan.out
    folder.mkdir(parents=True, exist_ok=True)
    check_writable(folder)
    with tempfile.TemporaryDirectory(prefix=".simkit-", dir=folder) as aside:
        if is_workbook:
            write_workbook(Path(aside, plan.out.name), plan.ruleset)
        else:
            write_folder(Path(aside), plan.ruleset)
        staged = sorted(Path(aside).iterdir())
        for file in staged:
            if os.path.lexists(folder / file.name) and not plan.force:
                raise InputError(f"{folder / file.name} exists. Give --force to replace it", key="out")
        return [file.replace(folder / file.name) for file in staged]


STUDY = Study(Options, plan, execute, ExportResult)
export = STUDY.function
