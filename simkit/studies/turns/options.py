from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from simkit.studies.common.flags import option
from simkit.studies.common.options import Playing, Saving, games_option

if TYPE_CHECKING:
    from simkit.inputs.arguments import Count, Texts


@dataclass(frozen=True, kw_only=True)
class Options(Playing, Saving):
    """How do the score and each metric go, turn by turn, for winners, losers and each side?"""

    metric: Texts = option("NAME", "Only this metric, or `score`. Repeat it for more.", repeats=True)
    side: str | None = option("NAME", "Follow only this side, with a curve for each side that it meets.")
    games: Count = games_option("Games to play.", "20000")
