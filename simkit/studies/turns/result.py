from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from simkit.render.page import Page
from simkit.studies.common.charted import ChartedResult
from simkit.studies.turns.page import turns_page
from simkit.studies.turns.summary import TurnsSummary

if TYPE_CHECKING:
    from simkit.studies.common.charts import Chart


class TurnsResult(ChartedResult[TurnsSummary]):
    """A result with the DataFrames `points` and `metrics`.

    The score and each metric have the figure "turns-NAME", and with roles "turns-NAME-by-side" too.
    """

    _table_names = ("points", "metrics")

    def _page(self) -> Page:
        return turns_page(self._summary)

    def _columns_if_empty(self) -> dict[str, Sequence[str]]:
        return {
            "points": ("metric", "by", "group", "round", "value", "low", "high"),
            "metrics": ("metric", "help"),
        }

    def _charts(self) -> dict[str, Chart]:
        from simkit.studies.turns.charts import charts_of

        return charts_of(self._summary)
