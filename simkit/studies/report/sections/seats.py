"""Is it fair, at each number of players, and however people play?"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TypedDict

from matplotlib.axes import Axes

from simkit.engine.builtin_policies import contender_of
from simkit.engine.match import Match
from simkit.errors import InputError
from simkit.inputs.policies import careless
from simkit.inputs.roles import read_cast
from simkit.render import style, words
from simkit.render.dots import legend_above
from simkit.render.page import Line, Table, printable
from simkit.render.words import capitalised, counted, listed, percent, short
from simkit.studies.common.session import Session
from simkit.studies.matchups.summary import furthest_side
from simkit.studies.report import remedies
from simkit.studies.report.brief import Brief
from simkit.studies.report.fairness import disagree, gap_of, play_and_judge
from simkit.studies.report.figures import figure, of_the_run
from simkit.studies.report.phrases import SUBJECTS, VERDICTS, plain, verdict_cell, verdict_in_words
from simkit.studies.report.section import (
    SYMPTOM,
    Caution,
    Figure,
    Finding,
    Part,
    Picture,
    Section,
    Work,
    interval_is,
)
from simkit.studies.report.sections import matchups
from simkit.studies.report.summary import ReportSummary, RolesVerdict, TableVerdict
from simkit.studies.run.skill_view import flat_rows, skill_tables

MAX_OTHER_POLICIES = 6
_MORE_TURNS = 0.2
_UNFAIR = {
    "competitive": "The seats are not fair",
    "teams": "The teams are not equal",
    "cooperative": "The difficulty is off its target",
}
_DASHES = ("-", "--", ":", "-.")


class UnderPolicy(TableVerdict):
    disagrees: bool  # with the verdict under the usual policy


class Seats(TypedDict):
    by_players: list[TableVerdict]
    by_policy: list[UnderPolicy]  # the usual policy first
    skipped: list[int]  # the numbers of players that these rules or roles do not allow


def plan(brief: Brief) -> Work[Seats]:
    match, usual = brief.match, brief.match.lineup[0]
    fewest, most = match.game.players
    sizes = {
        players: _with_players(match, players) for players in sorted(brief.sizes or range(fewest, most + 1))
    }
    by_players = [brief.task(each, 2) for each in sizes.values() if each]
    styles = [contender_of(match.game, each.name) for each in match.game.policies][:MAX_OTHER_POLICIES]
    others = [each for each in dict.fromkeys([careless(usual, match.ruleset), *styles]) if each != usual]
    by_policy = [
        brief.task(replace(match, lineup=(each,) * match.players))
        for each in others
        if not brief.is_a_recheck
    ]

    def do(session: Session) -> Seats:
        judged = play_and_judge(session, [*by_players, *by_policy], brief.criteria)
        at_each_size, under_others = judged[: len(by_players)], judged[len(by_players) :]
        ours = next(table for table in at_each_size if table["players"] == match.players)
        return {
            "by_players": at_each_size,
            "by_policy": [{**table, "disagrees": disagree(ours, table)} for table in (ours, *under_others)],
            "skipped": [players for players, each in sizes.items() if each is None],
        }

    return Work([*by_players, *by_policy], do)


def _with_players(match: Match, players: int) -> Match | None:
    if players == match.players:
        return match
    ruleset = replace(match.ruleset, players=players)
    if match.chosen_roles or not ruleset.is_playable():
        return None
    try:
        return read_cast(replace(match, ruleset=ruleset, lineup=(match.lineup[0],) * players), [])
    except InputError:
        return None


def write(seats: Seats, summary: ReportSummary) -> Iterator[Part]:
    limit = f"{summary['tolerance'] * 100:g} points"
    if summary["kind"] == "cooperative":
        yield Line(f"How often the table wins. It counts as fair within {limit} of the target.")
    else:
        yield Line(
            f"Shares of the games that have a winner. They count as fair within {limit} of an equal share."
        )
    yield Picture("seats")
    sizes, plays = seats["by_players"], seats["by_policy"]
    yield _table("Players", [[str(each["players"]), verdict_cell(each)] for each in sizes], sizes, summary)
    if seats["skipped"]:
        yield Line(f"These rules or roles do not allow {words.players(seats['skipped'])}.")
    if summary["kind"] == "competitive" and any(each.get("turns") for each in sizes):
        most = max(each["players"] for each in sizes)
        rows = [
            [
                str(each["players"]),
                *(f"{turns:.1f}" for turns in each["turns"]),
                *[""] * (most - each["players"]),
            ]
            for each in sizes
        ]
        yield Table(["Turns taken, with players", *(f">Seat {seat + 1}" for seat in range(most))], rows)
    yield Picture("roles")
    yield Line(f"The same with {counted(summary['players'], 'players')}, when everyone plays another way:")
    yield Picture("play")
    starts = [[short(each["policy"]), verdict_cell(each, each["disagrees"])] for each in plays]
    yield _table("Everyone plays", starts, plays, summary)
    yield Line("`noise=0.1` makes one move in ten at random.", "quiet")
    if tables := skill_tables(summary["main"]["run"]):
        yield Line("And as the players learned:")
        yield Picture("skill")
        yield from (part for page in tables for part in page)


def _names_in(tables: Sequence[TableVerdict]) -> list[str]:
    return list(dict.fromkeys(row["name"] for table in tables for row in table["shares"]))


def _table(
    first_heading: str, starts: list[list[str]], tables: Sequence[TableVerdict], summary: ReportSummary
) -> Table:
    """`starts` holds the first two cells of each table's row."""
    names, rows = _names_in(tables), []
    for start, table in zip(starts, tables, strict=True):
        shares, reaches = {}, []
        for row in table["shares"]:
            if row["share"] is not None:
                shares[row["name"]] = f"{row['share']:.1%}"
                if row["high"] is not None:
                    reaches.append(row["high"] - row["share"])
        reach = f"{100 * max(reaches):.1f}" if reaches else "-"
        rows.append([*start, *(shares.get(name, "") for name in names), reach])
    headings = [f">{capitalised(_who(name, summary))}" for name in names]
    return Table([first_heading, "Verdict", *headings, ">± points"], rows)


def _who(name: str, summary: ReportSummary) -> str:
    return {"competitive": f"seat {name}", "teams": f"team {plain(name)}"}.get(summary["kind"], "the table")


def findings(seats: Seats, summary: ReportSummary) -> Iterator[Finding]:
    unfair = [table for table in seats["by_players"] if table["verdict"] == "imbalanced"]
    differing = [table for table in seats["by_policy"] if table["disagrees"]]
    if unfair:
        worst = max(unfair, key=gap_of)
        detail = f"With {counted(worst['players'], 'players')}, {_spread(worst, summary)}."
        detail += _by_turns(worst, summary)
        if also := [table["players"] for table in unfair if table is not worst]:
            detail += f" It is off with {words.players(also)} too."
        if differing:
            policies = listed([short(table["policy"]) for table in differing])
            detail += f" It depends on play: with {words.players(summary['players'])}"
            detail += f" the verdict changes under {policies}."
        elif all(table["verdict"] == "imbalanced" for table in seats["by_policy"]):
            detail += (
                f" With {words.players(summary['players'])} it holds under every other way of playing tried."
            )
        yield Finding(
            gap_of(worst),
            _UNFAIR[summary["kind"]],
            detail,
            _remedy(worst, summary),
            _evidence(worst),
            players=worst["players"],
        )
    elif short_of_it := [table for table in seats["by_players"] if table.get("falls_short")]:
        yield _of_falling_short(max(short_of_it, key=gap_of), seats, summary)
    elif differing:
        worst = max(differing, key=gap_of)
        detail = f"If everyone plays {short(worst['policy'])}, {_spread(worst, summary)}."
        remedy = remedies.advice("Playtest with people who play that way, before you change anything.")
        yield Finding(
            SYMPTOM * gap_of(worst),
            "Fairness depends on how people play",
            detail,
            remedy,
            _evidence(worst),
            is_of_bots=True,
        )

    unequal_roles = {
        table["players"]: roles
        for table in seats["by_players"]
        if (roles := table["roles"]) and roles["verdict"] == "imbalanced"
    }
    studied = matchups.SECTION.found_in(summary)
    if studied and furthest_side(studied):
        return  # that section names the side
    if unequal_roles:
        players = max(unequal_roles, key=lambda players: gap_of(unequal_roles[players]))
        detail = f"With {words.players(players)}: {unequal_roles[players]['verdict_reason']}"
        remedy = remedies.advice(
            "Weaken the best role or strengthen the worst."
            " `simkit tune` finds by how much, with `--goal fair-roles` and a setting to `--vary`."
        )
        roles = unequal_roles[players]
        yield Finding(
            gap_of(roles), "The roles are not equal", detail, remedy, _evidence(roles), players=players
        )


def _of_falling_short(worst: TableVerdict, seats: Seats, summary: ReportSummary) -> Finding:
    detail = f"With {counted(worst['players'], 'players')}, {_spread(worst, summary)}."
    detail += " That is only a floor, since these players have not been shown to be good."
    usual, *others = seats["by_policy"]
    if better := [
        table for table in others if table["no_winner"] < usual["no_winner"] - summary["tolerance"]
    ]:
        best = min(better, key=lambda table: table["no_winner"])
        detail += f" With {words.players(best['players'])} playing {short(best['policy'])},"
        detail += f" {_spread(best, summary)}."
    return Finding(
        SYMPTOM * gap_of(worst),
        "These players fall short of the target",
        detail,
        remedies.advice("Ease the game only if people, or a bot that plays as they do, lose as often."),
        _evidence(worst),
        players=worst["players"],
    )


def _evidence(judged: TableVerdict | RolesVerdict) -> str:
    gap = judged["gap"]
    return interval_is(
        "the largest gap from fair", f"{words.in_points(gap['value'], gap['low'], gap['high'])[1]} points"
    )


def _remedy(table: TableVerdict, summary: ReportSummary) -> remedies.Prescription:
    if summary["kind"] != "competitive":
        return remedies.advice(
            "Choose a setting that bears on it, and `simkit tune --goal fair-seats` finds its value."
        )
    best = max(row["share"] or 0 for row in table["shares"])
    behind = [
        seat
        for seat, row in enumerate(table["shares"], 1)
        if (row["share"] or 0) < best - summary["tolerance"]
    ]
    return remedies.for_seats(table["players"], behind)


def _by_turns(table: TableVerdict, summary: ReportSummary) -> str:
    """A sentence, if the seat that wins most also gets more turns than the seat that wins least."""
    if summary["kind"] != "competitive" or not table["turns"]:
        return ""
    shares = [row["share"] or 0 for row in table["shares"]]
    best, worst = shares.index(max(shares)), shares.index(min(shares))
    more = table["turns"][best] - table["turns"][worst]
    if more < _MORE_TURNS:
        return ""
    return (
        f" One likely cause is that seat {best + 1} takes {more:.1f} more turns than seat {worst + 1},"
        " on average."
    )


def _spread(table: TableVerdict, summary: ReportSummary) -> str:
    """The best and the worst of the seats or teams at one table."""
    shares = {row["name"]: row["share"] for row in table["shares"] if row["share"] is not None}
    if not shares:
        return "no game had a winner"
    best, *rest = sorted(shares, key=lambda name: -shares[name])
    text = f"{_who(best, summary)} wins {percent(shares[best])}"
    if table["no_winner"] and summary["kind"] != "cooperative":
        text += " of the games with a winner"
    if not rest:
        return f"{text}, where {table['fair']:.1%} is the aim"
    worst = rest[-1]
    return (
        f"{text} and {_who(worst, summary)} wins {percent(shares[worst])}, where {table['fair']:.1%} is fair"
    )


def stake(seats: Seats) -> float:
    tables = seats["by_players"]
    return max(gap_of(each) for table in tables for each in (table, table["roles"]) if each)


def cautions(seats: Seats, summary: ReportSummary) -> Iterator[Caution]:
    unsettled = [table for table in seats["by_players"] if table["verdict"] == "undecided"]
    if counts := [table["players"] for table in unsettled if not table.get("falls_short")]:
        subject = SUBJECTS[summary["kind"]]
        yield Caution(
            f"With {words.players(counts)}, these games do not settle the verdict on the {subject}."
        )


def figures(seats: Seats, summary: ReportSummary) -> dict[str, Figure]:
    sizes, plays = seats["by_players"], seats["by_policy"]
    return {
        "seats": figure(
            summary,
            partial(_draw_by_players, sizes, summary),
            _flat_rows(sizes),
            games=sum(table["games"] for table in sizes),
            sizes="each size of table",
        ),
        "play": figure(
            summary,
            partial(_draw_by_policy, plays, summary),
            _flat_rows(plays),
            games=sum(table["games"] for table in plays),
            play="each policy in turn",
        ),
        "roles": of_the_run(summary, "roles", summary["main"]["run"].get("roles", [])),
        "skill": of_the_run(summary, "skill", flat_rows(summary["main"]["run"].get("by_skill", []))),
    }


def _flat_rows(tables: Sequence[TableVerdict]) -> list[dict[str, object]]:
    return [
        {
            "players": table["players"],
            "policy": table["policy"],
            "games": table["games"],
            "verdict": table["verdict"],
            "fair": table["fair"],
            **row,
        }
        for table in tables
        for row in table["shares"]
    ]


def _draw_by_players(tables: Sequence[TableVerdict], summary: ReportSummary, ax: Axes) -> str:
    _draw_gaps(ax, tables, [counted(table["players"], "players") for table in tables], summary)
    parts = []
    for word in dict.fromkeys(map(verdict_in_words, tables)):
        counts = [table["players"] for table in tables if verdict_in_words(table) == word]
        parts.append(f"{word} with {words.players(counts)}")
    return f"{SUBJECTS[summary['kind']].capitalize()}: {'; '.join(parts)}"


def _draw_by_policy(tables: Sequence[UnderPolicy], summary: ReportSummary, ax: Axes) -> str:
    _draw_gaps(ax, tables, [short(table["policy"], 24) for table in tables], summary)
    if differing := [short(table["policy"]) for table in tables if table["disagrees"]]:
        return f"It depends on play: the verdict changes under {listed(differing)}"
    if len({table["verdict"] for table in tables}) == 1 and tables[0]["verdict"] != "undecided":
        return f"The verdict holds however they play: {VERDICTS[tables[0]['verdict']]}"
    return "No way of playing clearly changes the verdict"


def _draw_gaps(
    ax: Axes, tables: Sequence[TableVerdict], labels: Sequence[str], summary: ReportSummary
) -> None:
    names, limit = _names_in(tables), 100 * summary["tolerance"]
    ax.axhline(0, color=style.ink(), linewidth=1, linestyle="--")
    ax.axhspan(-limit, limit, **style.shading(), label=f"Fair, within {limit:g}")
    for number, (table, label) in enumerate(zip(tables, labels, strict=True)):
        known = [(row, row["share"]) for row in table["shares"] if row["share"] is not None]
        shift = 0.3 * (number - (len(tables) - 1) / 2) / len(tables)
        errors = style.error_bars((share, row["low"], row["high"]) for row, share in known)
        ax.errorbar(
            [names.index(row["name"]) + shift for row, _ in known],
            [100 * (share - table["fair"]) for _, share in known],
            errors and [[100 * each for each in side] for side in errors],
            marker=style.MARKERS[number],
            linestyle=_DASHES[number % len(_DASHES)] if summary["kind"] == "competitive" else "",
            linewidth=1,
            markersize=4,
            capsize=2,
            color=style.line_colour(number),
            label=printable(label),
        )
    ax.set_xticks(
        range(len(names)), [printable(capitalised(plain(name))) for name in names], parse_math=False
    )
    ax.set_xlim(-0.4, len(names) - 0.6)
    aim = "the target" if summary["kind"] == "cooperative" else "a fair share"
    ax.set_xlabel({"competitive": "Seat", "teams": "Team"}.get(summary["kind"], ""))
    ax.set_ylabel(f"Points above {aim}\n(95% intervals)")
    legend_above(ax)


SECTION = Section(
    name="seats",
    title="Is it fair?",
    plan=plan,
    write=write,
    figures=figures,
    figure_names=lambda game: ("seats", "play", "roles", "skill"),
    findings=findings,
    stake=stake,
    cautions=cautions,
)
