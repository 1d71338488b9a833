"""The figures that we hold ourselves to. The benchmarks fill them in, and the table is printed at the end."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass
class Target:
    work: str
    goal: float
    is_a_time: bool = False  # in seconds, so that less is better
    measured: float | None = None

    @property
    def verdict(self) -> str:
        assert self.measured is not None
        is_met = self.measured <= self.goal if self.is_a_time else self.measured >= self.goal
        return "met" if is_met else "MISSED"

    def judge(self, measured: float) -> str:
        self.measured = measured
        return f"target {self.goal:g}: {self.verdict}"


WILD_VIKINGS = Target("Wild Vikings, random, against the fused C", 0.75)
SURVIVAL = Target("Survival, default, in yardsticks", 0.4)
RAIDERS = Target("Raiders, one-turn, in yardsticks", 0.1)
CHARTER = Target("Charter, money, against the fused C", 0.6)
GUARDED = Target("The same, with the guards on a user's game", 0.45)
LEARNED = Target("Charter, learned, in yardsticks", 0.2)
CONNECT_FOUR = Target("Random Connect Four, against OpenSpiel", 28)
COLD = Target("First run of Raiders, in seconds", 20, is_a_time=True)
WARM = Target("A warm small run, in seconds", 1, is_a_time=True)
FRESH = Target("make run on a fresh machine, in seconds", 44, is_a_time=True)
_ALL = (WILD_VIKINGS, SURVIVAL, RAIDERS, CHARTER, GUARDED, LEARNED, CONNECT_FOUR, COLD, WARM, FRESH)


def table() -> Iterator[str]:
    """Of those that have been measured."""
    if rows := [target for target in _ALL if target.measured is not None]:
        yield f"\n{'Work':<46}{'Measured':>9}{'Target':>8}"
        for row in rows:
            yield f"{row.work:<46}{row.measured:>9.3g}{row.goal:>8g}  {row.verdict}"
