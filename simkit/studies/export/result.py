from simkit.render.page import Line, Page
from simkit.render.words import listed
from simkit.studies.common import notices
from simkit.studies.common.result import Result
from simkit.studies.common.summary import GameSummary


class ExportSummary(GameSummary):
    out: str
    files: list[str]
    next: list[str]  # the command that checks them
    file_notes: list[str]


class ExportResult(Result[ExportSummary]):
    """A result whose `to_dict()["files"]` lists the files that were written."""

    def _page(self) -> Page:
        summary = self._summary
        return [
            Line(f"Wrote {listed(summary['files'])}.", verbatim=True),
            Line(f"Edit it, then: {summary['next'][0]}", verbatim=True),
            *notices.stand_in_warning(summary),
            *notices.file_notes(summary.get("file_notes", [])),  # results of earlier releases have none
        ]
