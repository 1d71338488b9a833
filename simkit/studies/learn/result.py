from __future__ import annotations

from typing import TYPE_CHECKING

from simkit.render.page import Page
from simkit.studies.common.charted import ChartedResult
from simkit.studies.common.result import Tables
from simkit.studies.common.trained import WithAPlayer
from simkit.studies.learn.page import learn_page
from simkit.studies.learn.summary import LearnSummary

if TYPE_CHECKING:
    from simkit.studies.common.charts import Chart

TABLES = ("against", "curve")
FIGURES = ("curve",)


class LearnResult(WithAPlayer, ChartedResult[LearnSummary]):
    """A result with the DataFrames `against` and `curve`, and the figure "curve"."""

    @property
    def verdict(self) -> str:
        """One of "improving", "settled" and "undecided"."""
        return self._summary["verdict"]

    @property
    def policy(self) -> str:
        """The learned player, to give to any command as `policy`."""
        return self._summary["policy"]

    def _page(self) -> Page:
        return learn_page(self._summary)

    def _make_tables(self) -> Tables:
        return {"against": self._summary["against"], "curve": self._summary["curve"]}

    def _charts(self) -> dict[str, Chart]:
        from simkit.studies.learn.charts import curve

        return {"curve": curve(self._summary)}
