"""The figure of a comparison: who wins and the largest differences, each with its interval."""

from functools import partial

from matplotlib.axes import Axes

from simkit.render.page import printable
from simkit.render.style import ink, line_colour
from simkit.render.words import listed
from simkit.studies.common.charts import Chart, SingleChart
from simkit.studies.compare.page import finding
from simkit.studies.compare.summary import CompareSummary, DifferenceRow, is_headline, without_curves
from simkit.studies.run.charts import run_footer

MAX_SHOWN = 14
_LOOKS = {"moved": (0, "o"), "undecided": (1, "s"), "negligible": (2, "D")}


def differences(summary: CompareSummary) -> Chart:
    changed = listed([f"{each['key']}={each['value']}" for each in summary["change"]])
    baseline = run_footer({**summary["baseline"], "assumptions": summary["assumptions"]})
    footer = f"Variant: {changed}. Baseline: {baseline}"
    return SingleChart(partial(_draw_differences, summary), footer, summary["complete"], 1.4 * MAX_SHOWN)


def _draw_differences(summary: CompareSummary, ax: Axes) -> str:
    rows = [row for row in without_curves(summary) if row["sd"]]
    # A deck's many rates would crowd out who wins.
    shown = sorted(rows, key=lambda row: not is_headline(row))[:MAX_SHOWN]
    rows = [row for row in rows if row in shown]
    ax.axvline(0, color=ink(), linewidth=1)
    for label, (number, marker) in _LOOKS.items():
        alike = {place: row for place, row in enumerate(rows) if row["label"] == label}
        if alike:
            ax.errorbar(
                [row["difference"] / row["sd"] for row in alike.values()],
                list(alike),
                xerr=[_reach(row) for row in alike.values()],
                fmt=marker,
                ms=4,
                capsize=3,
                color=line_colour(number),
                label=label,
            )
    ax.set_yticks(range(len(rows)), [_name(row) for row in rows], parse_math=False, fontsize="small")
    ax.set_ylim(len(rows) - 0.4, -1.8)
    ax.set_xlabel("Difference, in standard deviations (95% intervals)")
    if rows:
        ax.legend(
            loc="upper left", ncols=3, fontsize="small", borderaxespad=0.2, frameon=True, edgecolor="none"
        )
    return finding(summary)


def _reach(row: DifferenceRow) -> float:
    return 0 if row["high"] is None else (row["high"] - row["difference"]) / row["sd"]


def _name(row: DifferenceRow) -> str:
    size = f"{row['difference'] * 100:+.2f} points" if row["is_rate"] else f"{row['difference']:+.3g}"
    return printable(f"{row['metric']}: {size}")
