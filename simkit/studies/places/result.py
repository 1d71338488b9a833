from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from simkit.render.page import Page
from simkit.studies.common.charted import JudgedResult
from simkit.studies.places.page import places_page
from simkit.studies.places.summary import PlacesSummary

if TYPE_CHECKING:
    from simkit.studies.common.charts import Chart


class PlacesResult(JudgedResult[PlacesSummary]):
    """A result with the DataFrames `metrics`, `starts` and `seats`.

    Its figures are "starts", "starts-map", and "map-NAME" for each metric by place.
    """

    _table_names = ("metrics", "starts", "seats")

    def _page(self) -> Page:
        return places_page(self._summary)

    def _columns_if_empty(self) -> dict[str, Sequence[str]]:
        return {
            "metrics": ("board", "metric", "place", "value", "low", "high"),
            "starts": ("board", "place", "seat", "win_rate", "low", "high"),
            "seats": ("seat", "share", "share_low", "share_high"),
        }

    def _charts(self) -> dict[str, Chart]:
        from simkit.studies.places.charts import charts_of

        return charts_of(self._summary)
