"""Writes a result into its `--out` folder."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from simkit.render.sheets import write_csv
from simkit.runner.folder import SUMMARY, Folder, open_folder
from simkit.runner.interrupts import CtrlC
from simkit.studies.common import phrases
from simkit.studies.common.charted import FIGURE_FORMATS, ChartedResult, file_stems

ROWS_FILES = ("games.parquet", "moves.parquet")


def file_names(
    tables: Iterable[str] = (),
    figures: Iterable[str] = (),
    keep_games: bool = False,
    formats: Sequence[str] = FIGURE_FORMATS,
) -> list[str]:
    """The files that a result with these tables and figures may write."""
    names = [SUMMARY, *(f"{name}.csv" for name in tables)]
    names += [f"{stem}.{extension}" for stem in file_stems(figures) for extension in formats]
    if keep_games:
        names += ROWS_FILES
    return names


def write_json(path: Path, content: object) -> None:
    path.write_text(json.dumps(content, indent=2, allow_nan=False) + "\n", encoding="utf-8")


def save(result: ChartedResult[Any], folder: Folder, ctrl_c: CtrlC) -> None:
    """A partial result never replaces a complete one: it goes into the subfolder `partial`."""
    if result.complete or not folder.holds_complete_result():
        _write(result, folder, ctrl_c)
        return
    names = [*file_names(result._tables, [], keep_games=True), *result._texts()]
    with open_folder(folder.path / "partial", names, result._summary["command"]) as aside:
        for staged in folder.staging.iterdir():
            staged.replace(aside.staging / staged.name)
        save(result, aside, ctrl_c)


def _write(result: ChartedResult[Any], folder: Folder, ctrl_c: CtrlC) -> None:
    write_json(folder.staging / SUMMARY, result._summary)
    for name, content in result._texts().items():
        (folder.staging / name).write_text(content, encoding="utf-8")
    # A CSV file travels without its summary, so each row carries the warning.
    stand_ins = phrases.stand_ins(result._summary["assumptions"])
    caveat = {"assumed": stand_ins} if stand_ins else {}
    for name, rows in result._tables.items():
        header = result._columns_if_empty().get(name, ("name",))
        write_csv(folder.staging / f"{name}.csv", [{**row, **caveat} for row in rows], header)
    _draw(result, folder.staging, ctrl_c)
    folder.publish()
    result.out = folder.path


def _draw(result: ChartedResult[Any], staging: Path, ctrl_c: CtrlC) -> None:
    """After Ctrl-C there are no figures, because they are slow."""
    if not ctrl_c.pressed:
        with ctrl_c.at_once():
            result._draw_all(staging)
    if ctrl_c.pressed:
        for extension in (*result._formats, "html"):
            for drawn in staging.glob(f"*.{extension}"):
                drawn.unlink()
