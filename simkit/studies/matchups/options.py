from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from simkit.studies.common.options import Playing, Saving, Tolerance, games_option

if TYPE_CHECKING:
    from simkit.inputs.arguments import Count


@dataclass(frozen=True, kw_only=True)
class Options(Playing, Tolerance, Saving):
    """Which side beats which? In a co-operative game, which teams do best?"""

    games: Count = games_option("Games to play in all.", "4000 for each pair or team, from 100000 to 1e6")
