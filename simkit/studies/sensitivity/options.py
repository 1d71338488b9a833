from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from simkit.studies.common.flags import option
from simkit.studies.common.options import Lineup, Saving, games_option

if TYPE_CHECKING:
    from simkit.inputs.arguments import Count, Number, Texts


@dataclass(frozen=True, kw_only=True)
class Options(Lineup, Saving):
    """Which settings matter most? Moves each by itself, and ranks them by what that does to a metric."""

    metric: str = option("NAME", "What to watch, such as seat_gap or no_winner.", default="length")
    setting: Texts = option("KEY", "Move only this one. Repeat it for more.", repeats=True, usually="all")
    step: Number = option("PERCENT", "How far to move each number, either way.", default=25)
    games: Count = games_option("Games for each value.", "10000")
