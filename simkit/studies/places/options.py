from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from simkit.studies.common.options import Playing, Saving, Tolerance, games_option

if TYPE_CHECKING:
    from simkit.inputs.arguments import Count


@dataclass(frozen=True, kw_only=True)
class Options(Playing, Tolerance, Saving):
    """What happens where on the map, and what is each starting place worth?"""

    games: Count = games_option("Games for the maps, and as many again for the starts.", "50000")
