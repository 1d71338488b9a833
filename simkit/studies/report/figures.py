"""Helps a section to make its figures."""

from collections.abc import Callable
from functools import partial
from typing import Any

from matplotlib.axes import Axes

from simkit.studies.common.charted import ChartedResult
from simkit.studies.common.charts import SingleChart, footer_of
from simkit.studies.common.result import Rows
from simkit.studies.report.section import Figure
from simkit.studies.report.summary import ReportSummary
from simkit.studies.run import charts as run_charts
from simkit.studies.run.summary import Counts


def figure(
    summary: ReportSummary,
    fill: Callable[[Axes], str],
    rows: Rows,
    *,
    lines: float = 0,
    games: int | None = None,
    play: str | None = None,
    sizes: str | None = None,
) -> Figure:
    """Its footer is the usual table's, but for the `games`, `play` and `sizes` that are given."""
    run = summary["main"]["run"].copy()
    run["games"] = games or run["games"]
    footer = footer_of(run, play, sizes=sizes)
    return Figure(SingleChart(fill, footer, summary["complete"], lines), rows)


def of_the_run(summary: ReportSummary, name: str, rows: Rows) -> Figure:
    """One of the figures that `run` draws, for the usual table."""
    main = summary["main"]
    counts: Counts = {"outcomes": [], "lengths": main["lengths"], "scores": main["scores"]}
    return figure(summary, partial(run_charts.FIGURES[name], main["run"], counts), rows)


def of_a_study(result: ChartedResult[Any]) -> dict[str, Figure]:
    """The figures of a study within the report, each with its table of the same name."""
    return {name: Figure(chart, result._tables[name]) for name, chart in result._charts().items()}
