"""The charts of tournaments, ladders and training. Each returns its finding, for the title."""

import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import CenteredNorm
from matplotlib.ticker import MaxNLocator

from simkit.render import tournament_page as told
from simkit.render import train_page
from simkit.render.dots import Dot, draw_dots, draw_level, legend_above, name_rows
from simkit.render.page import printable
from simkit.render.run_charts import MARKERS, line_colour
from simkit.render.words import Summary, short

MAX_CURVES = 8


def _shares(ax: Axes, summary: Summary, rows: list[Summary], fair: float | None, level: str) -> None:
    if fair is not None:
        draw_level(ax, fair, summary["tolerance"], level)
    draw_dots(ax, [Dot(row["share"], row["share_low"], row["share_high"]) for row in rows], "95% interval")
    name_rows(ax, [short(row["policy"]) for row in rows])
    ax.set_xlabel(f"{told.measure(summary)} (%)")
    legend_above(ax)


def ranking(ax: Axes, summary: Summary) -> str:
    fair = float(np.mean([cell["fair"] for cell in summary["matrix"]])) if summary["matrix"] else None
    _shares(ax, summary, summary["ranking"], fair, "Fair share")
    return told.dominance(summary)


def ladder(ax: Axes, summary: Summary) -> str:
    level = "Fair share" if told.has_rivals(summary) else short(summary["lineup"][0])
    _shares(ax, summary, summary["rungs"][::-1], summary["rungs"][0]["fair"], level)
    return told.luck(summary)


def matrix(ax: Axes, summary: Summary) -> str:
    names = [row["policy"] for row in summary["ranking"]]
    edges = np.full((len(names), len(names)), np.nan)
    cells = [cell for cell in summary["matrix"] if cell["share"] is not None]
    for cell in cells:
        edges[names.index(cell["policy"]), names.index(cell["against"])] = 100 * (
            cell["share"] - cell["fair"]
        )
    # One lopsided pairing must not wash out the close ones.
    usual = float(np.nanmedian(np.abs(edges))) if cells else 0
    reach = max(300 * summary["tolerance"], 2 * usual)
    image = ax.imshow(edges, cmap="PuOr", norm=CenteredNorm(halfrange=reach), aspect="auto")
    for cell in cells:
        row, column = names.index(cell["policy"]), names.index(cell["against"])
        text = f"{cell['share']:.1%}"
        if cell["share_low"] is not None and len(names) <= 6:
            text += (
                f"\n±{100 * max(cell['share_high'] - cell['share'], cell['share'] - cell['share_low']):.1f}"
            )
        colour = "white" if abs(edges[row, column]) > 0.55 * reach else "black"
        size = "small" if len(names) <= 6 else "xx-small"
        ax.text(column, row, text, ha="center", va="center", color=colour, fontsize=size)
    name_rows(ax, list(map(short, names)))
    ax.set_ylim(len(names) - 0.5, -0.5)
    ax.grid(False)
    labels = [textwrap.fill(printable(short(name)), 18, max_lines=2, placeholder="…") for name in names]
    ax.set_xticks(range(len(names)), labels, parse_math=False, rotation=30, ha="right")
    ax.set(xlabel=f"At a table of these ({told.measure(summary).lower()})", ylabel="One of these")
    ax.figure.colorbar(image, ax=ax, extend="both", label="Points above the fair share")
    return told.dominance(summary)


def training(ax: Axes, summary: Summary) -> str:
    curves: dict[str, list[Summary]] = {}
    for row in summary["history"]:
        against = f", against {short(row['against'], 24)}" if row["against"] else ""
        curves.setdefault(f"{row['players']} players{against}", []).append(row)
    for number, (label, rows) in enumerate(list(curves.items())[:MAX_CURVES]):
        places, rates = [row["generation"] for row in rows], [100 * row["win_rate"] for row in rows]
        ax.plot(
            places,
            rates,
            marker=MARKERS[number],
            markersize=3,
            color=line_colour(number),
            label=printable(label),
        )
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set(xlabel="Generation", ylabel="Games won by the candidates tried (%)")
    legend_above(ax)
    return train_page.finding(summary)
