from pathlib import Path

from simkit.render.page import Page
from simkit.studies.common.result import Result, Tables
from simkit.studies.experiment.page import experiment_page
from simkit.studies.experiment.summary import ExperimentSummary


class ExperimentResult(Result[ExperimentSummary]):
    """A result with the DataFrame `steps`. `simkit.load(result.out / NAME)` opens one step's result."""

    out: Path | None = None

    def _page(self) -> Page:
        return experiment_page(self._summary)

    def _make_tables(self) -> Tables:
        return {"steps": self._summary["steps"]}

    def _has_passed(self) -> bool:
        return self._summary["passed"]
