from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from simkit.studies.common.flags import option
from simkit.studies.common.options import Grid, KeepingGames, Lineup, Precision, Requirements, Sharding

if TYPE_CHECKING:
    from simkit.inputs.arguments import Texts


@dataclass(frozen=True, kw_only=True)
class Options(Grid, Precision, Lineup, Requirements, KeepingGames, Sharding):
    """Play every combination of some values, --games times each.

    Each combination is a cell. All the cells are played on the same deals, and `require` is judged in each.
    """

    metric: Texts = option("NAME", "What to show.", repeats=True, usually="seats and length")
