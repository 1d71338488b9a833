from simkit.render.page import Line, Page, Table
from simkit.studies.common.result import Result, Tables
from simkit.studies.common.summary import Envelope
from simkit.studies.describe.page import player_range
from simkit.studies.describe.summary import About


class ListSummary(Envelope):
    games: list[About]


class ListResult(Result[ListSummary]):
    """A result with the DataFrame `games`."""

    def _page(self) -> Page:
        rows = [[game["game"], player_range(game), game["help"]] for game in self._summary["games"]]
        return [
            Table(["Game", "Players", "About"], rows),
            Line(),
            Line("More: simkit describe GAME", "quiet"),
        ]

    def _make_tables(self) -> Tables:
        return {"games": self._summary["games"]}
