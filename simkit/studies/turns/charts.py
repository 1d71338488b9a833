"""The figures of `turns`. Each function draws on an Axes and returns its finding, for the title."""

from functools import partial

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from simkit.render import style
from simkit.render.dots import legend_above
from simkit.render.page import printable
from simkit.render.words import capitalised
from simkit.studies.common.charts import Chart, SingleChart, footer_of
from simkit.studies.turns.page import finding, group_name, meaning
from simkit.studies.turns.summary import MetricRow, Point, TurnsSummary, curves_of, figure_name

_DASHES = ("-", "--", ":", "-.")


def charts_of(summary: TurnsSummary) -> dict[str, Chart]:
    footer, charts = footer_of(summary), dict[str, Chart]()
    if summary["side"]:
        footer = f"{summary['side']} only; {footer}"
    for row in summary["metrics"]:
        for by_outcome, draw in ((True, _by_outcome), (False, _by_side)):
            if curves_of(summary, row["metric"], by_outcome):
                name = figure_name(row["metric"], by_outcome)
                charts[name] = SingleChart(partial(draw, summary, row), footer, summary["complete"])
    return charts


def _by_outcome(summary: TurnsSummary, row: MetricRow, ax: Axes) -> str:
    curves = curves_of(summary, row["metric"], by_outcome=True)
    _draw(summary, row, {name.capitalize(): points for name, points in curves.items()}, ax)
    return finding(summary, row)


def _by_side(summary: TurnsSummary, row: MetricRow, ax: Axes) -> str:
    curves = curves_of(summary, row["metric"], by_outcome=False)
    _draw(summary, row, {group_name(summary, name): points for name, points in curves.items()}, ax)
    return f"{capitalised(row['help'])}: {_widest_gap(summary, curves)}"


def _widest_gap(summary: TurnsSummary, curves: dict[str, list[Point]]) -> str:
    by_round: dict[int, list[Point]] = {}
    for point in (point for points in curves.values() for point in points if point["low"] is not None):
        by_round.setdefault(point["round"], []).append(point)
    ends = [
        (max(points, key=lambda each: each["low"] or 0), min(points, key=lambda each: each["high"] or 0))
        for points in by_round.values()
    ]
    apart = [(top, bottom) for top, bottom in ends if (top["low"] or 0) > (bottom["high"] or 0)]
    if not apart:
        return "the curves overlap throughout"
    top, bottom = max(apart, key=lambda pair: (pair[0]["low"] or 0) - (pair[1]["high"] or 0))
    way = "for" if summary["side"] is None else group_name(summary, "").strip().lower()
    when = f"{summary['axis'].split()[0]} {top['round']}"
    return f"the gap is widest in {when}, with most {way} {top['group']} and least {way} {bottom['group']}"


def _draw(summary: TurnsSummary, row: MetricRow, curves: dict[str, list[Point]], ax: Axes) -> None:
    for number, (name, points) in enumerate(curves.items()):
        lap, look = divmod(number, len(style.MARKERS))
        colour, known = style.line_colour(look), [each for each in points if each["low"] is not None]
        shown = known or points  # a point without an interval rests on very few games
        ax.plot(
            [each["round"] for each in shown],
            [each["value"] or 0 for each in shown],
            marker=style.MARKERS[look],
            markersize=3.5,
            linestyle=_DASHES[lap % len(_DASHES)],
            color=colour,
            label=printable(name).lstrip("_"),
        )
        lows, highs = [each["low"] or 0 for each in known], [each["high"] or 0 for each in known]
        ax.fill_between([each["round"] for each in known], lows, highs, color=colour, alpha=0.2, linewidth=0)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    if row["is_rate"]:
        ax.yaxis.set_major_formatter(style.as_percent)
    ax.set_ylim(bottom=min(0, ax.get_ylim()[0]))
    ax.set_xlabel(capitalised(printable(summary["axis"])))
    ax.set_ylabel(printable(f"{capitalised(meaning(row))} (95% bands)"))
    legend_above(ax)
