from pathlib import Path

from simkit.render.page import Line, Page
from simkit.studies.common.result import Result
from simkit.studies.common.summary import Envelope


class NewSummary(Envelope):
    files: list[str]
    next: list[str]  # the commands to try


class NewResult(Result[NewSummary]):
    """A result whose `to_dict()` has the `files` that were written, and the commands to try `next`."""

    def _page(self) -> Page:
        files = self._summary["files"]
        wrote = (
            " and ".join(files) if len(files) <= 2 else f"{len(files)} files in {Path(files[0]).parts[0]}/"
        )
        commands = [Line(f"  {command}", verbatim=True) for command in self._summary["next"]]
        return [Line(f"Wrote {wrote}. Next:"), *commands]
