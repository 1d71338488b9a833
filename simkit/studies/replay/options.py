from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from simkit.studies.common.flags import option
from simkit.studies.common.options import Lineup

if TYPE_CHECKING:
    from simkit.inputs.arguments import Whole


@dataclass(frozen=True, kw_only=True)
class Options(Lineup):
    """Tell one game of a run, move by move. Give the flags that the run had."""

    index: Whole | None = option("N", "The game's number in the run.", usually="0")
    find: str | None = option("OUTCOME", "longest, shortest, shared, no-winner or truncated, among --games.")
