from dataclasses import dataclass

from simkit.studies.common.flags import option
from simkit.studies.common.options import Lineup, Saving


@dataclass(frozen=True, kw_only=True)
class Options(Lineup, Saving):
    """How often does a game run long?"""

    longer_than: int | str = option("N", "A game of more turns than this is long.", default=10)
