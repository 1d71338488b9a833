from typing import Literal, NotRequired, TypedDict

from simkit.studies.common.summary import Measure, PlayedSummary


class FigureRow(TypedDict):
    """The mean of one figure over the real games that have it, beside simulated logs of those same sizes."""

    figure: str
    title: str
    is_rate: bool
    games: int
    real: float
    simulated: float
    low: float  # 19 simulated logs in 20 have every figure within its range
    high: float
    percentile: float  # of the real mean, among the simulated logs
    is_flagged: bool
    detectable: float  # a true difference of this size would be flagged about four times in five


class FitRow(TypedDict):
    policy: str
    misfit: float  # less is better, and the best has 0
    is_ruled_out: bool


class Pace(Measure):
    """In seconds for each unit of the game's length."""

    games: int
    minutes: float  # the mean
    is_from_real_lengths: bool
    assumed: float  # the game's own


class PlaytestsSummary(PlayedSummary):
    """Its match is that of the commonest number of players in the log."""

    file: str
    version: str | None
    real_games: int
    by_players: list[dict[Literal["players", "games"], int]]
    log_reading: NotRequired[list[str]]  # how the log was read; older results lack it
    log_notes: list[str]
    unit: str
    verdict: Literal["alike", "different", "nothing to compare"]
    figures: list[FigureRow]
    fits: list[FitRow]  # the best first
    pace: Pace | None
