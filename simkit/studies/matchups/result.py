from __future__ import annotations

from typing import TYPE_CHECKING

from simkit.render.page import Page
from simkit.studies.common.charted import JudgedResult
from simkit.studies.common.result import Tables, flattened
from simkit.studies.matchups.page import matchups_page
from simkit.studies.matchups.summary import MatchupsSummary

if TYPE_CHECKING:
    from simkit.studies.common.charts import Chart


class MatchupsResult(JudgedResult[MatchupsSummary]):
    """A result with the DataFrames `cells`, `sides` and `seats`, and the figures "matchups" and "sides".

    A co-operative game has the DataFrame and the figure `teams` in place of `seats`.
    """

    _table_names = ("cells", "sides", "seats", "teams")
    _figure_names = ("matchups", "sides", "teams")

    def _page(self) -> Page:
        return matchups_page(self._summary)

    def _make_tables(self) -> Tables:
        summary = self._summary
        tables: Tables = {
            "cells": [flattened(cell, "going_first") for cell in summary["cells"]],
            "sides": summary["sides"],
            "seats": summary["seats"],
            "teams": [{**row, "team": ", ".join(row["team"])} for row in summary["teams"]],
        }
        return {name: rows for name, rows in tables.items() if rows}

    def _charts(self) -> dict[str, Chart]:
        from simkit.studies.matchups.charts import charts_of

        return charts_of(self._summary)
