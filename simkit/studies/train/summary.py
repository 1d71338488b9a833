from typing import Literal, TypedDict

from simkit.kit.settings import Value
from simkit.studies.common.summary import MeanScore, Measure, PlayedSummary, WinRate


class AtTable(TypedDict):
    players: int
    against: str | None  # None in a game without rivals


class HistoryRow(AtTable):
    generation: int
    win_rate: float  # the mean of its candidates


class ConfirmationRow(AtTable, WinRate, MeanScore):
    before: float
    gain: float
    gain_low: float | None
    gain_high: float | None


class ParameterRow(TypedDict):
    parameter: str
    start: Value
    trained: Value
    pinned: bool


class TrainSummary(PlayedSummary):
    policy: str  # the trained one, or the starting one if that is clearly stronger
    start: str
    generations: int
    player_counts: list[int]
    verdict: Literal["stronger", "weaker", "undecided"]
    gain: Measure
    parameters: list[ParameterRow]
    confirmation: list[ConfirmationRow]
    history: list[HistoryRow]
