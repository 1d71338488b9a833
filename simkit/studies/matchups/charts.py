"""The figures of `matchups`. Each function draws on an Axes and returns its finding, for the title."""

import textwrap
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import CenteredNorm

from simkit.render.dots import Dot, draw_dots, draw_level, legend_above, name_rows
from simkit.render.page import printable
from simkit.render.style import characters_across, ink_on
from simkit.studies.common.charts import Chart, SingleChart, footer_of
from simkit.studies.common.summary import has_rivals
from simkit.studies.matchups.page import MOST_TEAMS, finding
from simkit.studies.matchups.summary import LOPSIDED, MatchupsSummary


def charts_of(summary: MatchupsSummary) -> dict[str, Chart]:
    footer, complete, sides = footer_of(summary), summary["complete"], len(summary["sides"])
    charts: dict[str, Chart] = {}
    if summary["cells"] and not summary["always_meet"]:
        charts["matchups"] = SingleChart(partial(_matrix, summary), footer, complete, 8 + 1.1 * sides)
    charts["sides"] = SingleChart(partial(_sides, summary), footer, complete, 1.2 * sides)
    if len(summary["teams"]) > 1:
        lines = 1.8 * min(len(summary["teams"]), MOST_TEAMS)
        charts["teams"] = SingleChart(partial(_teams, summary), footer, complete, lines)
    return charts


def _matrix(summary: MatchupsSummary, ax: Axes) -> str:
    names, fair = [row["side"] for row in summary["sides"]], 100 * summary["fair"]
    rates = np.full((len(names), len(names)), np.nan)
    for cell in summary["cells"]:
        if cell["win_rate"] is not None:
            rates[names.index(cell["side"]), names.index(cell["against"])] = 100 * cell["win_rate"]
    # Never so narrow a scale that noise looks like a difference.
    reach = max(150 * LOPSIDED, float(np.nan_to_num(np.abs(rates - fair)).max()))
    image = ax.imshow(rates, cmap="PuOr", norm=CenteredNorm(fair, reach), aspect="auto")
    has_room = characters_across(ax) > 4 * len(names)
    for row, column in np.argwhere(~np.isnan(rates)) if has_room else ():
        colour = ink_on(image.to_rgba(rates[row, column]))
        ax.text(
            column, row, f"{rates[row, column]:.0f}", ha="center", va="center", color=colour, size="small"
        )
    name_rows(ax, names, lines=1)
    ax.set_ylim(len(names) - 0.5, -0.5)
    ax.grid(False)
    labels = [textwrap.shorten(printable(name), 20, placeholder="…") for name in names]
    is_crowded = max(map(len, labels)) * len(labels) > 0.55 * characters_across(ax)
    ax.set_xticks(range(len(names)), labels, parse_math=False, rotation=90 if is_crowded else 0)
    is_a_duel = summary["players"] == 2 and has_rivals(summary)
    ax.set_xlabel("Against" if is_a_duel else "With this side at the table too")
    reaches = [
        cell["high"] - (cell["win_rate"] or 0) for cell in summary["cells"] if cell["high"] is not None
    ]
    known = f", ±{100 * max(reaches):.1f}" if reaches else ""
    bar = ax.figure.colorbar(image, ax=ax, label=f"The row wins (%{known})")
    bar.ax.set_ylim(max(0, fair - reach), min(100, fair + reach))
    return finding(summary)


def _sides(summary: MatchupsSummary, ax: Axes) -> str:
    rows = summary["sides"]
    _level(summary, ax)
    draw_dots(
        ax, [Dot(row["share"], row["share_low"], row["share_high"]) for row in rows], "95% intervals, jointly"
    )
    name_rows(ax, [row["side"] for row in rows])
    ax.set_xlabel("Share of its games with a winner (%)" if has_rivals(summary) else "Games won with it (%)")
    legend_above(ax)
    return finding(summary)


def _teams(summary: MatchupsSummary, ax: Axes) -> str:
    rows, half = summary["teams"], MOST_TEAMS // 2
    shown = rows if len(rows) <= MOST_TEAMS else [*rows[:half], *rows[-half:]]
    _level(summary, ax)
    draw_dots(ax, [Dot(row["win_rate"], row["low"], row["high"]) for row in shown], "95% intervals, jointly")
    name_rows(ax, [", ".join(row["team"]) for row in shown])
    part = "" if shown is rows else f", for the best and the worst of {len(rows)} teams"
    ax.set_xlabel(f"Games won (%){part}")
    legend_above(ax)
    return finding(summary)


def _level(summary: MatchupsSummary, ax: Axes) -> None:
    draw_level(
        ax, summary["fair"], summary["tolerance"], "Fair share" if has_rivals(summary) else "All teams"
    )
