"""What `check` prints."""

from collections.abc import Sequence

from simkit.render import words
from simkit.render.page import Line, Page, Table
from simkit.render.words import Summary, counted, listed, written


def changes_table(changes: Sequence[Summary]) -> Table:
    rows = [
        [
            each["change"],
            each["key"],
            *("" if each[side] is None else written(each[side]) for side in ("before", "after")),
        ]
        for each in changes
    ]
    return Table(["Change", "What", "From", "To"], rows)


def check_page(summary: Summary) -> Page:
    page: Page = [Line(summary["title"], "strong")]
    for sheet in summary["sheets"]:
        page.append(
            Line(f"Read {counted(sheet['rows'], 'rows')} of {sheet['table']} from {sheet['source']}.")
        )
        skipped = [f"{each['row']} ({each['name'] or 'no name'})" for each in sheet["rows_skipped"]]
        sheet = {**sheet, "rows_skipped": skipped}
        for key, label in (
            ("columns_inherited", "Columns inherited"),
            ("columns_ignored", "Columns ignored"),
            ("rows_skipped", "Rows skipped as headings, notes or totals"),
        ):
            page += [Line(f"  {label}: {listed(list(map(str, sheet[key])))}.")] * bool(sheet[key])
    page += [Line(f"Not read: {listed(summary['ignored'])}.")] * bool(summary["ignored"])
    unchanged = Line("The rules are the same as the game's own.")
    page += [Line(), changes_table(summary["changes"]) if summary["changes"] else unchanged, Line()]
    for each in summary["checks"]:
        page.append(
            Line(
                f"{each['check']}: {'FAILED' if each['faults'] else 'passed'}",
                "bad" if each["faults"] else "plain",
            )
        )
        page += [Line(f"  {fault}") for fault in each["faults"]]
    if summary["passed"]:
        page.append(
            Line("Every check passed." if summary["checks"] else "These rules can be played.", "good")
        )
    return [*page, *words.stand_in_warning(summary)]
