"""The charts of a run. Each draws on an Axes and returns its finding, for the title."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from simkit.render.page import printable
from simkit.render.words import Summary, fair_win_rate, percent, short, span, with_interval

Tables: TypeAlias = Mapping[str, Sequence[Mapping[str, Any]]]
MAX_BARS = 80
MARKERS = "osD^vP*X"
# From Okabe and Ito's palette for colour-blind readers.
_COLOURS = {"wins": "#0072B2", "others": "#E69F00", "length": "#009E73"}
_LINE_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#555555", "#F0E442")


def _colour(meaning: str) -> str:
    """Ours, unless the caller's style has colours of its own."""
    if mpl.rcParams["axes.prop_cycle"] == mpl.rcParamsDefault["axes.prop_cycle"]:
        return _COLOURS[meaning]
    return f"C{list(_COLOURS).index(meaning)}"


def line_colour(number: int) -> str:
    is_default = mpl.rcParams["axes.prop_cycle"] == mpl.rcParamsDefault["axes.prop_cycle"]
    return _LINE_COLOURS[number] if is_default else f"C{number}"


def ink() -> Any:
    return mpl.rcParams["text.color"]


def shading() -> dict[str, Any]:
    """How a tolerance or a goal is shaded. On a dark ground a faint tint would vanish."""
    is_dark = sum(mpl.colors.to_rgb(ink())) > 1.5
    return {"color": ink(), "alpha": 0.28 if is_dark else 0.1, "linewidth": 0}


def _as_percent(rate: float, position: float) -> str:
    return f"{rate * 100:g}%" if -1e-9 < rate < 1 + 1e-9 else ""


def errors_of(rows: Sequence[Summary], value: str, low: str, high: str) -> list[list[float]] | None:
    if any(row[low] is None for row in rows):
        return None
    return [[row[value] - row[low] for row in rows], [row[high] - row[value] for row in rows]]


def _legend(ax: Axes, columns: int) -> None:
    """Along the top, in room kept clear for it."""
    bottom, top = ax.get_ylim()
    legend = add_legend(ax, columns, loc="upper left")
    rows = -(-len(legend.get_texts()) // legend._ncols)
    ax.set_ylim(bottom, top + (0.05 + 0.11 * rows) * (top - bottom))


def characters_across(ax: Axes) -> float:
    """Roughly how many fit the width of its figure, or of its part of one."""
    spec = ax.get_subplotspec()
    inches = ax.figure.canvas.figure.get_figwidth() * (
        len(spec.colspan) / spec.get_gridspec().ncols if spec else 1
    )
    return float(inches * 72 / (0.55 * mpl.rcParams["font.size"]))


def add_legend(ax: Axes, columns: int, **place: Any) -> Any:
    """In as many columns as fit, up to that number."""
    labels = ax.get_legend_handles_labels()[1]

    def width(count: int) -> float:
        return sum(0.85 * max(map(len, column), default=0) + 6 for column in np.array_split(labels, count))

    fitting = [count for count in range(1, columns + 1) if width(count) <= 0.86 * characters_across(ax)]
    legend = ax.legend(
        ncols=max(fitting, default=1), fontsize="small", columnspacing=1.2, borderaxespad=0.2, **place
    )
    for text in legend.get_texts():
        text.set_parse_math(False)
    return legend


def seats(ax: Axes, summary: Summary, tables: Tables) -> str:
    """What the main verdict judges: the seats, or else the teams or the table."""
    if summary["kind"] == "teams":
        return roles(ax, summary, tables)
    if summary["kind"] == "cooperative":
        won = summary["won"]
        table = {
            "table": "All players",
            "share": won["value"],
            "share_low": won["low"],
            "share_high": won["high"],
        }
        _shares(ax, [table], "table", won["target"], summary["tolerance"], "Target")
        ax.set(xlabel="", ylabel="Share of games won")
    else:
        _shares(ax, tables["seats"], "seat", 1 / summary["players"], summary["tolerance"])
        if len(summary["policies"]) > 1:
            return "Wins by seat in a mixed line-up, which gets no verdict on the seats"
    return f"{summary['verdict'].capitalize()}: {_first_sentence(summary['verdict_reason'])}"


def roles(ax: Axes, summary: Summary, tables: Tables) -> str:
    rows = tables["roles"]
    if summary["kind"] == "cooperative":
        rows = [
            row | {"share": row["win_rate"], "share_low": row["low"], "share_high": row["high"]}
            for row in map(dict, rows)
        ]
        _shares(ax, rows, "role", summary["won"]["target"], summary["tolerance"], "Target")
        ax.set_ylabel("Share of its games won")
        return "How often the table wins with each role in it"
    in_teams = summary["kind"] == "teams"
    _shares(ax, rows, "role", 1 / (len(rows) if in_teams else summary["players"]), summary["tolerance"])
    ax.set_xlabel("Team" if in_teams else "Role")
    return f"{summary['role_verdict'].capitalize()}: {_first_sentence(summary['role_verdict_reason'])}"


def _shares(
    ax: Axes, every: Sequence[Summary], key: str, fair: float, tolerance: float, aim: str = "Fair share"
) -> None:
    places = [place for place, row in enumerate(every, 1) if row["share"] is not None]
    rows = [every[place - 1] for place in places]
    ax.axhline(fair, color=ink(), linestyle="--", linewidth=1, label=f"{aim}, {fair:.1%}")
    band = f"Tolerance, ±{tolerance * 100:g} points"
    ax.axhspan(max(0, fair - tolerance), min(1, fair + tolerance), **shading(), label=band)
    errors = errors_of(rows, "share", "share_low", "share_high")
    label = "95% intervals, jointly" if errors else "Too few games for intervals"
    shares = [row["share"] for row in rows]
    if rows:
        ax.errorbar(
            places, shares, errors, fmt="o", markersize=4, capsize=7, color=_colour("wins"), label=label
        )
    for place, share in zip(places, shares, strict=True):
        side = "bottom" if share >= fair else "top"
        ax.annotate(
            f"{share:.1%}",
            (place, share),
            (10, 2 if share >= fair else -2),
            textcoords="offset points",
            va=side,
        )
    names = [printable(str(row[key])) for row in every]
    ax.set_xticks(range(1, len(every) + 1), names, parse_math=False, rotation=45 * (len("".join(names)) > 50))
    ax.set_xlim(0.5, len(every) + 0.6)
    ax.margins(y=0.12)
    ax.yaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(_as_percent)
    ax.set(xlabel=key.capitalize(), ylabel="Share of games with a winner")
    _legend(ax, 3)


def _first_sentence(text: str) -> str:
    return (text[0].lower() + text[1:]).partition(". ")[0].removesuffix(".")


def policies(ax: Axes, summary: Summary, tables: Tables) -> str:
    rows = tables["policies"]
    fair = fair_win_rate(summary)
    places, rates = [-place for place in range(len(rows))], [row["win_rate"] for row in rows]
    errors = errors_of(rows, "win_rate", "low", "high")
    ax.axvline(fair, color=ink(), linestyle="--", linewidth=1, ymax=0.87, label=f"Fair share, {fair:.1%}")
    label = "95% interval" if errors else "Too few deals for intervals"
    ax.errorbar(
        rates, places, xerr=errors, fmt="o", markersize=4, capsize=7, color=_colour("wins"), label=label
    )
    for place, rate in zip(places, rates, strict=True):
        side = "left" if rate >= fair else "right"
        ax.annotate(
            f"{rate:.1%}", (rate, place), (4 if rate >= fair else -4, 10), textcoords="offset points", ha=side
        )
    names = [textwrap.fill(printable(row["policy"]), 24, max_lines=4) for row in rows]
    ax.set_yticks(places, names, parse_math=False)
    ax.set_ylim(0.5 - len(rows), 0.5)
    widest = max(fair, *(row["high"] or row["win_rate"] for row in rows), 0.01)
    ax.set_xlim(-0.1 * widest if min(rates) < 0.1 * widest else 0, 1.15 * widest)
    ax.set_xticks(
        [
            tick
            for tick in MaxNLocator(7, steps=[1, 2, 5, 10]).tick_values(0, widest)
            if tick <= min(1, 1.15 * widest)
        ]
    )
    ax.xaxis.set_major_formatter(_as_percent)
    ax.set_xlabel("Games won, for each seat held")
    _legend(ax, 2)
    if len(rows) == 1:
        return f"Every seat plays {short(rows[0]['policy'])}, so there is no policy to compare"
    top, *rest = sorted(rows, key=lambda row: -row["win_rate"])
    cut = summary["outcomes"]["truncated"]  # any policy might have won those
    if top["low"] is None or any(row["high"] + cut >= top["low"] for row in rest):
        return "No policy is clearly ahead of all the others"
    caveat = " from its fixed seat" * summary["fixed_seats"]
    return f"{short(top['policy'])} wins most{caveat}: {top['win_rate']:.1%} of games"


def binned(rows: Sequence[Summary], value: str, count: str) -> tuple[Any, Any]:
    """Shares in bars that each hold the same number of whole values, and the edges of the bars."""
    low, high = rows[0][value], rows[-1][value]
    width = -(-(high - low + 1) // MAX_BARS)
    edges = np.arange(low, high + width + 1, width) - 0.5
    counts, _ = np.histogram([row[value] for row in rows], edges, weights=[float(row[count]) for row in rows])
    return counts / max(counts.sum(), 1), edges


def whole_numbers_against_shares(ax: Axes, edges: Any, xlabel: str, ylabel: str) -> None:
    width = round(edges[1] - edges[0])
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    ax.yaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(_as_percent)
    ax.set(xlabel=printable(xlabel), ylabel=ylabel + f", in bars of {width}" * (width > 1))


def length(ax: Axes, summary: Summary, tables: Tables) -> str:
    found = summary["length"]
    shares, edges = binned(tables["lengths"], "length", "games")
    ax.stairs(shares, edges, fill=True, color=_colour("length"))
    mean, interval = with_interval(found["mean"], found["low"], found["high"])
    label = f"Mean, {'at least ' * bool(summary['outcomes']['truncated'])}{mean}" + f" (95%: {interval})" * (
        interval != "-"
    )
    ax.axvline(found["mean"], color=ink(), linewidth=1, ymax=0.87, label=label)
    usual = (found["p5"] - 0.5, found["p95"] + 0.5)
    ax.axvspan(*usual, ymax=0.87, **shading(), zorder=0, label="5th to 95th percentile")
    whole_numbers_against_shares(ax, edges, f"Length ({found['unit']})", "Share of games")
    _legend(ax, 2)
    span_text = span(f"{found['p5']:,}", f"{found['p95']:,}")
    if cut := summary["outcomes"]["truncated"]:
        return (
            f"{percent(cut)} of games were cut off; as played, nine in ten take {span_text} {found['unit']}"
        )
    return f"Nine games in ten take {span_text} {found['unit']}"


def scores(ax: Axes, summary: Summary, tables: Tables) -> str:
    rows, unit, means = tables["scores"], summary["score_unit"], {}
    for column, meaning, name in (("others", "others", "Other players"), ("winners", "wins", "Winners")):
        shares, edges = binned(rows, "score", column)
        if players := sum(row[column] for row in rows):
            means[column] = sum(row["score"] * row[column] for row in rows) / players
            ax.stairs(shares, edges, fill=True, color=_colour(meaning), alpha=0.25)
            style = "-" if column == "winners" else "--"
            ax.stairs(shares, edges, color=_colour(meaning), linewidth=1.5, linestyle=style, label=name)
    whole_numbers_against_shares(ax, edges, f"Final score ({unit})", "Share of the group")
    _legend(ax, 2)
    if len(means) == 1:
        return f"Players average {next(iter(means.values())):.1f} {unit}"
    return f"Winners average {means['winners']:.1f} {unit}, and the others {means['others']:.1f}"


def curve(ax: Axes, summary: Summary, metric: str) -> str:
    """One of the game's own metrics against its items, with a line for each seat if it is split so."""
    axis = next(each["axis"] for each in summary["curves"] if each["metric"] == metric)
    lines: dict[str, list[Summary]] = {}
    for row in summary["metrics"]:
        if row["family"].removeprefix("seatN.") == f"{metric}.ITEM" and row["value"] is not None:
            seat = row["metric"].partition(".")[0].removeprefix("seat") * row["family"].startswith("seatN.")
            item = row["metric"].split(".", 1 + bool(seat))[-1]
            lines.setdefault(f"Seat {seat}" if seat else "All seats", []).append({**row, "item": item})
    if not lines:
        return f"No game gave a value for {metric}"
    for number, (name, rows) in enumerate(lines.items()):
        values, errors = [row["value"] for row in rows], errors_of(rows, "value", "low", "high")
        colour, marker = line_colour(number), MARKERS[number]
        ax.errorbar(
            range(len(rows)), values, errors, fmt=f"{marker}-", ms=4, capsize=3, color=colour, label=name
        )
    shown = range(0, len(rows), -(-len(rows) // 15))
    ax.set_xticks(shown, [printable(rows[place]["item"]) for place in shown], parse_math=False)
    is_rate, meaning = rows[0]["is_rate"], printable(rows[0]["help"])
    if is_rate:
        ax.yaxis.set_major_formatter(_as_percent)
    ax.set_ylim(bottom=min(0, ax.get_ylim()[0]))
    meaning = meaning[:1].upper() + meaning[1:] + ", with 95% intervals" * bool(errors)
    ax.set(xlabel=printable(axis).capitalize(), ylabel=textwrap.fill(meaning, 42))
    _legend(ax, 6)
    ends = sorted((rows[-1]["value"], name.lower()) for name, rows in lines.items())
    told = [
        (percent(value) if is_rate else f"{value:.3g}") + f" for {name}" * (len(ends) > 1)
        for value, name in dict.fromkeys((ends[0], ends[-1]))
    ]
    span = f"ranges from {' to '.join(told)}" if len(told) > 1 else f"is {told[0]}"
    return f"At {axis} {rows[-1]['item']}, {metric.replace('_', ' ')} {span}"


CHARTS: dict[str, Callable[[Axes, Summary, Tables], str]] = {
    chart.__name__: chart for chart in (seats, roles, policies, length, scores)
}
