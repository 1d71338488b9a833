from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from simkit.render.page import Page
from simkit.studies.common.charted import JudgedResult
from simkit.studies.tournament.page import tournament_page
from simkit.studies.tournament.summary import TournamentSummary

if TYPE_CHECKING:
    from simkit.studies.common.charts import Chart


class TournamentResult(JudgedResult[TournamentSummary]):
    """A result with the DataFrames and the figures `ranking` and `matrix`.

    A ladder has the DataFrames `ranking` and `rungs`, and the figure "ladder".
    """

    _table_names = ("ranking", "matrix", "rungs")
    _figure_names = ("ranking", "matrix", "ladder")

    def _page(self) -> Page:
        return tournament_page(self._summary)

    def _columns_if_empty(self) -> dict[str, Sequence[str]]:
        return {"matrix": ("policy", "against", "win_rate", "low", "high")}

    def _charts(self) -> dict[str, Chart]:
        from simkit.studies.tournament.charts import charts_of

        return charts_of(self._summary)
