"""The figure of `build`: how the best deck does against each of the game's own."""

from functools import partial

from matplotlib.axes import Axes

from simkit.render.dots import Dot, draw_dots, draw_level, legend_above, name_rows
from simkit.studies.build.page import finding
from simkit.studies.build.summary import BuildSummary
from simkit.studies.common.charts import Chart, SingleChart, dot_of, footer_of
from simkit.studies.common.summary import has_rivals


def charts_of(summary: BuildSummary) -> dict[str, Chart]:
    lines = 1.2 * (1 + len(summary["best"]["meetings"]))
    return {"build": SingleChart(partial(_draw, summary), footer_of(summary), summary["complete"], lines)}


def _draw(summary: BuildSummary, ax: Axes) -> str:
    best, way = summary["best"], "Against" if has_rivals(summary) else "With"
    dots = {
        f"{way} {each['against']}": Dot(each["share"], each["share_low"], each["share_high"])
        for each in best["meetings"]
    }
    dots["In all its games"] = dot_of(best["share"])
    draw_level(
        ax, summary["fair"], summary["tolerance"], "Fair share" if has_rivals(summary) else "The game's own"
    )
    draw_dots(ax, list(dots.values()), "95% intervals")
    name_rows(ax, list(dots))
    ax.set_xlabel("The best deck wins (%)")
    legend_above(ax)
    return finding(summary)
