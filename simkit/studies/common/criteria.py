"""What a run is to be judged by."""

from collections.abc import Sequence
from dataclasses import dataclass

from simkit.engine.match import Match
from simkit.errors import InputError, blaming
from simkit.inputs.arguments import Number
from simkit.inputs.conditions import read_condition
from simkit.inputs.values import read_tolerance, real_number, several
from simkit.kit import Game
from simkit.stats.conditions import Condition
from simkit.stats.intervals import ALPHA
from simkit.stats.verdict import Caveat
from simkit.studies.common.options import Aims, Requirements
from simkit.studies.common.skill import SkillRow


@dataclass(frozen=True)
class Criteria:
    """The numbers are fractions."""

    tolerance: float
    target: float  # how often a co-operative game should be won
    conditions: list[Condition]
    precision: float | None = None
    looks: int = 1  # at the figures, any of which may end the run
    is_all_luck: bool = False  # no choice changes how a game ends, so any player is as good as the best
    caveat: Caveat | None = None  # these three come from playing the table at other levels of skill
    caveat_on_roles: Caveat | None = None
    by_skill: Sequence[SkillRow] = ()

    @property
    def alpha(self) -> float:
        """Each look gets an equal part of the 5%, so the intervals hold at whichever ends the run."""
        return ALPHA / self.looks

    @property
    def metrics(self) -> list[str]:
        return [each.metric for each in self.conditions if each.metric]


def read_aims(match: Match, options: Aims) -> Criteria:
    """Criteria without conditions."""
    tolerance = read_tolerance(options.tolerance)
    with blaming("target"):
        return Criteria(tolerance, _read_target(options.target, match.game), [])


def read_criteria(match: Match, options: Requirements) -> Criteria:
    aims = read_aims(match, options)
    with blaming("require"):
        conditions = [read_condition(text, match) for text in several(options.require, "require")]
    return Criteria(aims.tolerance, aims.target, conditions)


def _read_target(target: Number | None, game: Game) -> float:
    if target is None:
        return game.target
    if game.kind != "cooperative":
        raise InputError(f"--target is for co-operative games, and {game.name} is not one")
    percent = real_number(str(target).removesuffix("%"), "--target (per cent of games won)", 0, 100)
    if 0 < percent < 1 and not str(target).endswith("%"):
        raise InputError(
            f"--target is in per cent: write {100 * percent:g}, or {percent:g}% if you mean that"
        )
    return percent / 100
