from pathlib import Path
from typing import Self

from simkit.errors import InputError
from simkit.render.page import Line, Page
from simkit.studies.common import notices
from simkit.studies.common.result import Result
from simkit.studies.common.summary import Envelope


class PlotSummary(Envelope):
    files: list[str]
    width_mm: float


class PlotResult(Result[PlotSummary]):
    """A result whose `to_dict()["files"]` lists the files that were drawn."""

    @classmethod
    def _from_saved(cls, summary: PlotSummary, folder: Path) -> Self:
        raise InputError(f"{folder} holds only redrawn figures; give the folder of the result itself")

    def _page(self) -> Page:
        summary = self._summary
        page: Page = [Line(f"Drew {len(summary['files'])} at {summary['width_mm']:g} mm wide:")]
        page += [Line(f"  {each}", verbatim=True) for each in summary["files"]]
        if not summary["complete"]:
            page.append(Line("These are of a partial run, and no longer say so.", "unsure"))
        return [*page, *notices.stand_in_warning(summary)]
