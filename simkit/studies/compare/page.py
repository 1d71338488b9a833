"""What `compare` prints."""

from simkit.render.page import Line, Page, Table, paragraphs
from simkit.render.words import counted, decimals_in, span, with_interval
from simkit.studies.common import notices, phrases
from simkit.studies.common.changes import changes_table
from simkit.studies.compare.summary import CompareSummary, DifferenceRow, distinct, is_headline
from simkit.studies.run.summary import verdicts

MAX_SHOWN = 25
MAX_CHANGES_SHOWN = 30


def compare_page(summary: CompareSummary) -> Page:
    rows = distinct(summary)
    moved = [row for row in rows if row["label"] == "moved"][:MAX_SHOWN]
    shown = [row for row in rows if row in moved or is_headline(row)]
    headings = ["Metric", ">Baseline", ">Variant", ">Difference", ">95% interval", "Label"]
    figures: Page = [
        Table(headings, [_cells(row) for row in shown]),
        Line(f"This is {len(shown)} of {len(rows)} figures; --json and --out have them all.", "quiet"),
    ]
    footer = notices.footer_of_several(summary, [summary["baseline"], summary["variant"]], summary["timing"])
    return paragraphs(
        _heading(summary),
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
    return f"{len(moved)} of {len(labels)} figures moved{undecided}; {moved[0]['metric']} moved most"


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
        Line(f"{finding(summary)}.", "strong"),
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
