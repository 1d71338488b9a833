from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from simkit.render.page import Page
from simkit.studies.common.charted import JudgedResult
from simkit.studies.common.result import Tables
from simkit.studies.playtests.page import playtests_page
from simkit.studies.playtests.summary import PlaytestsSummary

if TYPE_CHECKING:
    from simkit.studies.common.charts import Chart


class PlaytestsResult(JudgedResult[PlaytestsSummary]):
    """A result with the DataFrames `figures` and `fits`, and the figure "figures"."""

    _table_names = ("figures", "fits")
    _figure_names = ("figures",)

    def _page(self) -> Page:
        return playtests_page(self._summary)

    def _make_tables(self) -> Tables:
        return {"figures": self._summary["figures"], "fits": self._summary["fits"]}

    def _columns_if_empty(self) -> dict[str, Sequence[str]]:
        return {"figures": ("figure", "real", "simulated", "low", "high"), "fits": ("policy", "misfit")}

    def _charts(self) -> dict[str, Chart]:
        from simkit.studies.playtests.charts import charts_of

        return charts_of(self._summary)
