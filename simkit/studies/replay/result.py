from simkit.render.page import Page
from simkit.studies.common.result import Result, Tables
from simkit.studies.replay.page import replay_page
from simkit.studies.replay.summary import ReplaySummary


class ReplayResult(Result[ReplaySummary]):
    """A result with the DataFrames `steps` and `seats`."""

    def _page(self) -> Page:
        return replay_page(self._summary)

    def _make_tables(self) -> Tables:
        return {"steps": self._summary["steps"], "seats": self._summary["seats"]}
