from typing import Literal

from simkit.studies.common.aims import Aim
from simkit.studies.common.duels import Standing
from simkit.studies.common.summary import Measure, PlayedSummary


class RivalRow(Standing):
    """How the learned player did, alone at a table of `policy`. Without rivals, how `policy` itself did."""

    met_in_practice: bool


class CurveRow(Measure):
    """Its merit by the game's aim, part of the way through its practice."""

    decisions: int
    games: int


class LearnSummary(PlayedSummary):
    policy: str  # to give to any command
    start: str | None  # the bot that it builds on
    aim: Aim
    unit: str  # of a game's length
    practice_decisions: int
    practice_games: int
    kept_to_the_bot: bool  # it found nothing better than the bot that it builds on
    curve_against: str | None  # None in a game without rivals
    curve: list[CurveRow]
    late_gain: Measure  # over a player with half its practice, as a difference of merit
    verdict: Literal["improving", "settled", "undecided"]
    against: list[RivalRow]
