"""Finds the best mix of a tournament's policies, and rates each against it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations_with_replacement
from math import factorial, prod
from statistics import fmean
from typing import NamedTuple

from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.stats.equilibrium import Seated, best_mix, chance_of
from simkit.stats.intervals import ALPHA, MIN_BLOCKS, Estimate, gap_of, mean_of
from simkit.studies.common import aims, duels
from simkit.studies.common.planning import divided_up
from simkit.studies.common.session import Session, reseeded
from simkit.studies.tournament.summary import Rated

MAX_MIXED_TABLES = 200
_MOST_GAMES = 200_000  # for one mixed table, each of whose deals is played in every seating
_LEAST_CHANCE = 0.002  # of meeting a mixed table, for it to be played


class Ratings(NamedTuple):
    by_policy: dict[str, Rated]
    order: dict[str, tuple[float, float]]  # the best is the largest
    unplayed: float  # the chance of a mixed table whose result was estimated


class _Results:
    """What each policy got at each table that has been played."""

    def __init__(self, played: Sequence[tuple[Match, Tally]]) -> None:
        match = played[0][0]
        self.others = match.players - 1
        self.fair = fmean(duels.fair_share(*each) for each in played)
        self.shares: dict[Seated, Estimate] = {}
        self.leads: dict[Seated, Estimate] = {}  # over the mean of its table, by the game's aim
        self.clear_leads: dict[Seated, float] = {}  # the same, but 0 at a table where luck explains them all
        self._alpha = ALPHA / len(played)
        for each in played:
            self.add(*each)

    def add(self, match: Match, tally: Tally) -> None:
        merits = {each: aims.merit(match, tally, each, self._alpha) for each in match.contenders}
        mean = fmean(merits[each].value or 0.0 for each in match.lineup)
        leads = {}
        for policy, merit in merits.items():
            others = [each.label for each in match.lineup]
            others.remove(policy.label)
            seated = policy.label, tuple(sorted(others))
            share = duels.share(match, tally, policy, ALPHA)
            self.shares[seated] = Estimate(self.fair) if share.value is None else share
            bounds = merit.bounds and (merit.bounds[0] - mean, merit.bounds[1] - mean)
            leads[seated] = Estimate((merit.value or 0.0) - mean, bounds)
        is_level = all(map(_may_be_zero, leads.values()))
        self.leads |= leads
        self.clear_leads |= {seated: 0.0 if is_level else lead.number for seated, lead in leads.items()}

    def alone(self, policy: str, table: str) -> Seated:
        return policy, (table,) * self.others

    def are_clones(self, one: str, other: str, policies: Sequence[str]) -> bool:
        """Whether no table tells them apart."""
        if self.clear_leads[self.alone(one, other)] or self.clear_leads[self.alone(other, one)]:
            return False
        for third in (each for each in policies if each not in (one, other)):
            as_guests = self.leads[self.alone(one, third)], self.leads[self.alone(other, third)]
            as_hosts = self.leads[self.alone(third, one)], self.leads[self.alone(third, other)]
            if not (_may_be_zero(gap_of(*as_guests)) and _may_be_zero(gap_of(*as_hosts))):
                return False
        return True

    def mix_of(self, policies: Sequence[str]) -> dict[str, float]:
        alone, mixed = {}, {}
        for (policy, others), lead in self.clear_leads.items():
            if len(set(others)) > 1:
                mixed[policy, others] = lead
            else:
                alone[policy, others[0]] = lead
        return best_mix(alone, policies, 0.0, mixed)


def _may_be_zero(found: Estimate) -> bool:
    return found.bounds is None or found.bounds[0] <= 0 <= found.bounds[1]


def rate(session: Session, match: Match, played: Sequence[tuple[Match, Tally]]) -> Ratings:
    """A mean over all the tables would reward a policy for how badly it beats a hopeless one."""
    results = _Results(played)
    policies = {each.label: each for table, _ in played for each in table.contenders}
    stands_for = _first_of_its_clones(results, sorted(policies))
    distinct = sorted(set(stands_for.values()))
    for seated in [each for each in results.clear_leads if not {each[0], *each[1]} <= set(distinct)]:
        del results.clear_leads[seated]

    tried: set[tuple[str, ...]] = set()
    while True:
        mix = results.mix_of(distinct)
        wanted = [each for each in _tables_to_play(results, mix, match) if each not in tried]
        wanted = wanted[: MAX_MIXED_TABLES - len(tried)]
        if not wanted:
            break
        tasks = []
        for labels in wanted:
            table = replace(match, lineup=tuple(policies[each] for each in labels))
            table = reseeded(table, len(played) + len(tried))
            tasks.append(Task(table, (max(MIN_BLOCKS, divided_up(played[0][1].games, len(table.seatings))),)))
            tried.add(labels)
        for task, tally in zip(tasks, session.play(tasks), strict=True):
            results.add(task.match, tally)

    ratings, order, unplayed = {}, {}, 0.0
    for name, original in stands_for.items():
        chances, estimated = _tables_met(results, name, original, mix)
        shares = [results.shares.get(each, Estimate(results.fair, (results.fair,) * 2)) for each in chances]
        rating = mean_of(shares, list(chances.values()))
        lead = sum(chance * results.leads.get(each, Estimate(0.0)).number for each, chance in chances.items())
        weight = mix[original] / list(stands_for.values()).count(original)
        ratings[name] = Rated(
            weight=weight, rating=rating.number, rating_low=rating.low, rating_high=rating.high
        )
        # Those in the mix do equally well against it, so only luck would order them by their ratings.
        order[name], unplayed = (round(mix[original], 4), lead), max(unplayed, estimated)
    return Ratings(ratings, order, unplayed)


def _first_of_its_clones(results: _Results, policies: Sequence[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for name in policies:
        earlier = dict.fromkeys(found.values())
        found[name] = next((each for each in earlier if results.are_clones(each, name, policies)), name)
    return found


def _others_drawn_from(mix: dict[str, float], count: int) -> dict[tuple[str, ...], float]:
    """The chance of each set of other seats, the likeliest first."""
    drawn = combinations_with_replacement(sorted(name for name in mix if mix[name] > 0), count)
    chances = {others: chance_of(others, mix) for others in drawn}
    return dict(sorted(chances.items(), key=lambda each: -each[1]))


def _tables_to_play(results: _Results, mix: dict[str, float], match: Match) -> list[tuple[str, ...]]:
    """Those that a policy is likely to meet, if the others draw from this mix."""
    tables = []
    for others, chance in _others_drawn_from(mix, results.others).items():
        for policy in mix:
            if chance >= _LEAST_CHANCE and len(set(others)) > 1 and (policy, others) not in results.shares:
                table = tuple(sorted((policy, *others)))
                seatings = factorial(len(table)) // prod(factorial(table.count(each)) for each in set(table))
                if MIN_BLOCKS * seatings * len(match.role_seatings) <= _MOST_GAMES:
                    tables.append(table)
    return list(dict.fromkeys(tables))


def _tables_met(
    results: _Results, name: str, original: str, mix: dict[str, float]
) -> tuple[dict[Seated, float], float]:
    """The weight of each result in a policy's rating, and how much of it stands in for an unplayed table."""
    chances: dict[Seated, float] = {}
    estimated = 0.0
    for others, chance in _others_drawn_from(mix, results.others).items():
        if len(set(others)) == 1:
            parts = [(name, others)]
        elif (original, others) in results.shares:
            parts = [(original, others)]
        else:
            parts = [results.alone(name, table) for table in others]
            estimated += chance
        for seated in parts:
            chances[seated] = chances.get(seated, 0.0) + chance / len(parts)
    return chances, estimated
