from typing import Literal, NotRequired, TypedDict

from simkit.studies.common.summary import MatchSummary


class StepRow(TypedDict):
    turn: int  # 0 for the set-up
    seat: int | None  # from 1; None for an event that names nobody
    type: Literal["move", "event"]
    kind: str
    text: str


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
