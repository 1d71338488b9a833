from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from simkit.render.page import Page
from simkit.studies.common.charted import ChartedResult
from simkit.studies.common.result import Tables
from simkit.studies.common.summary import Requirement
from simkit.studies.compare.page import compare_page
from simkit.studies.compare.summary import CompareSummary

if TYPE_CHECKING:
    from simkit.studies.common.charts import Chart

TABLES = ("differences", "changes")


class CompareResult(ChartedResult[CompareSummary]):
    """A result with the DataFrames `differences` and `changes`, and the figure "differences"."""

    def _page(self) -> Page:
        return compare_page(self._summary)

    def _make_tables(self) -> Tables:
        return {"differences": self._summary["differences"], "changes": self._summary["changes"]}

    def _requirements(self) -> Sequence[Requirement]:
        return self._summary["requirements"]

    def _charts(self) -> dict[str, Chart]:
        from simkit.studies.compare.charts import FIGURES

        return {name: chart_of(self._summary) for name, chart_of in FIGURES.items()}
