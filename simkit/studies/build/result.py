from __future__ import annotations

from typing import TYPE_CHECKING

from simkit.render.page import Page
from simkit.studies.build.page import build_page
from simkit.studies.build.summary import BuildSummary
from simkit.studies.common.charted import JudgedResult
from simkit.studies.common.result import Tables

if TYPE_CHECKING:
    from simkit.studies.common.charts import Chart


class BuildResult(JudgedResult[BuildSummary]):
    """A result with the DataFrames `deck` and `meetings`, any `answer`, and the figure "build"."""

    _table_names = ("deck", "meetings", "answer")
    _figure_names = ("build",)

    def _page(self) -> Page:
        return build_page(self._summary)

    def _make_tables(self) -> Tables:
        best, answer = self._summary["best"], self._summary["answer"]
        tables: Tables = {"deck": best["lines"], "meetings": best["meetings"]}
        return tables | ({"answer": answer["lines"]} if answer else {})

    def _charts(self) -> dict[str, Chart]:
        from simkit.studies.build.charts import charts_of

        return charts_of(self._summary)
