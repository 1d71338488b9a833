"""When a run with `--precision` or `--until-decided` may stop."""

from math import ceil

from simkit.engine.columns import Columns
from simkit.engine.tally import Tally
from simkit.stats.intervals import ALPHA, MIN_BLOCKS, estimate, z_score

LOOKS = 5
_FIRST_LOOK = 2000  # blocks


def always_enough(precision: float, alpha: float) -> int:
    """Blocks, for any rate to be known so closely."""
    return max(MIN_BLOCKS, ceil((z_score(alpha) / (2 * precision)) ** 2))


def looks(precision: float, most_blocks: int) -> list[int]:
    """The numbers of blocks at which to look. They double, up to the number that is always enough."""
    enough = always_enough(precision, ALPHA / LOOKS)
    return sorted({min(most_blocks, max(MIN_BLOCKS, ceil(enough / 2**halved))) for halved in range(LOOKS)})


def is_precise(tally: Tally, columns: Columns, precision: float, alpha: float) -> bool:
    """Whether every seat's and every policy's win rate is known to within `precision`."""
    rates = (column for name, column in columns.by_name.items() if name.endswith(".win_rate"))
    return all(estimate(tally, column, alpha).reach <= precision for column in rates)


def looks_until_decided(most_blocks: int) -> list[int]:
    """They double, so a run plays at most twice the games that it needed."""
    doubling = (_FIRST_LOOK * 2**doubled for doubled in range(most_blocks.bit_length()))
    return [*(blocks for blocks in doubling if blocks < most_blocks), most_blocks]
