"""The figures of `tournament`. Each function draws on an Axes and returns its finding, for the title."""

import textwrap
from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import CenteredNorm

from simkit.render.dots import Dot, draw_dots, draw_level, legend_above, name_rows
from simkit.render.page import printable
from simkit.render.style import line_colour
from simkit.render.words import short
from simkit.studies.common.charts import Chart, SingleChart, footer_of
from simkit.studies.common.summary import has_rivals, share_bounds
from simkit.studies.tournament.page import aimed_at, dominance, luck
from simkit.studies.tournament.summary import (
    LadderSummary,
    RankedPolicy,
    RoundRobinSummary,
    Rung,
    TournamentSummary,
    aim_of,
    measure,
)

_MAX_WITH_INTERVALS = 6  # policies; with more, a cell of the matrix has no room for its interval


def charts_of(summary: TournamentSummary) -> dict[str, Chart]:
    complete = summary["complete"]
    if summary["ladder"] is True:
        footer = footer_of(summary, f"each against {short(summary['lineup'][0])}")
        return {
            "ladder": SingleChart(partial(_ladder, summary), footer, complete, 1.6 * len(summary["rungs"]))
        }
    footer, count = footer_of(summary, "each policy in every seat"), len(summary["ranking"])
    charts: dict[str, Chart] = {
        "ranking": SingleChart(partial(_ranking, summary), footer, complete, 1.6 * count)
    }
    if summary["matrix"] and aim_of(summary) == "wins":
        charts["matrix"] = SingleChart(partial(_matrix, summary), footer, complete, 4 + 2.2 * count)
    return charts


def _ranking(summary: RoundRobinSummary, ax: Axes) -> str:
    if aim_of(summary) != "wins":
        _by_aim(ax, summary, summary["ranking"])
        return dominance(summary)
    if summary["matrix"]:
        fair = float(np.mean([cell["fair"] for cell in summary["matrix"]]))
        draw_level(ax, fair, summary["tolerance"], "Fair share")
    rows = summary["ranking"]
    if "rating" not in rows[0]:
        _shares(ax, summary, rows)
        return dominance(summary)
    draw_dots(ax, [Dot(row["rating"], row["rating_low"], row["rating_high"]) for row in rows], "95% interval")
    name_rows(ax, [short(row["policy"]) for row in rows])
    ax.set_xlabel(f"{measure(summary)}, against the best mix (%)")
    legend_above(ax)
    return dominance(summary)


def _ladder(summary: LadderSummary, ax: Axes) -> str:
    if aim_of(summary) != "wins":
        _by_aim(ax, summary, summary["rungs"][::-1])
        return luck(summary)
    level = "Fair share" if has_rivals(summary) else short(summary["lineup"][0])
    draw_level(ax, summary["rungs"][0]["fair"], summary["tolerance"], level)
    _shares(ax, summary, summary["rungs"][::-1])
    return luck(summary)


def _shares(ax: Axes, summary: TournamentSummary, rows: Sequence[RankedPolicy | Rung]) -> None:
    draw_dots(ax, [Dot(row["share"], row["share_low"], row["share_high"]) for row in rows], "95% interval")
    name_rows(ax, [short(row["policy"]) for row in rows])
    ax.set_xlabel(f"{measure(summary)} (%)")
    legend_above(ax)


def _by_aim(ax: Axes, summary: TournamentSummary, rows: Sequence[RankedPolicy | Rung]) -> None:
    places = range(len(rows))
    if aim_of(summary) == "turns":
        ax.plot([row["length"] for row in rows], places, "o", color=line_colour(0))
    else:
        dots = [Dot(row["mean_score"], row["score_low"], row["score_high"]) for row in rows]
        draw_dots(ax, dots, "95% interval", scale=1)
        legend_above(ax)
    name_rows(ax, [short(row["policy"]) for row in rows])
    ax.set_xlabel(printable(aimed_at(summary)))


def _matrix(summary: RoundRobinSummary, ax: Axes) -> str:
    names = [row["policy"] for row in summary["ranking"]]
    has_room = len(names) <= _MAX_WITH_INTERVALS
    edges = np.full((len(names), len(names)), np.nan)
    texts = {}
    for cell in summary["matrix"]:
        share, bounds = cell["share"], share_bounds(cell)
        if share is None:
            continue
        place = (names.index(cell["policy"]), names.index(cell["against"]))
        edges[place] = 100 * (share - cell["fair"])
        texts[place] = f"{share:.1%}"
        if bounds and has_room:
            texts[place] += f"\n±{100 * max(bounds[1] - share, share - bounds[0]):.1f}"

    # One lopsided pairing must not wash out the close ones.
    usual = float(np.nanmedian(np.abs(edges))) if texts else 0
    reach = max(300 * summary["tolerance"], 2 * usual)
    image = ax.imshow(edges, cmap="PuOr", norm=CenteredNorm(halfrange=reach), aspect="auto")
    for (row, column), text in texts.items():
        colour = "white" if abs(edges[row, column]) > 0.55 * reach else "black"
        size = "small" if has_room else "xx-small"
        ax.text(column, row, text, ha="center", va="center", color=colour, fontsize=size)

    name_rows(ax, list(map(short, names)))
    ax.set_ylim(len(names) - 0.5, -0.5)
    ax.grid(False)
    labels = [textwrap.fill(printable(short(name)), 18, max_lines=2, placeholder="…") for name in names]
    ax.set_xticks(range(len(names)), labels, parse_math=False, rotation=30, ha="right")
    ax.set(xlabel=f"At a table of these ({measure(summary).lower()})", ylabel="One of these")
    ax.figure.colorbar(image, ax=ax, extend="both", label="Points above the fair share")
    return dominance(summary)
