"""Finds the questions that are put to a seat because of a secret, such as its role or a card in its hand.

No game declares those. So simkit plays on from two positions that look alike, and sees who is asked in each.
"""

import random
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from simkit.engine.build import Build
from simkit.kit import NONE
from simkit.kit.records import hides
from simkit.stepping.imagining import (
    favourite,
    imagined,
    other_opening,
    other_world,
    question_at,
    random_play,
)
from simkit.stepping.position import Position
from simkit.stepping.stepper import Stepper
from simkit.stepping.views import table_bytes

MOST_IN_A_ROW = 32  # the secret questions that are followed, one after another
_LEAST_SHARE = 0.05  # of the times that a question is met. An ordinary turn may follow a secret once a game.
_FOUND: WeakKeyDictionary[Build, dict[object, frozenset[int]]] = WeakKeyDictionary()


def is_asked_in_secret(position: Position, seat: int) -> bool:
    """Whether a seat must not learn who is to act."""
    return not position.over and position.actor != seat and question_at(position) in _of(position._stepper)


def may_see_the_actor(position: Position, seat: int) -> bool:
    """Once the game is over, the actor is whoever was asked last."""
    if position.over:
        return not _of(position._stepper)
    return not is_asked_in_secret(position, seat)


def _of(stepper: Stepper) -> frozenset[int]:
    match, found = stepper.match, _FOUND.setdefault(stepper.build, {})
    key = match.ruleset, tuple(sorted(match.cast))
    if key not in found:
        found[key] = _survey(stepper) if hides(match.game.state._struct) else frozenset()
    return found[key]


class _Stop(NamedTuple):
    """A position, as an onlooker would have it."""

    actor: int  # these two are NONE once the game is over
    question: int
    table: bytes


def _survey(stepper: Stepper) -> frozenset[int]:
    chooser, met, blamed = random.Random(0), Counter[int](), Counter[int]()
    for seat, one, other in _lookalikes(stepper, chooser):
        key = chooser.getrandbits(62)
        ways = _way_from(one, seat, key), _way_from(other, seat, key)
        first, second = map(next, ways)
        if (first.actor, first.question) == (second.actor, second.question):
            met[first.question] += 1
        elif first.actor != second.actor or stepper.match.game.play:
            detour = _detour([first, *ways[0]], [second, *ways[1]])
            met.update(detour)
            blamed.update(detour)
    return frozenset(each for each in blamed if blamed[each] >= _LEAST_SHARE * met[each]) - {NONE}


def _lookalikes(stepper: Stepper, chooser: random.Random) -> Iterator[tuple[int, Position, Position]]:
    """A seat, and what follows a set-up or a move in two games that it could not tell apart before."""
    for game, position, move in random_play(stepper, chooser):
        onlooker = chooser.randrange(stepper.match.players)
        if position is None:
            one, other = (other_opening(stepper, game, chooser.getrandbits(62)).position for _ in range(2))
            yield from ((seat, one, other) for seat in range(stepper.match.players))
            continue
        for seat in {position.actor, onlooker}:
            world = other_world(position, seat, chooser.getrandbits(62))
            if world and (there := imagined(world, move)) and (here := imagined(position, move)):
                yield seat, here.position, there.position


def _way_from(position: Position, seat: int, key: int) -> Iterator[_Stop]:
    for _ in range(MOST_IN_A_ROW):
        table = table_bytes(position._read().state, seat)
        if position.over:
            yield _Stop(NONE, NONE, table)
            return
        yield _Stop(position.actor, question_at(position), table)
        if (moment := imagined(position, favourite(position, key))) is None:
            return
        position = moment.position


def _detour(one: list[_Stop], other: list[_Stop]) -> set[int]:
    """Of two ways that begin with different askings: the questions in which they differ unseen."""
    begin_alike = one[0].table == other[0].table
    meeting = next((stop for stop in one if stop in other), None)
    # Where one way begins at the meeting, it has skipped the other's questions.
    if meeting and (begin_alike or meeting in (one[0], other[0])):
        mine, theirs = ({stop[:2] for stop in way[: way.index(meeting)]} for way in (one, other))
        return {question for _, question in mine ^ theirs}
    return {one[0].question} if begin_alike and one[0].question == other[0].question else set()
