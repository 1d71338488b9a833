from simkit.render.page import Line, Page
from simkit.render.words import capitalised
from simkit.studies.common.result import Result
from simkit.studies.common.summary import MatchSummary


class PlaySummary(MatchSummary):
    """It is not complete if the game was left unfinished."""

    people: list[int]  # seats, from 1
    length: int
    unit: str
    scores: list[int] | None  # these two are None in a game that was left
    winners: list[int] | None
    ending: str


class PlayResult(Result[PlaySummary]):
    """A result whose `to_dict()` has the scores and the winners."""

    def _page(self) -> Page:
        summary = self._summary
        page: Page = [Line(summary["ending"], "strong")]
        if summary["scores"] is not None:
            scores = ", ".join(f"seat {seat} has {score}" for seat, score in enumerate(summary["scores"], 1))
            page.append(Line(f"{capitalised(summary['score_unit'])}: {scores}."))
        return [*page, Line(f"For the same deal again, give --seed {summary['seed']}.", "quiet")]
