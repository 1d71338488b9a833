"""The summary of a run. Other studies hold one for each table that they play."""

from typing import NotRequired, TypedDict

from simkit.studies.common.breakdown import Breakdown
from simkit.studies.common.skill import SkillRow
from simkit.studies.common.summary import (
    Interval,
    MeanScore,
    Measure,
    PlayedSummary,
    Requirement,
    RulesAsPlayed,
    Share,
    WinRate,
)


class TurnsTaken(TypedDict, total=False):
    turns: float  # in a game. Only `run` and `report` count them.


class SeatRow(WinRate, Share, TurnsTaken):
    seat: int  # from 1
    mean_score: float
    score_low: float | None
    score_high: float | None


class PolicyRow(WinRate, MeanScore):
    policy: str
    seats: int


class RoleRow(Interval, Share):
    role: str
    win_rate: float | None  # None if the role was in no game


class MatchupRow(Interval):
    role: str
    against: str
    share: float | None


class MetricRow(Measure):
    metric: str
    family: str
    is_rate: bool
    help: str


class Won(Measure):
    target: float


class Length(Interval):
    unit: str
    mean: float
    sd: float | None
    p5: int
    p50: int
    p95: int
    min: int
    max: int


class Precision(TypedDict):
    target: float
    reached: bool


class Curve(TypedDict):
    metric: str
    axis: str
    per: NotRequired[str | None]  # the metric that it is divided by. Releases 0.1 and 0.2 lack it.


class OfSides(TypedDict, total=False):
    """The first four are there in a game with roles, and `won` in a co-operative one."""

    roles: list[RoleRow]
    matchups: list[MatchupRow]
    role_verdict: str
    role_verdict_reason: str
    won: Won


class BrokenDown(TypedDict, total=False):
    breakdown: Breakdown  # only `run` and `report` have one
    by_skill: list[SkillRow]  # likewise, at a table of one learned policy
    rules: RulesAsPlayed  # likewise, for a game that does not ship


class RunSummary(PlayedSummary, OfSides, BrokenDown):
    blocks: int
    seatings: int
    tolerance: float
    precision: Precision | None
    verdict: str
    verdict_reason: str
    games_needed: int | None
    seats: list[SeatRow]
    policies: list[PolicyRow]
    outcomes: dict[str, float]
    length: Length
    metrics: list[MetricRow]
    curves: list[Curve]
    notable_games: dict[str, int | None]
    requirements: list[Requirement]


class OutcomeRow(Interval):
    outcome: str
    games: int
    rate: float


class LengthRow(TypedDict):
    length: int
    games: int


class ScoreRow(TypedDict):
    score: int
    winners: int
    others: int


class Counts(TypedDict):
    """These tables can be long, so they are saved as CSV files and not in the summary."""

    outcomes: list[OutcomeRow]
    lengths: list[LengthRow]
    scores: list[ScoreRow]


def fair_win_rate(summary: RunSummary) -> float:
    """What each seat would win, were all equal."""
    return sum(each["win_rate"] * each["seats"] for each in summary["policies"]) / summary["players"]


def verdicts(summary: RunSummary) -> list[tuple[str, str, str]]:
    """Each of a run's verdicts: what it is on, the word, and the reason."""
    main = {"competitive": "seats", "teams": "teams", "cooperative": "difficulty"}[summary["kind"]]
    found = [(main, summary["verdict"], summary["verdict_reason"])]
    if main == "seats" and "roles" in summary:
        found.append(("roles", summary["role_verdict"], summary["role_verdict_reason"]))
    return found


def every_game_has_a_winner(summary: RunSummary) -> bool:
    return not (summary["outcomes"]["no_winner"] or summary["outcomes"]["truncated"])
