"""What a report is asked for, and how many games that takes."""

from collections.abc import Collection
from typing import NamedTuple

from simkit.engine.match import Match
from simkit.engine.search import search
from simkit.engine.task import Task
from simkit.runner import pilots
from simkit.studies.common.criteria import Criteria
from simkit.studies.common.planning import read_blocks, to_two_figures

_FEWEST_GAMES = 500


class Effort(NamedTuple):
    games: int  # for one table, at most
    decisions: float  # fewer games are played where they would take more decisions than this
    iterations: tuple[int, ...]
    search_work: float
    practice: int  # decisions, for each learner
    most_adapted: int | None  # bans and musts of cards that learners get used to
    most_afresh: int | None  # bans under which a player learns from nothing
    candidates: int  # decks that `build` tries


EFFORTS = {
    "quick": Effort(20_000, 8e5, (8,), 1e7, 1_000_000, 4, 1, 150),
    "standard": Effort(100_000, 6e6, (16, 32, 64), 1.5e8, 4_000_000, 12, 3, 400),
    "deep": Effort(1_000_000, 6e7, (64, 128, 256, 512), 5e9, 16_000_000, None, None, 1200),
}


class Brief(NamedTuple):
    match: Match
    criteria: Criteria
    games: int  # for one table; each section takes some multiple of it
    effort: Effort
    decisions: int  # that each learner practises
    is_a_recheck: bool = False  # under learned play, which is too slow to train for every side question
    sizes: Collection[int] | None = None  # the numbers of players to look at, if not all

    def task(self, match: Match, times: int = 1) -> Task:
        return Task(match, (read_blocks(times * self.games, match),), watch="breakdown")


def games_for(match: Match, effort: Effort) -> int:
    cost, usual = max(1.0, pilots.decisions_in(match)), match.lineup[0]
    if usual.policy.choose is search:
        # Each iteration of each decision plays out what is left of the game, which is half of it on average.
        cost *= int(str(dict(usual.values)["iterations"])) * cost / 2
    return min(effort.games, max(_FEWEST_GAMES, to_two_figures(effort.decisions / cost)))
