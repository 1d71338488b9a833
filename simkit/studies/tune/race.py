"""Narrows many sets of rules down to a few, giving more games only to those that could still win."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from simkit.engine.match import Match
from simkit.stats.intervals import ALPHA, MIN_BLOCKS
from simkit.studies.common.criteria import Criteria
from simkit.studies.common.planning import divided_up
from simkit.studies.common.session import Session, reseeded
from simkit.studies.tune.goals import Trial, overall, status_of, try_out

ROUNDS = 4
GROWTH = 4  # each round has this many times the games, for at most this part of the candidates
FINALISTS = 4
_FEWEST = 8


@dataclass(frozen=True, eq=False)
class Candidate:
    settings: dict[str, Any]
    size: float  # of the change
    tables: list[tuple[Match, Criteria]]  # one for each number of players


def games_in(number: int, games: int) -> int:
    """For each candidate in that round, counted from 0. The last round has them all."""
    return max(min(games, 8 * MIN_BLOCKS), games // int(GROWTH ** (ROUNDS - 1 - number)))


def room_in(number: int, candidates: int) -> int:
    return min(candidates, max(_FEWEST, divided_up(candidates, GROWTH**number)))


def try_all(
    session: Session, candidates: Sequence[Candidate], deals: int, games: int, alpha: float
) -> dict[Candidate, list[Trial]]:
    """All on the same deals, which no other number of `deals` shares."""
    tables = [(reseeded(match, deals), criteria) for each in candidates for match, criteria in each.tables]
    trials = iter(try_out(session, tables, games, alpha))
    return {each: [next(trials) for _ in each.tables] for each in candidates}


class _Field:
    """Where the candidates stand, by the latest games that each has played."""

    def __init__(self) -> None:
        self.latest: dict[Candidate, list[Trial]] = {}
        self.met: list[
            Candidate
        ] = []  # the smallest changes that met the goals, and the one that did so best
        self.undecided: list[Candidate] = []  # of those that ran in it
        self.waiting: list[Candidate] = []  # undecided, and left out of it for want of room

    def record(self, trials: dict[Candidate, list[Trial]]) -> None:
        self.latest |= trials
        met = self.smallest_first("met", self.latest)
        # The smallest lie at the edge of a goal, and may all fail to be confirmed.
        smallest, safest = met[: FINALISTS - 2], self.closest_first(met)[:1]
        self.met = list(dict.fromkeys([*smallest, *safest, *met]))[: FINALISTS - 1]
        self.undecided = self._could_win(trials)
        self.waiting = self._could_win(each for each in self.latest if each not in trials)

    def _could_win(self, among: Iterable[Candidate]) -> list[Candidate]:
        """A change that is larger than one known to work cannot."""
        undecided = self.smallest_first("undecided", among)
        return [each for each in undecided if not self.met or each.size <= self.met[0].size]

    def miss(self, candidate: Candidate) -> float:
        return overall([trial.miss for trial in self.latest[candidate]])

    def smallest_first(self, status: str, among: Iterable[Candidate]) -> list[Candidate]:
        found = [each for each in among if status_of(self.latest[each]) == status]
        return sorted(found, key=lambda each: (each.size, self.miss(each)))

    def closest_first(self, among: Iterable[Candidate]) -> list[Candidate]:
        return sorted(among, key=self.miss)

    @property
    def is_settled(self) -> bool:
        return bool(self.met) and not self.undecided and not self.waiting

    def queue(self) -> list[Candidate]:
        """Who should have the room in the next round, besides those that met the goals."""

        def distance(each: Candidate) -> tuple[bool, bool]:
            is_out_of_reach = max(trial.hope for trial in self.latest[each]) > 0
            return is_out_of_reach, self.miss(each) > 0

        # Early figures are rough, so the room goes by turns to the closest and to the smallest in reach.
        turns = zip(self.closest_first(self.undecided), sorted(self.undecided, key=distance), strict=True)
        queue = list(dict.fromkeys(each for pair in turns for each in pair))
        queue += self.closest_first(self.waiting)
        if not self.met:
            # Those that miss run on too, so that the closest is not picked on few games.
            queue += self.closest_first(self.smallest_first("failed", self.latest))
        return queue


def race(session: Session, candidates: Sequence[Candidate], games: int) -> tuple[list[Candidate], bool]:
    """The smallest changes that met the goals, then the closest; and whether any other is not ruled out."""
    field, running = _Field(), list(candidates)
    for number in range(ROUNDS):
        field.record(try_all(session, running, number, games_in(number, games), ALPHA))
        if field.is_settled or number == ROUNDS - 1:
            break
        running = [*field.met, *field.queue()[: room_in(number + 1, len(candidates))]]
    everyone = sorted(field.latest, key=lambda each: (each not in running, field.miss(each), each.size))
    hopefuls = [*field.closest_first(field.undecided), *field.closest_first(field.waiting)[:1]]
    # If none is known to work, the answer is the closest, whether or not it has been ruled out.
    ranked = list(dict.fromkeys([*(field.met or everyone[:1]), *hopefuls, *everyone]))
    return ranked[:FINALISTS], any(status_of(field.latest[each]) != "failed" for each in ranked[FINALISTS:])
