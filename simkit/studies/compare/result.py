from __future__ import annotations

from typing import TYPE_CHECKING

from simkit.render.page import Page
from simkit.studies.common.charted import ChartedResult
from simkit.studies.compare.page import compare_page
from simkit.studies.compare.summary import CompareSummary

if TYPE_CHECKING:
    from simkit.studies.common.charts import Chart


class CompareResult(ChartedResult[CompareSummary]):
    """A result with the DataFrames `differences` and `changes`, and the figure "differences"."""

    _table_names = ("differences", "changes")
    _figure_names = ("differences",)

    def _page(self) -> Page:
        return compare_page(self._summary)

    def _charts(self) -> dict[str, Chart]:
        from simkit.studies.compare.charts import differences

        return {"differences": differences(self._summary)}
