from __future__ import annotations

from typing import TYPE_CHECKING

from simkit.render.page import Page
from simkit.studies.common.charted import JudgedResult
from simkit.studies.common.trained import WithAPlayer
from simkit.studies.learn.page import learn_page
from simkit.studies.learn.summary import LearnSummary

if TYPE_CHECKING:
    from simkit.studies.common.charts import Chart


class LearnResult(WithAPlayer, JudgedResult[LearnSummary]):
    """A result with the DataFrames `against` and `curve`, and the figure "curve"."""

    _table_names = ("against", "curve")
    _figure_names = ("curve",)

    @property
    def policy(self) -> str:
        """The learned player, to give to any command as `policy`."""
        return self._summary["policy"]

    def _page(self) -> Page:
        return learn_page(self._summary)

    def _charts(self) -> dict[str, Chart]:
        from simkit.studies.learn.charts import curve

        return {"curve": curve(self._summary)}
