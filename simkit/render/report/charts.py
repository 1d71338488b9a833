"""The figures of a report: its own, and those of the studies within it."""

from collections.abc import Callable, Sequence
from functools import partial

from matplotlib.axes import Axes

from simkit.render import charts, figures, run_charts
from simkit.render.charts import Chart
from simkit.render.dots import Dot, draw_dots, draw_level, legend_above, name_rows
from simkit.render.page import printable
from simkit.render.report import phrases
from simkit.render.run_charts import MARKERS, ink, line_colour, shading
from simkit.render.words import Summary, counted, listed, short

_DASHES = ("-", "--", ":", "-.")


def charts_of(summary: Summary) -> dict[str, Chart]:
    main, run = summary["main"], summary["main"]["run"]
    sections = {name: section for name, section in summary["sections"].items() if section is not None}
    found: dict[str, Chart] = {}

    def add(
        kind: str,
        fill: Callable[[Axes], str],
        rows: Sequence[Summary],
        lines: float = 0,
        games: int = 0,
        play: str | None = None,
    ) -> None:
        if rows:
            found[kind] = Chart(
                fill, figures.footer_of({**run, "games": games or run["games"]}, play), rows, lines
            )

    def of_the_run(kind: str, rows: Sequence[Summary]) -> None:
        tables = {**main, "roles": run.get("roles", [])}
        add(kind, lambda ax: run_charts.CHARTS[kind](ax, run, tables), rows)

    if "seats" in sections:
        sizes, plays = sections["seats"]["by_players"], sections["seats"]["by_policy"]
        footer = figures.footer_of({**run, "games": _games(sizes)}).replace(
            counted(run["players"], "players"), "each size of table", 1
        )
        found["seats"] = Chart(partial(_by_players, tables=sizes, summary=summary), footer, _flat(sizes))
        add(
            "play",
            partial(_by_policy, tables=plays, summary=summary),
            _flat(plays),
            0,
            _games(plays),
            "each policy in turn",
        )
        of_the_run("roles", run.get("roles", []))
    if "length" in sections:
        of_the_run("length", main["lengths"])
    if "scores" in sections:
        of_the_run("scores", main["scores"])
        for rows in phrases.of_topic(summary, "points")[:1]:
            add("points", partial(_points, rows=rows), rows, 1.4 * len(rows))
        margins = sections["scores"]["margins"]
        add(
            "margins",
            partial(_margins, section=sections["scores"], summary=summary),
            margins,
            0,
            _games(margins),
        )
        for name in (curve["metric"] for curve in run["curves"]):
            rows = [row for row in run["metrics"] if row["family"].removeprefix("seatN.") == f"{name}.ITEM"]
            add(f"curve-{name}", partial(run_charts.curve, summary=run, metric=name), rows)
    for name in ("strategies", "skill", "cards"):
        found |= charts.charts_of(sections[name]) if name in sections else {}
    if (tension := sections.get("tension")) and phrases.shows_a_leader(tension):
        add("tension", partial(_tension, section=tension), tension["stages"], 0, tension["games"])
    if (luck := sections.get("luck")) and any(row["share"] is not None for row in luck["sources"]):
        rows = [*luck["sources"], {"source": "combinations and play", **luck["rest"]}]
        add("luck", partial(_luck, rows=rows), rows, 1.8 * len(rows), luck["games"])
    if readings := sections.get("assumptions", {}).get("readings"):
        tables = [main["table"], *readings]
        rows = [
            {"reading": phrases.reading(each), "verdict": each["verdict"], **each["gap"]} for each in tables
        ]
        add(
            "assumptions",
            partial(_assumptions, tables=tables, summary=summary),
            rows,
            1.4 * len(rows),
            _games(tables),
        )
    return found


def _games(rows: Sequence[Summary]) -> int:
    return sum(row["games"] for row in rows)


def _flat(tables: Sequence[Summary]) -> list[Summary]:
    keys = ("players", "policy", "games", "verdict", "fair")
    return [{key: table[key] for key in keys} | row for table in tables for row in table["shares"]]


def _gaps(ax: Axes, tables: Sequence[Summary], labels: Sequence[str], summary: Summary) -> None:
    names = list(dict.fromkeys(row["name"] for table in tables for row in table["shares"]))
    limit = 100 * summary["tolerance"]
    ax.axhline(0, color=ink(), linewidth=1, linestyle="--")
    ax.axhspan(-limit, limit, **shading(), label=f"Fair, within {limit:g}")
    for number, (table, label) in enumerate(zip(tables, labels, strict=True)):
        rows = [row for row in table["shares"] if row["share"] is not None]
        shift = 0.3 * (number - (len(tables) - 1) / 2) / len(tables)
        errors = run_charts.errors_of(rows, "share", "low", "high")
        ax.errorbar(
            [names.index(row["name"]) + shift for row in rows],
            [100 * (row["share"] - table["fair"]) for row in rows],
            errors and [[100 * each for each in side] for side in errors],
            marker=MARKERS[number],
            linestyle=_DASHES[number % len(_DASHES)] if summary["kind"] == "competitive" else "",
            linewidth=1,
            markersize=4,
            capsize=2,
            color=line_colour(number),
            label=printable(label),
        )
    ax.set_xticks(
        range(len(names)),
        [printable(phrases.sentence(phrases.plain(name))) for name in names],
        parse_math=False,
    )
    ax.set_xlim(-0.4, len(names) - 0.6)
    aim = "the target" if summary["kind"] == "cooperative" else "a fair share"
    ax.set(
        xlabel={"competitive": "Seat", "teams": "Team"}.get(summary["kind"], ""),
        ylabel=f"Points above {aim}\n(95% intervals)",
    )
    legend_above(ax)


def _by_players(ax: Axes, tables: Sequence[Summary], summary: Summary) -> str:
    _gaps(ax, tables, [counted(table["players"], "players") for table in tables], summary)
    parts = [
        f"{word} with {listed(counts)} players"
        for verdict, word in phrases.VERDICTS.items()
        if (counts := [str(table["players"]) for table in tables if table["verdict"] == verdict])
    ]
    return f"{phrases.SUBJECTS[summary['kind']].capitalize()}: {'; '.join(parts)}"


def _by_policy(ax: Axes, tables: Sequence[Summary], summary: Summary) -> str:
    _gaps(ax, tables, [short(table["policy"], 24) for table in tables], summary)
    if differing := [short(table["policy"]) for table in tables if table["disagrees"]]:
        return f"It depends on play: the verdict changes under {listed(differing)}"
    if len({table["verdict"] for table in tables}) == 1 and tables[0]["verdict"] != "undecided":
        return f"The verdict holds however they play: {phrases.VERDICTS[tables[0]['verdict']]}"
    return "No way of playing clearly changes the verdict"


def _points(ax: Axes, rows: Sequence[Summary]) -> str:
    rows = sorted(rows, key=lambda row: -row["value"])
    errors = run_charts.errors_of(rows, "value", "low", "high")
    bars = ax.barh(range(len(rows)), [row["value"] for row in rows], 0.7, xerr=errors, color=line_colour(0))
    ax.bar_label(bars, fmt="%.1f", padding=4)
    ax.margins(x=0.12)
    name_rows(ax, [row["item"] or "all" for row in rows])
    ax.set_xlabel(printable(phrases.sentence(rows[0]["help"])))
    total = sum(row["value"] for row in rows)
    return f"The largest source of points is {rows[0]['item']}" + (
        f": {rows[0]['value'] / total:.0%} of them" if total > 0 else ""
    )


def _margins(ax: Axes, section: Summary, summary: Summary) -> str:
    shares, edges = run_charts.binned(section["margins"], "margin", "games")
    ax.stairs(shares, edges, fill=True, color=line_colour(0))
    run_charts.whole_numbers_against_shares(
        ax, edges, f"Winner's lead ({summary['score_unit']})", "Share of wins"
    )
    return f"Half of all wins are {phrases.by_margin(section['p50'], summary['score_unit'])}"


def _tension(ax: Axes, section: Summary) -> str:
    stages = [stage for stage in section["stages"] if stage["low"] is not None]
    places, rates, lows, highs = (
        [100 * stage[key] for stage in stages] for key in ("played", "leader_wins", "low", "high")
    )
    ax.plot(places, rates, "o-", markersize=4, color=line_colour(0), label="This game, 95% band")
    ax.fill_between(places, lows, highs, color=line_colour(0), alpha=0.2, linewidth=0)
    every = [{"played": 0, "if_steady": section["fair"]}, *section["stages"]]
    steady = ([100 * stage[key] for stage in every] for key in ("played", "if_steady"))
    ax.plot(*steady, ":", color=line_colour(1), linewidth=2, label="Steady scoring")
    ax.axhline(100 * section["fair"], color=ink(), linewidth=1, linestyle="--", label="Fair share")
    ax.set(
        xlim=(0, 102),
        ylim=(0, 103),
        xlabel="Part of the game played (%)",
        ylabel="The leader goes on to win (%)",
    )
    legend_above(ax)
    middle = min(stages, key=lambda stage: abs(stage["played"] - 0.5))
    return (
        f"Whoever leads after {middle['played']:.0%} of the game wins {middle['leader_wins']:.0%} of the time"
    )


def _luck(ax: Axes, rows: Sequence[Summary]) -> str:
    draw_dots(ax, [Dot(row["share"], row["low"], row["high"]) for row in rows], "95% intervals")
    name_rows(ax, [phrases.plain(row["source"]) for row in rows])
    for place, row in enumerate(rows):
        if row["share"] is not None:
            ax.annotate(
                f"{row['share']:.0%}",
                (100 * row["share"], place),
                (0, 5),
                textcoords="offset points",
                ha="center",
            )
    ax.set(xlim=(-4, 104), xlabel="Part of who wins that it explains (%)")
    legend_above(ax)
    top = max(rows[:-1], key=lambda row: row["share"] or 0)
    if (rows[-1]["share"] or 0) > top["share"]:
        source, share = phrases.plain(top["source"]), top["share"]
        return f"No one piece of luck decides: the largest, the {source}, explains {share:.0%} of who wins"
    return (
        f"By itself, the luck of the {phrases.plain(top['source'])} explains most:"
        f" {top['share']:.0%} of who wins"
    )


def _assumptions(ax: Axes, tables: Sequence[Summary], summary: Summary) -> str:
    limit = summary["tolerance"]
    ax.axvspan(0, 100 * limit, **shading(), label=f"Fair, within {100 * limit:g}")
    if (usual := tables[0]["gap"]["value"]) is not None:
        draw_level(ax, usual, 0, "As assumed")
    draw_dots(ax, [Dot(**table["gap"]) for table in tables], "95% interval")
    name_rows(ax, list(map(phrases.reading, tables)))
    ax.set_xlim(left=0)
    ax.set_xlabel("Largest gap from fair (points)")
    legend_above(ax)
    flips = sum(table.get("flips", False) for table in tables)
    return (
        f"The verdict changes under {flips} of {counted(len(tables) - 1, 'other readings')}"
        if flips
        else "No other reading clearly changes the verdict"
    )
