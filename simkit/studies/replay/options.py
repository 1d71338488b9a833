from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from simkit.studies.common.flags import option, switch
from simkit.studies.common.options import Lineup

if TYPE_CHECKING:
    from simkit.inputs.arguments import Settings, Whole


@dataclass(frozen=True, kw_only=True)
class Options(Lineup):
    """Tell one game of a run, move by move. Give the flags that the run had."""

    index: Whole | None = option("N", "The game's number in the run.", usually="0")
    find: str | None = option("OUTCOME", "longest, shortest, shared, no-winner or truncated, among --games.")
    change: Settings = option(
        "KEY=VALUE", "For a game of compare or sweep: what its variant or cell changed.", repeats=True
    )
    baseline: bool = switch("With --change: tell the baseline's game, and not the variant's.")
