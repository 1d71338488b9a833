"""What `compare` prints."""

from collections import Counter

from simkit.render.page import Line, Page, Table, paragraphs
from simkit.render.words import counted, decimals_in, span, with_interval
from simkit.studies.common import notices, phrases
from simkit.studies.common.changes import changes_table
from simkit.studies.compare.summary import (
    CompareSummary,
    DifferenceRow,
    curve_of,
    distinct,
    is_headline,
    without_curves,
)
from simkit.studies.run.summary import verdicts

MAX_SHOWN = 25
MAX_OF_A_METRIC = 4  # of its items, such as cards or places
MAX_CHANGES_SHOWN = 30


def compare_page(summary: CompareSummary) -> Page:
    rows = distinct(summary)
    moved = _a_few_of_each([row for row in without_curves(summary) if row["label"] == "moved"])[:MAX_SHOWN]
    shown = [row for row in rows if row in moved or is_headline(row)]
    headings = ["Metric", ">Baseline", ">Variant", ">Difference", ">95% interval", "Label"]
    figures: Page = [
        Table(headings, [_cells(row) for row in shown]),
        *_curves(summary),
        Line(f"This is {len(shown)} of {len(rows)} figures; --json and --out have them all.", "quiet"),
    ]
    footer = notices.footer_of_several(summary, [summary["baseline"], summary["variant"]], summary["timing"])
    return paragraphs(
        _heading(summary),
        [Line(f"{finding(summary)}.", "strong")],
        _changes(summary),
        figures,
        _verdicts(summary),
        _how_to_replay(summary),
        [*_variance_saved(shown), *footer],
    )


def finding(summary: CompareSummary) -> str:
    rows = distinct(summary)
    labels = [row["label"] for row in rows]
    moved = [row for row in rows if row["label"] == "moved"]
    undecided = f", and {labels.count('undecided')} undecided" if "undecided" in labels else ""
    if not moved:
        return f"No figure clearly moved: {labels.count('negligible')} negligible{undecided}"
    most = next((row for row in moved if curve_of(summary, row) is None), moved[0])
    name, before, after, *_ = _cells(most)
    return (
        f"{len(moved)} of {len(labels)} figures moved{undecided}; {name} moved most, from {before} to {after}"
    )


def _a_few_of_each(rows: list[DifferenceRow]) -> list[DifferenceRow]:
    kept, so_far = [], Counter[str]()
    for row in rows:
        so_far[row["help"]] += 1
        if so_far[row["help"]] <= MAX_OF_A_METRIC:
            kept.append(row)
    return kept


def _curves(summary: CompareSummary) -> Page:
    """A line for each that moved, in place of a row for each of its points."""
    by_curve: dict[str, list[DifferenceRow]] = {}
    for row in summary["differences"]:
        if name := curve_of(summary, row):
            by_curve.setdefault(name, []).append(row)
    page: Page = []
    for name, points in by_curve.items():
        if moved := [row for row in points if row["label"] == "moved"]:
            point, before, after, *_ = _cells(moved[0])
            text = f"The curve {name} moved at {len(moved)} of its {len(points)} points"
            page.append(Line(f"{text}, and most at {point}, from {before} to {after}."))
    return page


def _heading(summary: CompareSummary) -> Page:
    baseline = summary["baseline"]
    deals = f"{counted(baseline['blocks'], 'deals')}, seed {baseline['seed']}"
    table = [counted(baseline["players"], "players"), phrases.lineup(baseline), *phrases.changes(baseline)]
    return [
        Line(f"{baseline['title']}: a variant against the baseline on the same {deals}", "strong"),
        Line(f"Baseline: {', '.join(table)}"),
        *notices.stand_in_warning(summary),
        *notices.file_notes(summary["variant"]["file_notes"]),
        *notices.partial_warning(summary),
        *notices.play_warnings([baseline, summary["variant"]]),
    ]


def _changes(summary: CompareSummary) -> Page:
    changes = summary["changes"]
    if not changes:
        return [Line("The variant is the same as the baseline.")]
    page: Page = [changes_table(changes[:MAX_CHANGES_SHOWN])]
    if len(changes) > MAX_CHANGES_SHOWN:
        page.append(Line(f"And {len(changes) - MAX_CHANGES_SHOWN} more changes."))
    return page


def _cells(row: DifferenceRow) -> list[str]:
    scale, unit = (100, "%") if row["is_rate"] else (1, "")
    low, high = (None if end is None else scale * end for end in (row["low"], row["high"]))
    change, interval = with_interval(scale * row["difference"], low, high)
    sides = [f"{scale * side:,.{decimals_in(change)}f}{unit}" for side in (row["baseline"], row["variant"])]
    if row["difference"] > 0:
        change = f"+{change}"
    if row["is_rate"]:
        change += " points"
    return [row["metric"], *sides, change, interval, row["label"]]


def _verdicts(summary: CompareSummary) -> Page:
    points = summary["baseline"]["tolerance"] * 100
    margin = f"{points:g} points for a rate (less for a rare one),"
    margin += f" and {points / 50:g} standard deviations otherwise"
    page: Page = [
        Line(f"To have moved, a figure must clearly differ by more than {margin}."),
    ]
    for name, side in (("Baseline", summary["baseline"]), ("Variant", summary["variant"])):
        page += [Line(f"{name}, {topic}: {word}. {reason}") for topic, word, reason in verdicts(side)]
    return [*page, *map(notices.requirement, summary["requirements"])]


def _how_to_replay(summary: CompareSummary) -> Page:
    """Only --change gives the players that relearned for the variant."""
    if all(each["kind"] != "learned" for each in summary["variant"].get("played_by", [])):
        return []
    changes = [word for each in summary["change"] for word in ("--change", f"{each['key']}={each['value']}")]
    command = phrases.command(summary["baseline"], "replay", *changes, "--index", "0")
    return [
        Line("To see a game of the variant, or with --baseline of the baseline:"),
        Line(command, verbatim=True),
    ]


def _variance_saved(rows: list[DifferenceRow]) -> Page:
    saved = [max(0, row["variance_saved"]) for row in rows if row["variance_saved"] is not None]
    if not saved:
        return []
    part = span(f"{min(saved):.0%}", f"{max(saved):.0%}")
    return [Line(f"Playing the same deals removed {part} of these figures' variance.", "quiet")]
