"""Narrows many sets of rules down to a few, giving more games only to those that could still win."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from simkit.engine.match import Match
from simkit.stats.intervals import ALPHA, MIN_BLOCKS
from simkit.studies.goals import Trial, overall, status_of, try_out
from simkit.studies.question import Question
from simkit.studies.session import Session, reseeded

ROUNDS = 4
GROWTH = 4  # each round has this many times the games, for at most this part of the candidates
FINALISTS = 4
_FEWEST = 8


@dataclass(frozen=True, eq=False)
class Candidate:
    settings: dict[str, Any]
    size: float  # of the change
    tables: list[tuple[Match, Question]]  # one for each number of players


def games_in(number: int, games: int) -> int:
    return max(min(games, 8 * MIN_BLOCKS), games // GROWTH ** (ROUNDS - 1 - number))


def room_in(number: int, candidates: int) -> int:
    return min(candidates, max(_FEWEST, -(-candidates // GROWTH**number)))


def try_all(
    session: Session, candidates: Sequence[Candidate], deals: int, games: int, alpha: float
) -> dict[Candidate, list[Trial]]:
    """All on the same deals, which no other number of `deals` shares."""
    tables = [(reseeded(match, deals), question) for each in candidates for match, question in each.tables]
    trials = iter(try_out(session, tables, games, alpha))
    return {each: [next(trials) for _ in each.tables] for each in candidates}


def race(session: Session, candidates: Sequence[Candidate], games: int) -> tuple[list[Candidate], bool]:
    """The smallest changes that met the goals, then the closest; and whether any other is not ruled out."""
    running, latest = list(candidates), dict[Candidate, list[Trial]]()

    def miss(each: Candidate) -> float:
        return overall([trial.miss for trial in latest[each]])

    def by_size(status: str, among: Sequence[Candidate]) -> list[Candidate]:
        found = [each for each in among if status_of(latest[each]) == status]
        return sorted(found, key=lambda each: (each.size, miss(each)))

    for number in range(ROUNDS):
        latest |= try_all(session, running, number, games_in(number, games), ALPHA)
        met, open_ = by_size("met", running)[: FINALISTS - 1], by_size("undecided", running)
        waiting = by_size("undecided", [each for each in latest if each not in running])
        # A change that is larger than one known to work cannot win.
        open_, waiting = (
            [each for each in group if not met or each.size <= met[0].size] for group in (open_, waiting)
        )
        if (met and not (open_ or waiting)) or number == ROUNDS - 1:
            break
        # Early figures are rough, so the room goes by turns to the closest and to the smallest in reach.
        closest = sorted(open_, key=miss)
        smallest = sorted(
            open_, key=lambda each: (max(trial.hope for trial in latest[each]) > 0, miss(each) > 0)
        )
        mixed = dict.fromkeys(each for pair in zip(closest, smallest, strict=True) for each in pair)
        # Until something works, those that miss run on too, so that the closest is not picked on few games.
        missing = [] if met else sorted(by_size("failed", list(latest)), key=miss)
        queue = [*mixed, *sorted(waiting, key=miss), *missing]
        running = [*met, *queue[: room_in(number + 1, len(candidates))]]
    rest = sorted(latest, key=lambda each: (each not in running, miss(each), each.size))
    ranked = list(dict.fromkeys([*met, *sorted(open_, key=miss), *sorted(waiting, key=miss)[:1], *rest]))
    return ranked[:FINALISTS], any(status_of(latest[each]) != "failed" for each in ranked[FINALISTS:])
