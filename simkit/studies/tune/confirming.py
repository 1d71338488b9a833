"""The finalists' games on fresh deals. Only these are reported, as the search's flatter what they picked."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from simkit.engine.match import Contender
from simkit.stats.intervals import ALPHA
from simkit.studies.common.session import Session
from simkit.studies.run.summarising import summarise
from simkit.studies.tune import race
from simkit.studies.tune.goals import Trial, overall, status_of
from simkit.studies.tune.race import Candidate
from simkit.studies.tune.summary import Confirmed, Entry

_FRESH_DEALS = race.ROUNDS  # the race's rounds used the numbers below this
_BEST_STATUS_FIRST = ("met", "undecided", "failed")


def played_by(candidate: Candidate, policy: Contender) -> Candidate:
    tables = [
        (replace(match, lineup=(policy,) * match.players), criteria) for match, criteria in candidate.tables
    ]
    return replace(candidate, tables=tables)


def confirm(
    session: Session,
    unchanged: Candidate,
    finalists: list[Candidate],
    others: Sequence[Contender],
    games: int,
) -> Confirmed:
    """`others` are the further policies that the best is checked under."""
    in_order = list(dict.fromkeys([*finalists, unchanged]))
    alpha = ALPHA / _families_of_intervals(unchanged)
    fresh = race.try_all(session, in_order, _FRESH_DEALS, games, alpha / len(in_order))

    def rank(each: Candidate) -> tuple[bool, float, float, float]:
        miss = overall([trial.miss for trial in fresh[each]])
        if status_of(fresh[each]) == "met":
            return False, each.size, miss, 0
        # Of those that seem to be within the goals, nothing speaks for a larger change.
        return True, max(0.0, miss), each.size, miss

    ranked = sorted(fresh, key=rank)
    still_open = [each for each in ranked if status_of(fresh[each]) != "failed"]
    if still_open and rank(still_open[0])[1] == inf:
        ranked.sort(
            key=lambda each: each not in still_open
        )  # one with no figure may work, where no other can
    best, *rest = ranked
    verdict: str = min((status_of(trials) for trials in fresh.values()), key=_BEST_STATUS_FIRST.index)
    elsewhere: dict[Candidate, list[Trial]] = {}
    if verdict != "failed":
        elsewhere = race.try_all(
            session, [played_by(best, each) for each in others], _FRESH_DEALS, games, alpha
        )
    if verdict == "met" and any(status_of(trials) == "failed" for trials in elsewhere.values()):
        verdict = "depends on play"
    runs = [
        summarise(each.match, replace(each.criteria, conditions=[]), each.tally, True) for each in fresh[best]
    ]
    return {
        "verdict": verdict,
        "best": {**_entry(best, fresh[best]), "results": runs},
        "near_ties": [_entry(each, fresh[each]) for each in rest if each is not unchanged],
        "unchanged": _entry(unchanged, fresh[unchanged]),
        "other_policies": [_entry(each, trials) for each, trials in elsewhere.items()],
    }


def _families_of_intervals(candidate: Candidate) -> int:
    """At each table, a verdict's intervals already hold together, and so do those of all the ranges."""
    return sum(
        len({"ranges" if each.metric else each.text for each in criteria.conditions})
        for _, criteria in candidate.tables
    )


def _entry(candidate: Candidate, trials: Sequence[Trial]) -> Entry:
    return {
        "settings": candidate.settings,
        "change": candidate.size,
        "policy": trials[0].match.lineup[0].label,
        "status": status_of(trials),
        "goals": [goal for trial in trials for goal in trial.goals],
    }
