from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from simkit.studies.common.flags import option
from simkit.studies.common.options import KeepingGames, Lineup, Precision, Requirements

if TYPE_CHECKING:
    from simkit.inputs.arguments import Settings


@dataclass(frozen=True, kw_only=True)
class Options(Precision, Lineup, Requirements, KeepingGames):
    """What does a change do? Plays it beside the baseline, on the same deals.

    `require` is judged on the variant, and `precision` is that of the differences in win rate.
    """

    change: Settings = option("KEY=VALUE", "What the variant changes; rules=PATH too.", repeats=True)
