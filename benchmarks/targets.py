"""The figures that we hold ourselves to. The benchmarks fill them in, and the table is printed at the end."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass
class Target:
    work: str
    goal: float
    is_a_time: bool = False  # so that less is better
    measured: float | None = None

    @property
    def verdict(self) -> str:
        assert self.measured is not None
        is_met = self.measured <= self.goal if self.is_a_time else self.measured >= self.goal
        return "met" if is_met else "MISSED"

    def judge(self, measured: float) -> str:
        self.measured = measured
        return f"target {self.goal:g}: {self.verdict}"


# A unit is OpenSpiel's time for a million random games of Connect Four, which is about 10 s.
FIRST_RUN = Target("First run of a user's duel, in units of processor time", 0.8, is_a_time=True)
EDIT = Target("A result after an edit to one rule, in units", 0.3, is_a_time=True)
WATCHED_EDIT = Target("The same with --watch", 0.1, is_a_time=True)
CHECK = Target("check of that game, in units", 1.5, is_a_time=True)
VERDICT = Target("Its verdict with no bot, in units of processor time", 12, is_a_time=True)
CHARTER = Target("Charter, money, with guards, against the fused C", 0.5)
FENLAND = Target("Fenland, default, with guards, against the fused C", 0.5)
WILD_VIKINGS = Target("Wild Vikings, random, against the fused C", 0.8)
LEARNED = Target("Charter, learned, in yardsticks", 0.2)
RAIDERS = Target("Raiders, default, in yardsticks", 0.03)
SURVIVAL = Target("Survival, default, in yardsticks", 0.3)
ONE_LEARNER = Target("One learner on two cores, against one core", 1.7)
CONNECT_FOUR = Target("Random Connect Four, against OpenSpiel", 33)
WARM = Target("A warm small run, in seconds", 1, is_a_time=True)
FRESH = Target("make run on a fresh machine, in seconds", 44, is_a_time=True)
_ALL = [each for each in list(globals().values()) if isinstance(each, Target)]


def table() -> Iterator[str]:
    """Of those that have been measured."""
    if rows := [target for target in _ALL if target.measured is not None]:
        yield f"\n{'Work':<56}{'Measured':>9}{'Target':>8}"
        for row in rows:
            yield f"{row.work:<56}{row.measured:>9.3g}{row.goal:>8g}  {row.verdict}"
