"""The headline figures at each level of skill, as a summary holds them."""

from typing import Literal, TypedDict

from simkit.studies.common.summary import Measure

# The middle four are a learner after about a sixteenth, a quarter, half and all of its practice.
Level = Literal["random", "bot", "beginner", "competent", "practised", "expert", "mixed", "search"]


class SkillRow(TypedDict):
    level: Level
    policy: str
    practice_decisions: int | None  # the mean for a learner
    games: int
    shares: dict[str, Measure]  # what the main verdict judges: each seat's, each team's, or the table's
    role_shares: dict[str, Measure]
    length: float
    mean_score: float
    cut_off: float
