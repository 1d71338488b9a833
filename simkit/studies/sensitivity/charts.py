"""The figure of `sensitivity`: what moving each setting down and up does to the metric."""

from functools import partial

from matplotlib.axes import Axes

from simkit.render.dots import Dot, draw_dots, draw_level, legend_above, name_rows
from simkit.render.page import printable
from simkit.render.words import written
from simkit.studies.common.charts import Chart, SingleChart, dot_of, footer_of
from simkit.studies.sensitivity.page import finding
from simkit.studies.sensitivity.summary import ChangeRow, SensitivitySummary, by_setting

_MOST_SETTINGS = 15


def charts_of(summary: SensitivitySummary) -> dict[str, Chart]:
    settings = by_setting(summary)
    shown, footer = list(settings.values())[:_MOST_SETTINGS], footer_of(summary)
    if len(shown) < len(settings):
        footer += f"; the first {len(shown)} of {len(settings)} settings"
    return {
        "changes": SingleChart(partial(_draw, summary, shown), footer, summary["complete"], 1.4 * len(shown))
    }


def _direction(row: ChangeRow) -> str:
    if isinstance(row["tried"], str | bool):
        return "Another choice"
    return "Lower" if row["tried"] < row["usual"] else "Higher"


def _draw(summary: SensitivitySummary, settings: list[list[ChangeRow]], ax: Axes) -> str:
    draw_level(ax, 0, 0, None)
    for series, direction in enumerate(("Lower", "Higher", "Another choice")):
        dots = []
        for rows in settings:
            tried = [row for row in rows if _direction(row) == direction]
            dots.append(
                dot_of(max(tried, key=lambda row: abs(row["value"] or 0))) if tried else Dot(None, None, None)
            )
        draw_dots(ax, dots, direction, series, 0.15 * (series - 1), 100 if summary["is_rate"] else 1)
    name_rows(ax, [f"{rows[0]['setting']} ({written(rows[0]['usual'])})" for rows in settings])
    ax.set_xlabel(printable(f"Change in {summary['metric']}{' (points)' if summary['is_rate'] else ''}"))
    legend_above(ax)
    return finding(summary)
