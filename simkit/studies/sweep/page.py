"""What `sweep` prints."""

import re
from collections import Counter

from simkit.render.page import Line, Page, Table, paragraphs
from simkit.render.words import counted, listed, span, with_reach, written
from simkit.studies.common import notices, phrases
from simkit.studies.run.summary import RunSummary, verdicts
from simkit.studies.sweep.summary import Cell, CellMetric, SweepSummary

MAX_CELLS_SHOWN = 60
MAX_COLUMNS = 8  # of settings and figures, for a page that has the roles too


def sweep_page(summary: SweepSummary) -> Page:
    footer = notices.footer_of_several(
        summary, [cell["result"] for cell in summary["cells"]], summary["timing"]
    )
    return paragraphs(_heading(summary), _cells(summary), _verdicts(summary), footer)


def in_common(summary: SweepSummary) -> list[str]:
    """What all the cells share."""
    runs = sorted((cell["result"] for cell in summary["cells"]), key=lambda run: -run["players"])
    shared = _facts(runs[0])
    for run in runs:
        facts = _facts(run)
        shared = [fact for fact in shared if fact in facts or _is_for_an_absent_seat(fact, run)]
    games = [run["games"] for run in runs]
    size = span(f"{min(games):,}", f"{max(games):,}")
    return [*shared, f"{size} games in each of {counted(len(runs), 'cells')}", f"seed {runs[0]['seed']}"]


def _facts(run: RunSummary) -> list[str]:
    return [counted(run["players"], "players"), phrases.lineup(run), *phrases.changes(run)]


def _is_for_an_absent_seat(fact: str, run: RunSummary) -> bool:
    seat = re.match(r"\w+\.seat(\d)=", fact)
    return bool(seat and int(seat[1]) > run["players"])


def _heading(summary: SweepSummary) -> Page:
    runs = [cell["result"] for cell in summary["cells"]]
    return [
        Line(f"{runs[0]['title']}: a sweep of {listed(list(summary['vary']))}", "strong"),
        Line(f"Play: {'; '.join(in_common(summary))}"),
        *notices.stand_in_warning(summary),
        *notices.file_notes(dict.fromkeys(note for run in runs for note in run["file_notes"])),
        *notices.partial_warning(summary),
        *notices.play_warnings(runs),
    ]


def _judged(cell: Cell) -> dict[str, str]:
    return {topic: word for topic, word, _ in verdicts(cell["result"])}


def _cells(summary: SweepSummary) -> Page:
    cells = summary["cells"]
    fullest_first = sorted(cells, key=lambda cell: -len(cell["metrics"]))
    names = list(dict.fromkeys(each["metric"] for cell in fullest_first for each in cell["metrics"]))
    of_roles = [name for name in names if name.startswith("role.")]
    is_too_wide = len(summary["vary"]) + len(names) > MAX_COLUMNS and 2 < len(of_roles) < len(names)
    names = [name for name in names if not (is_too_wide and name in of_roles)]
    headings = [
        *summary["vary"],
        *(f">{name.removesuffix('.win_rate').removeprefix('role.')}" for name in names),
        *(topic.capitalize() for topic in _judged(cells[0])),
    ]
    rows = []
    for cell in cells[:MAX_CELLS_SHOWN]:
        found = {each["metric"]: each for each in cell["metrics"]}
        figures = [_figure(found.get(name)) for name in names]
        rows.append([*map(written, cell["settings"].values()), *figures, *_judged(cell).values()])
    page: Page = [Table(headings, rows)]
    if is_too_wide:
        page.append(Line("Each role's figures are in --json and --out.", "quiet"))
    if len(cells) > MAX_CELLS_SHOWN:
        page.append(Line(f"--json and --out have all {len(cells):,} cells.", "quiet"))
    return page


def _figure(found: CellMetric | None) -> str:
    if found is None:
        return "-"
    return with_reach(found["value"], found["low"], found["high"], found["is_rate"])


def _verdicts(summary: SweepSummary) -> Page:
    cells = summary["cells"]
    page: Page = []
    for topic in _judged(cells[0]):
        counts = Counter(_judged(cell)[topic] for cell in cells).most_common()
        told = ", ".join(f"{count:,} {word}" for word, count in counts)
        page.append(Line(f"Verdicts on the {topic}: {told}.", "strong"))
    advice = "Each 95% interval and verdict holds for its own cell, so confirm the best with another --seed."
    page.append(Line(advice))
    unmet = [each for each in summary["requirements"] if each["status"] != "met"]
    page += map(notices.requirement, unmet[:MAX_CELLS_SHOWN])
    if summary["requirements"] and not unmet:
        page.append(Line("Every requirement is met in every cell.", "good"))
    return page
