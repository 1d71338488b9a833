"""Which moves and events of a game a seat may be told of.

No game declares that. So simkit tries what else could have happened: if the seat would then see exactly the
same table, it cannot know which did, and is not told.
"""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import TypeAlias

from simkit.engine.simulator import Entry
from simkit.kit.context import MOVE
from simkit.kit.records import hides
from simkit.stepping.dealer import Dealer
from simkit.stepping.position import Position, first_position
from simkit.stepping.views import seen_bytes

Audience: TypeAlias = tuple[int, bool]  # a kind of event, and whether it is told to the seat that it names
_SURVEYED_MOVES, _MOVES_OF_A_GAME = 1500, 300
_WORLDS = 6
_ENOUGH_PAIRS = 25  # that looked alike and told alike, for a kind of event to count as public


def played(position: Position, move: int) -> tuple[Position, list[Entry]]:
    """The position after a move, and all that happened."""
    dealer = position._dealer
    position._read()
    entries = dealer.traced(lambda place: dealer.step(place, move))
    return Position(dealer, dealer.place._memory), entries


def _seen(position: Position, seat: int) -> bytes:
    return seen_bytes(position._read().state, seat)


class Discretion:
    def __init__(self, dealer: Dealer) -> None:
        self._public = _public_events(dealer) if hides(dealer.match.game.state._struct) else None

    def may_know(self, entry: Entry, seat: int) -> bool:
        """Of an event. One that the survey never met is kept back."""
        return self._public is None or (entry.event, entry.seat == seat) in self._public

    def is_secret(self, before: Position, move: int, seat: int) -> bool:
        """Whether another move could have left this seat with the same view."""
        if self._public is None or before.actor == seat:
            return False
        after = before.copy()
        after.apply(move)
        seen = _seen(after, seat)
        for world in (before, *(before.redealt(seat, number) for number in range(_WORLDS // 2))):
            for other in world.moves():
                if other != move:
                    trial = world.copy()
                    trial.apply(other)
                    if _seen(trial, seat) == seen:
                        return True
        return False


def _public_events(dealer: Dealer) -> set[Audience]:
    """From random games. An event is private if it ever differs between two outcomes that look alike."""
    chooser, alike, private = random.Random(0), Counter[Audience](), set[Audience]()
    position, moves_made = first_position(dealer, 0), 0
    for number in range(_SURVEYED_MOVES):
        if position.over or moves_made == _MOVES_OF_A_GAME:
            position, moves_made = first_position(dealer, number), 0
            continue
        move = chooser.choice(position.moves())
        for seat in {position.actor, chooser.randrange(position.players)}:
            for outcomes in _outcomes_that_look_alike(position, move, seat, chooser):
                for one, other in combinations(outcomes, 2):
                    for audience in one.keys() | other.keys():
                        if one.get(audience) == other.get(audience):
                            alike[audience] += 1
                        else:
                            private.add(audience)
        position.apply(move)
        moves_made += 1
    return {audience for audience, pairs in alike.items() if pairs >= _ENOUGH_PAIRS} - private


def _outcomes_that_look_alike(
    position: Position, move: int, seat: int, chooser: random.Random
) -> Sequence[list[dict[Audience, list[Entry]]]]:
    """The events of the same move, in worlds that the seat cannot tell apart before it or after."""
    by_view: dict[bytes, list[dict[Audience, list[Entry]]]] = {}
    for _ in range(_WORLDS):
        world = position.redealt(seat, chooser.getrandbits(62))
        if world.over:
            continue
        # The actor's own hidden cards may differ now, and then so must the move.
        after, entries = played(
            world, move if move in world.moves() and seat == world.actor else _like(move, world, chooser)
        )
        events: dict[Audience, list[Entry]] = {}
        for entry in entries:
            if entry.event != MOVE:
                events.setdefault((entry.event, entry.seat == seat), []).append(entry)
        by_view.setdefault(_seen(after, seat), []).append(events)
    return list(by_view.values())


def _like(move: int, world: Position, chooser: random.Random) -> int:
    """Often the move itself, and otherwise any, since an event may give away a choice that is secret."""
    return move if move in world.moves() and chooser.random() < 0.6 else chooser.choice(world.moves())
