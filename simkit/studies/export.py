"""`export`: a game's rules, as files to edit."""

import os
import tempfile
from itertools import groupby
from pathlib import Path
from typing import Any

from simkit.errors import InputError
from simkit.inputs.files.layers import FORMAT
from simkit.inputs.matches import Paths, Settings, read_game, read_rules
from simkit.inputs.paths import path_of
from simkit.inputs.values import several
from simkit.kit import Game
from simkit.render import rule_files, words
from simkit.render.page import Line, Page
from simkit.studies.describe import setting_rows, table_rows
from simkit.studies.rehearsal import stop_if_rehearsing
from simkit.studies.result import Result, Summary, envelope


def export(
    game: str | Game,
    out: str | os.PathLike[str],
    *,
    force: bool = False,
    rules: Paths = None,
    add: Paths = None,
    set: Settings = None,
    plugin: Paths = None,
) -> Result:
    """Write the settings and tables to an .xlsx workbook, or else to a folder of TOML and CSV."""
    found, path = read_game(game, plugin), path_of(out, "--out")
    if path.suffix.lower() in (".csv", ".toml", ".xls", ".ods"):
        raise InputError(f"--out must be an .xlsx workbook or a folder, not {path}")
    ruleset, _ = read_rules(found, found.players[1], set, rules, add)
    stop_if_rehearsing()
    tables, columns, phrases = table_rows(ruleset)
    content: Summary = {"game": found.name, "title": found.title, "file_format": FORMAT}
    content |= {
        "settings": _by_field(setting_rows(ruleset)),
        "tables": tables,
        "columns": columns,
        "phrases": phrases,
    }
    try:
        files = _write(path, content, force)
    except OSError as error:
        raise InputError(f"cannot write to --out {path}: {error.strerror or error}") from None
    summary = envelope("export", ruleset.assumptions()) | {
        "game": found.name,
        "out": str(path),
        "files": list(map(str, files)),
    }
    plugins = "".join(f" --plugin {words.quoted(each)}" for each in several(plugin, "plugin"))
    summary["next"] = [f"simkit check {found.name}{plugins} --rules {words.quoted(str(path))}"]
    return Result(summary, {}, _page)


def _by_field(settings: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """One row for all seats where they agree."""
    rows = []
    for key, group in groupby(settings, lambda row: row["setting"].partition(".seat")[0]):
        seats = list(group)
        rows += [seats[0] | {"setting": key}] if len({row["value"] for row in seats}) == 1 else seats
    return rows


def _write(path: Path, content: Summary, force: bool) -> list[Path]:
    """All is written aside first, so that a failure spoils nothing."""
    is_workbook = path.suffix.lower() == ".xlsx"
    folder = path.parent if is_workbook else path
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".simkit-", dir=folder) as aside:
        if is_workbook:
            rule_files.write_workbook(Path(aside, path.name), content)
        else:
            rule_files.write_folder(Path(aside), content)
        staged = sorted(Path(aside).iterdir())
        for file in staged:
            if os.path.lexists(folder / file.name) and not force:
                raise InputError(f"{folder / file.name} exists. Give --force to replace it")
        return [file.replace(folder / file.name) for file in staged]


def _page(summary: Summary) -> Page:
    return [
        Line(f"Wrote {words.listed(summary['files'])}.", verbatim=True),
        Line(
            f"Edit it, then: {summary['next'][0]}",
            verbatim=True,
        ),
        *words.stand_in_warning(summary),
    ]
