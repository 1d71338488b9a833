"""What `matchups` prints."""

from collections.abc import Sequence

from simkit.render.page import Line, Page, Table, paragraphs
from simkit.render.words import capitalised, counted, listed, with_interval
from simkit.studies.common import notices, phrases
from simkit.studies.common.summary import has_rivals
from simkit.studies.matchups.summary import (
    Cell,
    MatchupsSummary,
    TeamRow,
    beats_every_other,
    furthest_side,
    lopsided,
)

MOST_COLUMNS = 14
MOST_NAMED_COLUMNS = 6
MOST_TEAMS = 16
_MOST_LOPSIDED = 5


def matchups_page(summary: MatchupsSummary) -> Page:
    size = f"{counted(summary['players'], 'players')}, {counted(summary['games'], 'games')}"
    return paragraphs(
        [
            Line(f"{summary['title']}: match-ups, {size}, seed {summary['seed']}", "strong"),
            Line(f"Play: {phrases.lineup(summary)}"),
            *notices.caveats(summary),
        ],
        [Line(f"{finding(summary)}.", "strong")],
        matrix(summary),
        teams(summary),
        details(summary),
        [
            Line(f"Verdict: {summary['verdict']}", notices.TONES[summary["verdict"]]),
            Line(summary["verdict_reason"]),
        ],
        notices.footer(summary, summary["timing"]),
    )


def finding(summary: MatchupsSummary) -> str:
    sides, fair = summary["sides"], f"{summary['fair']:.1%}"
    if not has_rivals(summary):
        return _of_a_team(summary)
    if row := furthest_side(summary):
        share = row["share"] or 0
        fault = "strong" if share > summary["fair"] else "weak"
        text = f"{capitalised(row['side'])} is too {fault}: it wins {share:.1%}"
        beats_all = len(sides) > 2 and summary["players"] == 2 and beats_every_other(summary, row["side"])
        return f"{text}, where {fair} is fair{', and beats every other side' if beats_all else ''}"
    if all(row["share_low"] is None for row in sides):
        return "Too few games were played to judge the sides"
    overall = (
        "The sides are fair" if summary["verdict"] == "balanced" else "No side is clearly too strong or weak"
    )
    if cells := lopsided(summary):
        return f"{overall} on the whole, but {in_words(cells[0])}"
    return overall


def _of_a_team(summary: MatchupsSummary) -> str:
    rows = [(listed(row["team"]), row["win_rate"]) for row in summary["teams"]]
    rows = rows or [(f"a table with {row['side']}", row["win_rate"]) for row in summary["sides"]]
    (best, most), (worst, least) = rows[0], rows[-1]
    if summary["verdict"] != "imbalanced":
        return f"No team is clearly better than another. The table wins {summary['fair']:.1%} of games"
    return f"The best team wins {most or 0:.1%}: {best}. The worst wins {least or 0:.1%}: {worst}"


def in_words(cell: Cell) -> str:
    return f"{cell['side']} wins {cell['share'] or 0:.1%} against {cell['against']}"


def matrix(summary: MatchupsSummary) -> Page:
    names = [row["side"] for row in summary["sides"]]
    cells = {(cell["side"], cell["against"]): cell for cell in summary["cells"]}
    columns = names if cells and len(names) <= MOST_COLUMNS and not summary["always_meet"] else []
    is_numbered = len(columns) > MOST_NAMED_COLUMNS
    word = "v" if has_rivals(summary) else "with"
    headings = [f">{number}" if is_numbered else f">{word} {name}" for number, name in enumerate(columns, 1)]
    rows = []
    for number, row in enumerate(summary["sides"], 1):
        rates = [
            cells[row["side"], name]["win_rate"] if (row["side"], name) in cells else None for name in columns
        ]
        rows.append(
            [
                f"{number} {row['side']}" if is_numbered else row["side"],
                *with_interval(row["win_rate"], row["low"], row["high"], rate=True),
                *(
                    "" if rate is None else f"{100 * rate:.0f}" if is_numbered else f"{rate:.1%}"
                    for rate in rates
                ),
            ]
        )
    table = Table(["Side", ">Wins", ">95% interval", *headings], rows)
    note = _about_the_matrix(summary, bool(columns))
    if has_rivals(summary) and any(cell["side"] == cell["against"] for cell in summary["cells"]):
        note += " Wins leaves out the games in which all take the same side."
    return [table, Line(note, "quiet")]


def _about_the_matrix(summary: MatchupsSummary, is_shown: bool) -> str:
    if summary["always_meet"]:
        return "Every side is in every game, so there are no pairs to compare. Try fewer players."
    if not is_shown:
        return "Each pair is in --json, and in the figure that --out saves." if summary["cells"] else ""
    reaches = [
        cell["high"] - (cell["win_rate"] or 0) for cell in summary["cells"] if cell["high"] is not None
    ]
    known = f" Each is known to ±{100 * max(reaches):.1f} points." if reaches else ""
    if summary["players"] == 2 and has_rivals(summary):
        return f"A cell is the row's win rate against the column, from both seats.{known}"
    return f"A cell is the row's win rate when the column is at the table too.{known}"


def teams(summary: MatchupsSummary) -> Page:
    ranked = list(enumerate(summary["teams"], 1))
    if len(ranked) < 2:
        return []
    shown = ranked if len(ranked) <= MOST_TEAMS else [*ranked[: MOST_TEAMS // 2], *ranked[-MOST_TEAMS // 2 :]]
    note = "These intervals hold for all the teams at once."
    if len(shown) < len(ranked):
        note += f" --json and --out have all {len(ranked)}."
    return [Table([">Rank", "Team", ">Wins", ">95% interval"], _team_rows(shown)), Line(note, "quiet")]


def _team_rows(ranked: Sequence[tuple[int, TeamRow]]) -> list[list[str]]:
    return [
        [
            str(rank),
            ", ".join(row["team"]),
            *with_interval(row["win_rate"], row["low"], row["high"], rate=True),
        ]
        for rank, row in ranked
    ]


def details(summary: MatchupsSummary) -> Page:
    page: Page = []
    if cells := lopsided(summary):
        more = f"; and {len(cells) - _MOST_LOPSIDED} more" if len(cells) > _MOST_LOPSIDED else ""
        page.append(Line(f"Lopsided: {'; '.join(map(in_words, cells[:_MOST_LOPSIDED]))}{more}."))
    if summary["seats"] and summary["kind"] == "competitive":
        first = summary["seats"][0]
        share, interval = with_interval(first["share"], first["share_low"], first["share_high"], rate=True)
        page.append(Line(f"Going first, apart from the sides: seat 1 wins {share} ({interval})."))
        if summary["has_fixed_starts"]:
            page.append(
                Line("That includes its starting place. `simkit places` tells the two apart.", "quiet")
            )
    mirrors = [
        f"{cell['side']} {rate['value'] or 0:.0%}"
        for cell in summary["cells"]
        if cell["side"] == cell["against"] and (rate := cell["going_first"])
    ]
    if mirrors:
        page.append(Line(f"In a mirror, seat 1 wins: {', '.join(mirrors)}."))
    return page
