from __future__ import annotations

import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from simkit.errors import InputError
from simkit.inputs.values import lookup, real_number, several, several_names
from simkit.kit.internal.paths import output_path, path_of
from simkit.runner.folder import SUMMARY, open_folder
from simkit.studies.common import saving
from simkit.studies.common.charted import ChartedResult
from simkit.studies.common.declaration import Study
from simkit.studies.common.loading import load
from simkit.studies.common.summary import Envelope, envelope
from simkit.studies.experiment.result import ExperimentResult
from simkit.studies.plot.options import Options
from simkit.studies.plot.result import PlotResult, PlotSummary

if TYPE_CHECKING:
    from simkit.studies.common.charts import Chart

FORMATS = ("pdf", "svg", "png", "eps")
_PER_INCH = {"mm": 25.4, "cm": 2.54, "in": 1, "pt": 72}
_NARROWEST, _WIDEST = 60, 1000  # millimetres


class SavedFigure(NamedTuple):
    chart: Chart
    summary: Envelope  # of its result


@dataclass(frozen=True)
class Plan:
    found: dict[str, SavedFigure]  # by the stem of the file to write
    wanted: list[str]
    formats: list[str]
    styles: list[str]
    inches: float
    out: Path


def plan(options: Options) -> Plan:
    source = path_of(options.folder, "DIR")
    inches = _read_width(options.width)
    formats = [lookup("format", each.strip("."), FORMATS) for each in several_names(options.format, "format")]
    styles = [_read_style(each) for each in several(options.style, "style")]
    found = _figures_in(source)
    if not found:
        raise InputError(f"the result in {source} has no figures")
    wanted = [lookup("figure", each, found) for each in several_names(options.figure, "figure")]
    return Plan(
        found=found,
        wanted=list(dict.fromkeys(wanted or found)),
        formats=list(dict.fromkeys(formats or ["pdf"])),
        styles=styles,
        inches=inches,
        out=source / "figures" if options.out is None else output_path(options.out),
    )


def execute(plan: Plan) -> PlotResult:
    from simkit.render import figures

    names = [f"{stem}.{extension}" for stem in plan.wanted for extension in plan.formats]
    summaries = [figure.summary for figure in plan.found.values()]
    assumptions = dict.fromkeys(assumption for each in summaries for assumption in each["assumptions"])
    summary: PlotSummary = {
        **envelope("plot", list(assumptions), all(each["complete"] for each in summaries)),
        "files": [str(plan.out / name) for name in names],
        "width_mm": round(25.4 * plan.inches, 3),
    }
    with open_folder(plan.out, [SUMMARY, *names], "plot") as folder:
        for stem in plan.wanted:
            fill = partial(plan.found[stem].chart.draw_figure, title=False, footer=False)
            files = [folder.staging / f"{stem}.{extension}" for extension in plan.formats]
            figures.save_for_print(fill, files, plan.inches, plan.styles)
        saving.write_json(folder.staging / SUMMARY, summary)
        folder.publish()
    return PlotResult(summary)


def _read_width(width: str) -> float:
    parts = re.fullmatch(r"(.*?)\s*(mm|cm|in|pt)", str(width).strip().lower())
    if not parts:
        raise InputError(f"--width needs a unit, as in 85mm, 8.5cm, 3.3in or 240pt, not {width!r}")
    inches = real_number(parts[1], "--width") / _PER_INCH[parts[2]]
    if not _NARROWEST <= round(25.4 * inches, 6) <= _WIDEST:
        raise InputError(f"--width must be from {_NARROWEST}mm to {_WIDEST}mm, not {width}")
    return inches


def _read_style(given: str) -> str:
    import matplotlib.style

    if given.endswith(".mplstyle") or Path(given).is_file():
        path = path_of(given, "--style")
        try:
            matplotlib.rc_params_from_file(path, fail_on_error=True, use_default_template=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f"cannot read the style {path}: {getattr(error, 'strerror', None) or error}"
            ) from None
        return str(path)
    public = [name for name in matplotlib.style.available if not name.startswith("_")]
    return lookup("Matplotlib style", given, ["default", *public])


def _figures_in(folder: Path) -> dict[str, SavedFigure]:
    """An experiment's are those of its steps."""
    result = load(folder)
    found = {}
    if isinstance(result, ChartedResult):
        for stem, chart in result._charts_by_file().items():
            found[stem] = SavedFigure(chart, result._summary)
    elif isinstance(result, ExperimentResult):
        for step in (row["step"] for row in result._summary["steps"]):
            if (folder / step / SUMMARY).exists():
                found |= {f"{step}-{stem}": each for stem, each in _figures_in(folder / step).items()}
    return found


STUDY = Study(Options, plan, execute, PlotResult, is_step=False)
plot = STUDY.function
