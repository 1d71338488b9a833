"""The figure of a comparison: who wins and the largest differences, each with its interval."""

from matplotlib.axes import Axes

from simkit.render import figures
from simkit.render.compare_page import distinct, finding, is_headline
from simkit.render.page import printable
from simkit.render.run_charts import ink, line_colour
from simkit.render.words import Summary, listed

MAX_SHOWN = 14
_LOOKS = {"moved": (0, "o"), "undecided": (1, "s"), "negligible": (2, "D")}


def draw(summary: Summary, ax: Axes | None, title: bool, footer: bool) -> Axes:
    ax = ax or figures.new_figure().add_subplot()
    rows = [row for row in distinct(summary) if row["sd"]]
    # A deck's many rates would crowd out who wins.
    shown = sorted(rows, key=lambda row: not is_headline(row))[:MAX_SHOWN]
    rows = [row for row in rows if row in shown]
    ax.axvline(0, color=ink(), linewidth=1)
    for label, (number, marker) in _LOOKS.items():
        places = [place for place, row in enumerate(rows) if row["label"] == label]
        sizes = [rows[place]["effect_size"] for place in places]
        reaches = [
            0 if row["high"] is None else (row["high"] - row["difference"]) / row["sd"] for row in rows
        ]
        if places:
            errors = [reaches[place] for place in places]
            ax.errorbar(
                sizes,
                places,
                xerr=errors,
                fmt=marker,
                ms=4,
                capsize=3,
                color=line_colour(number),
                label=label,
            )
    names = [
        f"{row['metric']}: {row['difference'] * 100:+.2f} points"
        if row["is_rate"]
        else f"{row['metric']}: {row['difference']:+.3g}"
        for row in rows
    ]
    ax.set_yticks(range(len(rows)), list(map(printable, names)), parse_math=False, fontsize="small")
    ax.set_ylim(len(rows) - 0.4, -1.8)
    ax.set_xlabel("Difference, in standard deviations (95% intervals)")
    if rows:
        ax.legend(
            loc="upper left", ncols=3, fontsize="small", borderaxespad=0.2, frameon=True, edgecolor="none"
        )
    changed = listed([f"{each['key']}={each['value']}" for each in summary["change"]])
    baseline = figures.footer_of({**summary["baseline"], "assumptions": summary["assumptions"]})
    under = f"Variant: {changed}. Baseline: {baseline}"
    return figures.frame(ax, finding(summary) * title, under * footer, summary["complete"])
