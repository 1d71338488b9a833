"""What a run is to be judged by."""

from dataclasses import dataclass

from simkit.engine.match import Match
from simkit.errors import InputError
from simkit.inputs.conditions import read_condition
from simkit.inputs.matches import Texts
from simkit.inputs.values import read_tolerance, real_number, several
from simkit.kit import Game
from simkit.stats.conditions import Condition


@dataclass(frozen=True)
class Question:
    tolerance: float  # as fractions
    precision: float | None
    conditions: list[Condition]
    target: float

    @property
    def metrics(self) -> list[str]:
        return [each.metric for each in self.conditions if each.metric]


def read_question(
    match: Match,
    tolerance: float | str,
    target: float | str | None,
    require: Texts,
    precision: float | str | None = None,
) -> Question:
    return Question(
        read_tolerance(tolerance),
        None
        if precision is None
        else real_number(precision, "--precision (percentage points)", 0.001, 100) / 100,
        [read_condition(text, match) for text in several(require, "require")],
        _read_target(target, match.game),
    )


def _read_target(target: float | str | None, game: Game) -> float:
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
