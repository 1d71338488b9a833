from __future__ import annotations

from typing import TYPE_CHECKING

from simkit.render.page import Page
from simkit.studies.common.charted import ChartedResult
from simkit.studies.common.result import Tables
from simkit.studies.sweep.page import sweep_page
from simkit.studies.sweep.summary import SweepSummary

if TYPE_CHECKING:
    from simkit.studies.common.charts import Chart


class SweepResult(ChartedResult[SweepSummary]):
    """A result with the DataFrame `cells`, which has a row for each cell and metric.

    It has a figure for each metric, under the metric's name.
    """

    _table_names = ("cells",)

    def _page(self) -> Page:
        return sweep_page(self._summary)

    def _make_tables(self) -> Tables:
        rows = []
        for number, cell in enumerate(self._summary["cells"]):
            run = cell["result"]
            verdicts = {"verdict": run["verdict"]}
            if "role_verdict" in run:
                verdicts["role_verdict"] = run["role_verdict"]
            for metric in cell["metrics"]:
                rows.append({"cell": number, **cell["settings"], **metric, **verdicts, "games": run["games"]})
        return {"cells": rows}

    def _charts(self) -> dict[str, Chart]:
        from simkit.studies.sweep.charts import MetricChart

        return {metric: MetricChart(self._summary, metric) for metric in self._summary["metrics"]}
