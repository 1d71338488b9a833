"""The figures of a run. Each function draws on an Axes and returns its finding, for the title."""

import textwrap
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from matplotlib.axes import Axes

from simkit.render import style
from simkit.render.dots import Dot, legend_above
from simkit.render.page import printable
from simkit.render.style import ink, legend_inside, line_colour, shading
from simkit.render.words import capitalised, percent, short, span, with_interval
from simkit.studies.common.charts import Chart, SingleChart, footer_of
from simkit.studies.common.summary import Share
from simkit.studies.run.curves import curve
from simkit.studies.run.skill_view import headings_of, name_of
from simkit.studies.run.summary import Counts, RunSummary, fair_win_rate

# The numbers of the colours, so that each means the same in every figure.
WINS, OTHERS, LENGTH = range(3)


def figure_names(has_roles: bool, curves: Sequence[str], has_skill: bool = False) -> list[str]:
    is_drawn = {"roles": has_roles, "skill": has_skill}
    return [*(name for name in FIGURES if is_drawn.get(name, True)), *curves]


def charts_of(summary: RunSummary, counts: Counts) -> dict[str, Chart]:
    footer = run_footer(summary)
    charts: dict[str, Chart] = {}
    curves = [each["metric"] for each in summary["curves"]]
    for name in figure_names("roles" in summary, curves, "by_skill" in summary):
        if name not in curves:
            fill = partial(FIGURES[name], summary, counts)
        else:
            fill = partial(curve, summary, name)
        charts[name] = SingleChart(fill, footer, summary["complete"])
    return charts


def run_footer(summary: RunSummary) -> str:
    return footer_of(summary)


def seats(summary: RunSummary, counts: Counts, ax: Axes) -> str:
    """What the main verdict judges: the seats, or else the teams or the table."""
    if summary["kind"] == "teams":
        return roles(summary, counts, ax)
    if summary["kind"] == "cooperative":
        won = summary["won"]
        table = {"All players": Dot(won["value"], won["low"], won["high"])}
        _shares(ax, table, won["target"], summary["tolerance"], "Target")
        ax.set(xlabel="", ylabel="Share of games won")
    else:
        shares = {str(row["seat"]): _share_of(row) for row in summary["seats"]}
        _shares(ax, shares, 1 / summary["players"], summary["tolerance"])
        ax.set_xlabel("Seat")
        if len(summary["policies"]) > 1:
            return "Wins by seat in a mixed line-up, which gets no verdict on the seats"
    return f"{summary['verdict'].capitalize()}: {_first_sentence(summary['verdict_reason'])}"


def roles(summary: RunSummary, counts: Counts, ax: Axes) -> str:
    rows = summary["roles"]
    if summary["kind"] == "cooperative":
        rates = {row["role"]: Dot(row["win_rate"], row["low"], row["high"]) for row in rows}
        _shares(ax, rates, summary["won"]["target"], summary["tolerance"], "Target")
        ax.set(xlabel="Role", ylabel="Share of its games won")
        return "How often the table wins with each role in it"
    in_teams = summary["kind"] == "teams"
    sides = len(rows) if in_teams else summary["players"]
    _shares(ax, {row["role"]: _share_of(row) for row in rows}, 1 / sides, summary["tolerance"])
    ax.set_xlabel("Team" if in_teams else "Role")
    return f"{summary['role_verdict'].capitalize()}: {_first_sentence(summary['role_verdict_reason'])}"


def _share_of(row: Share) -> Dot:
    return Dot(row["share"], row["share_low"], row["share_high"])


def _shares(ax: Axes, dots: dict[str, Dot], fair: float, tolerance: float, aim: str = "Fair share") -> None:
    ax.axhline(fair, color=ink(), linestyle="--", linewidth=1, label=f"{aim}, {fair:.1%}")
    band = f"Tolerance, ±{tolerance * 100:g} points"
    ax.axhspan(max(0, fair - tolerance), min(1, fair + tolerance), **shading(), label=band)
    shares = {place: dot.value for place, dot in enumerate(dots.values(), 1) if dot.value is not None}
    if shares:
        errors = style.error_bars(dot for dot in dots.values() if dot.value is not None)
        label = "95% intervals, jointly" if errors else "Too few games for intervals"
        ax.errorbar(list(shares), list(shares.values()), errors, label=label, **_wins_look())
    for place, share in shares.items():
        rise, side = (2, "bottom") if share >= fair else (-2, "top")
        ax.annotate(f"{share:.1%}", (place, share), (10, rise), textcoords="offset points", va=side)
    names = [printable(name) for name in dots]
    rotation = 45 if len("".join(names)) > 50 else 0
    ax.set_xticks(range(1, len(names) + 1), names, parse_math=False, rotation=rotation)
    ax.set_xlim(0.5, len(names) + 0.6)
    ax.margins(y=0.12)
    ax.yaxis.set_major_locator(style.round_ticks())
    ax.yaxis.set_major_formatter(style.as_percent)
    ax.set_ylabel("Share of games with a winner")
    legend_inside(ax, 3)


def _wins_look() -> dict[str, Any]:
    return {"fmt": "o", "markersize": 4, "capsize": 7, "color": line_colour(WINS)}


def _first_sentence(text: str) -> str:
    return (text[0].lower() + text[1:]).partition(". ")[0].removesuffix(".")


def policies(summary: RunSummary, counts: Counts, ax: Axes) -> str:
    rows = summary["policies"]
    fair = fair_win_rate(summary)
    places = [-place for place in range(len(rows))]
    rates = [row["win_rate"] for row in rows]
    errors = style.error_bars((row["win_rate"], row["low"], row["high"]) for row in rows)
    ax.axvline(fair, color=ink(), linestyle="--", linewidth=1, ymax=0.87, label=f"Fair share, {fair:.1%}")
    label = "95% interval" if errors else "Too few deals for intervals"
    ax.errorbar(rates, places, xerr=errors, label=label, **_wins_look())
    for place, rate in zip(places, rates, strict=True):
        shift, side = (4, "left") if rate >= fair else (-4, "right")
        ax.annotate(f"{rate:.1%}", (rate, place), (shift, 10), textcoords="offset points", ha=side)
    names = [textwrap.fill(printable(row["policy"]), 24, max_lines=4) for row in rows]
    ax.set_yticks(places, names, parse_math=False)
    ax.set_ylim(0.5 - len(rows), 0.5)
    widest = max(fair, *(row["high"] or row["win_rate"] for row in rows), 0.01)
    ax.set_xlim(-0.1 * widest if min(rates) < 0.1 * widest else 0, 1.15 * widest)
    ticks = style.round_ticks().tick_values(0, widest)
    ax.set_xticks([tick for tick in ticks if tick <= min(1, 1.15 * widest)])
    ax.xaxis.set_major_formatter(style.as_percent)
    ax.set_xlabel("Games won, for each seat held")
    legend_inside(ax, 2)
    return _policy_finding(summary)


def _policy_finding(summary: RunSummary) -> str:
    top, *rest = sorted(summary["policies"], key=lambda row: -row["win_rate"])
    if not rest:
        return f"Every seat plays {short(top['policy'])}, so there is no policy to compare"
    cut_off = summary["outcomes"]["truncated"]  # any policy might have won those
    for row in rest:
        if top["low"] is None or row["high"] is None or row["high"] + cut_off >= top["low"]:
            return "No policy is clearly ahead of all the others"
    caveat = " from its fixed seat" if summary["fixed_seats"] else ""
    return f"{short(top['policy'])} wins most{caveat}: {top['win_rate']:.1%} of games"


def length(summary: RunSummary, counts: Counts, ax: Axes) -> str:
    found, rows = summary["length"], counts["lengths"]
    cut_off = summary["outcomes"]["truncated"]
    shares, edges = style.binned([row["length"] for row in rows], [row["games"] for row in rows])
    ax.stairs(shares, edges, fill=True, color=line_colour(LENGTH))
    mean, interval = with_interval(found["mean"], found["low"], found["high"])
    label = f"Mean, at least {mean}" if cut_off else f"Mean, {mean}"
    if found["low"] is not None:
        label += f" (95%: {interval})"
    ax.axvline(found["mean"], color=ink(), linewidth=1, ymax=0.87, label=label)
    band = (found["p5"] - 0.5, found["p95"] + 0.5)
    ax.axvspan(*band, ymax=0.87, **shading(), zorder=0, label="5th to 95th percentile")
    style.whole_numbers_against_shares(ax, edges, f"Length ({found['unit']})", "Share of games")
    legend_inside(ax, 2)
    usual = span(f"{found['p5']:,}", f"{found['p95']:,}") + f" {found['unit']}"
    if cut_off:
        return f"{percent(cut_off)} of games were cut off; as played, nine in ten take {usual}"
    return f"Nine games in ten take {usual}"


def scores(summary: RunSummary, counts: Counts, ax: Axes) -> str:
    rows, unit = counts["scores"], summary["score_unit"]
    values = [row["score"] for row in rows]
    groups = (
        ("Other players", [row["others"] for row in rows], line_colour(OTHERS), "--"),
        ("Winners", [row["winners"] for row in rows], line_colour(WINS), "-"),
    )
    means = []
    for name, players, colour, line in groups:
        shares, edges = style.binned(values, players)
        if sum(players):
            total = sum(score * count for score, count in zip(values, players, strict=True))
            means.append(total / sum(players))
            ax.stairs(shares, edges, fill=True, color=colour, alpha=0.25)
            ax.stairs(shares, edges, color=colour, linewidth=1.5, linestyle=line, label=name)
    style.whole_numbers_against_shares(ax, edges, f"Final score ({unit})", "Share of the group")
    legend_inside(ax, 2)
    if len(means) == 1:
        return f"Players average {means[0]:.1f} {unit}"
    others, winners = means
    return f"Winners average {winners:.1f} {unit}, and the others {others:.1f}"


def skill(summary: RunSummary, counts: Counts, ax: Axes) -> str:
    """A line joins only the levels that are the same learners with more and more practice."""
    rows, headings = summary["by_skill"], headings_of(summary, "shares")
    is_cooperative = summary["kind"] == "cooperative"
    fair = summary["won"]["target"] if is_cooperative else 1 / len(rows[0]["shares"])
    ax.axhline(fair, color=ink(), linestyle="--", linewidth=1)
    band = (max(0, fair - summary["tolerance"]), min(1, fair + summary["tolerance"]))
    ax.axhspan(*band, **shading(), label="Target" if is_cooperative else "Fair share")
    for number, (name, heading) in enumerate(headings.items()):
        shift, colour = 0.3 * (number - (len(headings) - 1) / 2) / len(headings), line_colour(number)
        shares = {place: row["shares"][name] for place, row in enumerate(rows)}
        values = {place: share["value"] for place, share in shares.items() if share["value"] is not None}
        errors = style.error_bars((values[at], shares[at]["low"], shares[at]["high"]) for at in values)
        look: dict[str, Any] = {
            "marker": style.MARKERS[number],
            "markersize": 4,
            "linestyle": "",
            "capsize": 2,
        }
        places = [place + shift for place in values]
        ax.errorbar(places, list(values.values()), errors, color=colour, label=printable(heading), **look)
        joined = [at for at in values if rows[at]["practice_decisions"] and rows[at]["level"] != "mixed"]
        ax.plot([at + shift for at in joined], [values[at] for at in joined], color=colour, linewidth=1)
    names = [textwrap.fill(printable(name_of(row)), 10) for row in rows]
    ax.set_xticks(range(len(rows)), names, parse_math=False, rotation=45 if len(rows) > 7 else 0)
    ax.yaxis.set_major_formatter(style.as_percent)
    ax.set(xlabel="Everyone plays", ylabel="Share of wins\n(95% intervals)")
    legend_above(ax)
    return _skill_finding(summary)


def _skill_finding(summary: RunSummary) -> str:
    by_level = {row["level"]: row["shares"] for row in summary["by_skill"]}
    first, last = by_level["beginner"], by_level["expert"]
    ends = {name: (first[name]["value"] or 0, last[name]["value"] or 0) for name in last}
    name = max(ends, key=lambda each: ends[each][1])
    who = {"competitive": "Seat ", "teams": "Team "}.get(summary["kind"], "") + name
    return (
        f"{capitalised(who)} wins {ends[name][0]:.0%} among beginners, and {ends[name][1]:.0%} among experts"
    )


FIGURES: dict[str, Callable[[RunSummary, Counts, Axes], str]] = {
    "seats": seats,
    "policies": policies,
    "length": length,
    "scores": scores,
    "roles": roles,
    "skill": skill,
}
