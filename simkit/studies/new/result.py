from pathlib import Path
from typing import TypedDict

from simkit.render.page import Line, Page, paragraphs
from simkit.render.words import counted, listed
from simkit.studies.common import notices
from simkit.studies.common.result import Result
from simkit.studies.common.summary import Envelope


class SkippedRow(TypedDict):
    row: int
    name: str


class DeckSummary(TypedDict):
    """Columns are given by their headings."""

    source: str
    encoding: str | None
    cards: int  # with their copies
    rows: int
    count_column: str | None
    name_column: str | None
    columns_read: list[str]
    columns_ignored: list[str]
    rows_skipped: list[SkippedRow]
    notes: list[str]


class NewSummary(Envelope):
    files: list[str]
    next: list[str]  # the commands to try
    deck: DeckSummary | None  # that --cards gave


class NewResult(Result[NewSummary]):
    """A result whose `to_dict()` has the `files` that were written, and the commands to try `next`.

    With `cards`, its `deck` says how the sheet was read.
    """

    def _page(self) -> Page:
        files, deck = self._summary["files"], self._summary.get("deck")
        within = [file for file in files if len(Path(file).parts) > 1]
        folder = [f"{len(within)} files in {Path(within[0]).parts[0]}/"] if within else []
        wrote = listed([*folder, *(file for file in files if file not in within)])
        commands = [Line(f"  {command}", verbatim=True) for command in self._summary["next"]]
        return paragraphs(_deck_page(deck) if deck else [], [Line(f"Wrote {wrote}. Next:"), *commands])


def _deck_page(deck: DeckSummary) -> Page:
    size = f"{counted(deck['cards'], 'cards')} in {counted(deck['rows'], 'rows')}"
    count, name = deck["count_column"], deck["name_column"]
    skipped = [f"{each['row']} ({each['name'] or 'no name'})" for each in deck["rows_skipped"]]
    facts = {
        "Copies": f"from the column {count!r}" if count else "one of each, as no column counts them",
        "Names": f"from the column {name!r}" if name else "none",
        "Other columns read": listed(deck["columns_read"]) or "none",
        "Columns left out": listed(deck["columns_ignored"]) or "none",
        "Rows skipped": listed(skipped) or "none",
    }
    return [
        Line(f"Read {size} from {deck['source']}.", "strong"),
        *(Line(f"  {label}: {fact}.") for label, fact in facts.items()),
        *notices.file_notes(f"{note}." for note in deck["notes"]),
    ]
