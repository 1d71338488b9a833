"""What `playtests` prints."""

from pathlib import Path

from simkit.render import words
from simkit.render.page import Line, Page, Table, paragraphs
from simkit.render.words import counted, listed, short, with_interval, written
from simkit.studies.common import notices
from simkit.studies.playtests.summary import FigureRow, PlaytestsSummary

_MOST_NAMED = 4


def playtests_page(summary: PlaytestsSummary) -> Page:
    sizes = listed(
        [f"{each['games']:,} with {words.players(each['players'])}" for each in summary["by_players"]]
    )
    version = f", version {summary['version']}" if summary["version"] else ""
    heading: Page = [
        Line(
            f"{summary['title']}: {counted(summary['real_games'], 'real games')}"
            f" from {Path(summary['file']).name}{version}",
            "strong",
        ),
        Line(f"Games: {sizes}. Simulated play: {short(summary['lineup'][0])}."),
        *notices.caveats(summary),
        *(Line(text, "quiet") for text in summary.get("log_reading", [])),
        *notices.file_notes(summary["log_notes"]),
    ]
    answer = Line(f"{finding(summary)}.", "bad" if summary["verdict"] == "different" else "strong")
    return paragraphs(
        heading,
        _table(summary),
        [answer, *_fit(summary), *_pace(summary)],
        notices.footer(summary, summary["timing"]),
    )


def number(value: float, row: FigureRow) -> str:
    return f"{value:.0%}" if row["is_rate"] else f"{value:,.1f}"


def finding(summary: PlaytestsSummary) -> str:
    if summary["verdict"] == "nothing to compare":
        return "The log has no winning seats, scores or lengths to compare"
    if flagged := [row for row in summary["figures"] if row["is_flagged"]]:
        gaps = [
            f"{row['title'].lower()} ({number(row['real'], row)} against {number(row['simulated'], row)})"
            for row in flagged
        ]
        return f"The real games differ from the simulated ones: {'; '.join(gaps)}"
    return "The real games could have come from the simulation, though so few cannot show that they did"


def _table(summary: PlaytestsSummary) -> Page:
    if not summary["figures"]:
        return []
    rows = [
        [
            row["title"],
            f"{row['games']:,}",
            number(row["real"], row),
            number(row["simulated"], row),
            f"{number(row['low'], row)} to {number(row['high'], row)}",
            f"{row['percentile']:.0%}",
            "±" + number(row["detectable"], row),
            "differs" if row["is_flagged"] else "",
        ]
        for row in summary["figures"]
    ]
    headings = [
        "Mean of",
        ">Games",
        ">Real",
        ">Simulated",
        ">Usual range",
        ">Logs below",
        ">Would show",
        "Note",
    ]
    note = (
        "Of simulated logs as short as yours, 19 in 20 have every figure within its usual range."
        " Logs below is the"
        " share of them with a lower figure."
        " Would show is the smallest true difference that a log of this size"
        " would usually catch."
    )
    return [Table(headings, rows), Line(note, "quiet")]


def _fit(summary: PlaytestsSummary) -> Page:
    fits = summary["fits"]
    if not fits:
        return []
    best, *others = [row for row in fits if not row["is_ruled_out"]] or fits[:1]
    if best["is_ruled_out"]:
        text = (
            f"None of the {len(fits)} ways of playing tried fits these people;"
            f" `{short(best['policy'])}` is the closest."
        )
        return [Line(f"{text} Check that the rules are the ones that they played.")]
    text = f"Of the {len(fits)} ways of playing tried, `{short(best['policy'])}` fits these people best."
    if others:
        names = [f"`{short(row['policy'])}`" for row in others]
        named = (
            names
            if len(names) <= _MOST_NAMED
            else [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} more"]
        )
        text += f" These games do not rule out {listed(named, 'or')}."
    return [Line(text), Line("`noise=0.15` makes that share of its moves at random.", "quiet")]


def _pace(summary: PlaytestsSummary) -> Page:
    pace = summary["pace"]
    if pace is None:
        return []
    seconds, interval = with_interval(pace["value"], pace["low"], pace["high"])
    known = "" if pace["low"] is None else f" ({interval})"
    basis = "" if pace["is_from_real_lengths"] else ", going by the simulated lengths"
    text = (
        f"People took {pace['minutes']:,.0f} minutes on average,"
        f" or {seconds} seconds{known} for each of the {summary['unit']}{basis}."
    )
    return [
        Line(f"{text} The game assumes {written(pace['assumed'])}; give `report` the real one as --pace.")
    ]
