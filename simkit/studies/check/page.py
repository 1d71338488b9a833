"""What `check` prints."""

from simkit.render.page import Line, Page, paragraphs
from simkit.render.words import counted, listed
from simkit.studies.check.summary import CheckSummary, SheetRow
from simkit.studies.common import notices
from simkit.studies.common.changes import changes_table


def check_page(summary: CheckSummary) -> Page:
    reading: Page = [Line(summary["title"], "strong")]
    for sheet in summary["sheets"]:
        reading += _sheet(sheet)
    if summary["ignored"]:
        reading.append(Line(f"Not read: {listed(summary['ignored'])}."))
    unchanged = Line("No setting or card differs from the game's own.")
    return paragraphs(
        reading,
        [changes_table(summary["changes"]) if summary["changes"] else unchanged],
        [*_checks(summary), *notices.stand_in_warning(summary)],
    )


def _sheet(sheet: SheetRow) -> Page:
    encoding = f", in the encoding {sheet['encoding']}" if sheet["encoding"] else ""
    page: Page = [
        Line(f"Read {counted(sheet['rows'], 'rows')} of {sheet['table']} from {sheet['source']}{encoding}.")
    ]
    page += [Line(f"  Note: {note}.", "unsure") for note in sheet["notes"]]
    skipped = [f"{each['row']} ({each['name'] or 'no name'})" for each in sheet["rows_skipped"]]
    for label, names in (
        ("Columns inherited", sheet["columns_inherited"]),
        ("Columns ignored", sheet["columns_ignored"]),
        ("Rows skipped as headings, notes or totals", skipped),
    ):
        if names:
            page.append(Line(f"  {label}: {listed(names)}."))
    return page


def _checks(summary: CheckSummary) -> Page:
    page: Page = []
    for each in summary["checks"]:
        if each["faults"]:
            page.append(Line(f"{each['check']}: FAILED", "bad"))
            page += [Line(f"  {fault}") for fault in each["faults"]]
        else:
            page.append(Line(f"{each['check']}: passed"))
    if summary["passed"]:
        page.append(
            Line("Every check passed." if summary["checks"] else "These rules can be played.", "good")
        )
    return page
