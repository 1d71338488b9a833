from __future__ import annotations

from typing import TYPE_CHECKING

from simkit.render.page import Page
from simkit.studies.common.charted import ChartedResult
from simkit.studies.sensitivity.page import sensitivity_page
from simkit.studies.sensitivity.summary import SensitivitySummary

if TYPE_CHECKING:
    from simkit.studies.common.charts import Chart


class SensitivityResult(ChartedResult[SensitivitySummary]):
    """A result with the DataFrame and the figure `changes`."""

    _table_names = ("changes",)
    _figure_names = ("changes",)

    def _page(self) -> Page:
        return sensitivity_page(self._summary)

    def _charts(self) -> dict[str, Chart]:
        from simkit.studies.sensitivity.charts import charts_of

        return charts_of(self._summary)
