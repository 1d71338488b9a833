"""Results that can be drawn, and saved in `--out`."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from simkit.engine.simulator import Rows
from simkit.errors import InputError
from simkit.inputs.paths import path_of
from simkit.inputs.values import lookup
from simkit.render.sheets import write_csv
from simkit.render.words import stand_ins
from simkit.runner.folder import SUMMARY, Folder, open_folder
from simkit.runner.interrupts import CtrlC
from simkit.studies.result import HEADERS, Result

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from simkit.render.charts import Chart
    from simkit.studies.playing import Plan

Out: TypeAlias = str | os.PathLike[str] | None
FIGURE_FORMATS = ("png", "svg")
ROWS_FILE = "games.parquet"


class Saveable(Result):
    out: Path | None = None  # where it was saved
    _formats: tuple[str, ...] = FIGURE_FORMATS

    @property
    def complete(self) -> bool:
        return bool(self._summary["complete"])

    def _figures(self) -> list[str]:
        raise NotImplementedError

    def _draw(self, kind: str, figure: Any, title: bool = True, footer: bool = True) -> Any:
        """Fill a whole figure, and set its height."""
        raise NotImplementedError

    def _draw_all(self, folder: Path) -> None:
        from simkit.render import figures

        for kind in self._figures():
            figures.save(partial(self._draw, kind), [folder / f"{kind}.{each}" for each in self._formats])

    def _shown(self) -> list[str]:
        """The files that an experiment's summary shows, or links to."""
        return [f"{kind}.png" for kind in self._figures()]

    def _texts(self) -> dict[str, str]:
        """Any further files, by name."""
        return {}


class Charted(Saveable):
    """A result whose figures are all of render.charts."""

    def plot(
        self, figure: str | None = None, ax: Axes | None = None, *, title: bool = True, footer: bool = True
    ) -> Axes:
        """Draw one of its figures, by default the first, in the current Matplotlib style."""
        from simkit.render import figures

        charts = self._charts()
        kind = lookup("figure", figure or next(iter(charts), ""), charts)
        if ax is None:
            return self._draw(kind, figures.new_figure(), title, footer)
        return charts[kind].draw(ax, title, footer, self.complete)

    def _charts(self) -> dict[str, Chart]:
        from simkit.render.charts import charts_of

        return charts_of(self._summary)

    def _figures(self) -> list[str]:
        return list(self._charts())

    def _draw(self, kind: str, figure: Any, title: bool = True, footer: bool = True) -> Axes:
        from simkit.render import figures

        chart = self._charts()[kind]
        figures.make_room(figure, chart.lines, title, footer)
        return chart.draw(figure.add_subplot(), title, footer, self.complete)


def read_out(out: Out, keep_games: bool = False) -> Path | None:
    if out is None and keep_games:
        raise InputError("--keep-games needs --out, to say where the rows go")
    return None if out is None else path_of(out, "--out")


def names_of(
    tables: Sequence[str],
    figures: Sequence[str],
    keep_games: bool = False,
    formats: Sequence[str] = FIGURE_FORMATS,
) -> list[str]:
    drawn = [f"{kind}.{extension}" for kind in figures for extension in formats]
    return [SUMMARY, *(f"{name}.csv" for name in tables), *drawn, *[ROWS_FILE] * keep_games]


@contextmanager
def working_in(
    path: Path | None, command: str, names: Sequence[str]
) -> Iterator[tuple[CtrlC, Folder | None]]:
    with CtrlC() as ctrl_c, ExitStack() as stack:
        yield ctrl_c, stack.enter_context(open_folder(path, names, command)) if path else None


@contextmanager
def keeping_rows(
    folder: Folder | None, plan: Plan, keep_games: bool, by_cell: bool = False
) -> Iterator[Callable[[int, Rows], None] | None]:
    if not (folder and keep_games):
        yield None
        return
    from simkit.runner.rows import RowWriter

    with closing(
        RowWriter(folder.staging / ROWS_FILE, [task.match for task in plan.tasks], by_cell)
    ) as writer:
        yield writer.add


def save(result: Saveable, folder: Folder, ctrl_c: CtrlC) -> None:
    """After Ctrl-C there are no figures, which are slow. A partial result never replaces a complete one."""
    if not result.complete and folder.holds_complete_result():
        names = [*names_of(list(result._tables), [], keep_games=True), *result._texts()]
        with open_folder(folder.path / "partial", names, result._summary["command"]) as aside:
            for staged in folder.staging.iterdir():
                staged.replace(aside.staging / staged.name)
            return save(result, aside, ctrl_c)
    text = json.dumps(result._summary, indent=2, allow_nan=False)
    (folder.staging / SUMMARY).write_text(f"{text}\n", encoding="utf-8")
    for name, content in result._texts().items():
        (folder.staging / name).write_text(content, encoding="utf-8")
    caveat = {"assumed": text} if (text := stand_ins(result._summary["assumptions"])) else {}
    for name, rows in result._tables.items():
        header = HEADERS.get(name, ("name",))
        write_csv(folder.staging / f"{name}.csv", [row | caveat for row in rows], header)
    if not ctrl_c.pressed:
        with ctrl_c.at_once():
            result._draw_all(folder.staging)
    if ctrl_c.pressed:
        for extension in (*result._formats, "html"):
            for drawn in folder.staging.glob(f"*.{extension}"):
                drawn.unlink()
    folder.publish()
    result.out = folder.path
    return None
