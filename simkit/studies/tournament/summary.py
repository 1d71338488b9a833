"""A tournament is a round robin or a ladder, and the key `ladder` says which."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from simkit.studies.common.aims import Aim
from simkit.studies.common.duels import Standing
from simkit.studies.common.summary import Interval, MeanScore, PlayedSummary, Share, WinRate


class Pairing(Standing):
    against: str  # the policy of the other seats


class Rated(TypedDict, total=False):
    """Where there are rivals. Results of the first release lack these, and were ranked by `win_rate`."""

    weight: float  # its part in the mix of policies that none beats
    rating: float  # its share of the wins at tables drawn from that mix
    rating_low: float | None
    rating_high: float | None


class RankedPolicy(WinRate, Share, MeanScore, Rated):
    policy: str
    length: float  # the mean


class Victory(TypedDict):
    policy: str
    against: str


class Aimed(TypedDict, total=False):
    """Results of the first release have neither key, and were judged by wins."""

    aim: Aim
    unit: str  # of a game's length


class RoundRobinSummary(PlayedSummary, Aimed):
    ladder: Literal[False]
    tolerance: float
    ranking: list[RankedPolicy]  # best first
    matrix: list[Pairing]  # empty in a game without rivals
    mix_unplayed: NotRequired[float]  # the chance of a table from the best mix that was estimated, not played
    victories: list[Victory]
    cycles: list[list[str]]
    helps: dict[str, str]
    verdict: str
    dominant: str | None


class Upsets(TypedDict):
    """How often one player of whichever policy did worse still wins."""

    weaker: str | None
    weaker_share: float | None
    weaker_low: float | None
    weaker_high: float | None


class Rung(Standing, Upsets):
    iterations: int | None  # of a search


class RankedRung(WinRate, MeanScore):
    policy: str


class Edge(Interval):
    """How far the best rung gets ahead of the fair share, and as a multiple of it."""

    policy: str
    value: float
    ratio: float | None
    ratio_low: float | None
    ratio_high: float | None


class LadderSummary(PlayedSummary, Aimed):
    ladder: Literal[True]
    tolerance: float
    ranking: list[RankedRung]
    rungs: list[Rung]
    edge: Edge | None  # None unless a search was finished, in a game played to win
    verdict: Literal["skill", "luck", "undecided"]
    is_foregone: bool


TournamentSummary: TypeAlias = RoundRobinSummary | LadderSummary


def aim_of(summary: TournamentSummary) -> Aim:
    return summary.get("aim", "wins")


def by_aim(row: RankedPolicy | Standing, aim: Aim) -> float:
    """More is better."""
    if aim == "wins":
        return row["win_rate"]
    return row["mean_score"] if aim == "points" else -row["length"]


def measure(summary: TournamentSummary) -> str:
    """What a share is of, in words."""
    return "Games won" if shares_are_win_rates(summary) else "Share of games with a winner"


def shares_are_win_rates(summary: TournamentSummary) -> bool:
    rows: list[Rung] | list[RankedPolicy]
    if summary["ladder"] is True:
        rows = summary["rungs"]
    else:
        rows = summary["ranking"]
    return all(row["share"] is None or abs(row["share"] - row["win_rate"]) < 1e-9 for row in rows)
