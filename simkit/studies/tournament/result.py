from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from simkit.render.page import Page
from simkit.studies.common.charted import ChartedResult
from simkit.studies.common.result import Tables
from simkit.studies.tournament.page import tournament_page
from simkit.studies.tournament.summary import TournamentSummary

if TYPE_CHECKING:
    from simkit.studies.common.charts import Chart

TABLES = ("ranking", "matrix", "rungs")
FIGURES = ("ranking", "matrix", "ladder")


class TournamentResult(ChartedResult[TournamentSummary]):
    """A result with the DataFrames and the figures `ranking` and `matrix`.

    A ladder has the DataFrames `ranking` and `rungs`, and the figure "ladder".
    """

    @property
    def verdict(self) -> str:
        """Whether a policy is dominant; or for a ladder, one of "skill", "luck" and "undecided"."""
        return self._summary["verdict"]

    def _page(self) -> Page:
        return tournament_page(self._summary)

    def _make_tables(self) -> Tables:
        summary = self._summary
        if summary["ladder"] is True:
            return {"ranking": summary["ranking"], "rungs": summary["rungs"]}
        return {"ranking": summary["ranking"], "matrix": summary["matrix"]}

    def _columns_if_empty(self) -> dict[str, Sequence[str]]:
        return {"matrix": ("policy", "against", "win_rate", "low", "high")}

    def _charts(self) -> dict[str, Chart]:
        from simkit.studies.tournament.charts import charts_of

        return charts_of(self._summary)
