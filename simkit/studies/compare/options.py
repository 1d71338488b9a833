from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from simkit.studies.common.flags import option
from simkit.studies.common.options import Lineup, Requirements, Saving

if TYPE_CHECKING:
    from simkit.inputs.arguments import Settings


@dataclass(frozen=True, kw_only=True)
class Options(Lineup, Requirements, Saving):
    """What does a change do? Plays it beside the baseline, on the same deals.

    `require` is judged on the variant.
    """

    change: Settings = option("KEY=VALUE", "What the variant changes; rules=PATH too.", repeats=True)
