from simkit.render.page import Line
from simkit.studies.common.charted import ChartedResult
from simkit.studies.common.summary import PlayedSummary


class MarathonsSummary(PlayedSummary):
    longer_than: int
    long_games: int


class MarathonsResult(ChartedResult[MarathonsSummary]):
    """A result with the DataFrame and the figure `counts`."""

    _table_names = ("counts",)
    _figure_names = ("counts",)

    def _finding(self):
        return f"{self._summary['long_games']} of {self._summary['games']} games ran long"

    def _page(self):
        return [Line(self._finding())]

    def _make_tables(self):
        return {"counts": [{"games": self._summary["games"], "long": self._summary["long_games"]}]}

    def _charts(self):
        from simkit.studies.common.charts import SingleChart, footer_of

        def fill(ax):
            ax.bar(["All", "Long"], [self._summary["games"], self._summary["long_games"]])
            return self._finding()

        return {"counts": SingleChart(fill, footer_of(self._summary), self.complete)}
