"""The figures of `tune`: how each finalist does on one goal."""

from matplotlib.axes import Axes

from simkit.render import tune_page as told
from simkit.render.dots import Dot, draw_dots, legend_above, name_rows
from simkit.render.page import printable
from simkit.render.run_charts import shading
from simkit.render.words import Summary, counted


def goal(ax: Axes, summary: Summary, place: int) -> str:
    entries, counts, first = told.entries(summary), summary["player_counts"], summary["best"]["goals"][place]
    scale = 1 if first["is_rate"] else 0.01  # dots are drawn in hundredths
    for number, count in enumerate(counts):
        found = [[each for each in entry["goals"] if each["players"] == count][place] for entry in entries]
        dots = [Dot(*(each[part] and each[part] * scale for part in Dot._fields)) for each in found]
        draw_dots(
            ax, dots, counted(count, "players"), number, 0.6 * (number - (len(counts) - 1) / 2) / len(counts)
        )
    is_gap, ends = first["goal"].startswith("fair-"), [first["wanted_low"], first["wanted_high"]]
    wanted = [None if end is None else 100 * scale * (max(0, end) if is_gap else end) for end in ends]
    ax.update_datalim([(end, 0) for end in wanted if end is not None])
    ax.autoscale_view()
    limits = ax.get_xlim()
    low, high = (limit if end is None else end for end, limit in zip(wanted, limits, strict=True))
    ax.axvspan(low, high, **shading(), label="Goal")
    ax.set_xlim(limits)
    name_rows(ax, list(map(told.name_of, entries)), 4)
    unit = " (points)" if is_gap else " (%)" * first["is_rate"]
    ax.set_xlabel(printable(f"{told.measured(first)}{unit}, with intervals"))
    legend_above(ax)
    return told.finding(summary)
