from typing import NotRequired, TypedDict

from simkit.stepping.telling import StepRow
from simkit.studies.common.summary import MatchSummary


class SeatRow(TypedDict):
    seat: int
    policy: str
    role: NotRequired[str]
    score: int
    won: bool


class ReplaySummary(MatchSummary):
    index: int
    block: int
    outcome: str
    length: int
    unit: str
    seats: list[SeatRow]
    steps: list[StepRow]
    final_position: str | None
