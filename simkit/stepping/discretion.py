"""Which moves and events of a game a seat may be told of.

No game declares that. So simkit tries what else could have happened: if the seat would then see exactly the
same table, it cannot know which did, and is not told.
"""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple, TypeAlias

from simkit.engine.simulator import Entry
from simkit.kit import NONE
from simkit.kit.context import MOVE
from simkit.kit.records import hides
from simkit.stepping.dealer import Dealer
from simkit.stepping.position import Position, first_position
from simkit.stepping.views import seen_bytes

Audience: TypeAlias = tuple[int, bool]  # a kind of event, and whether it is told to the seat that it names
_SURVEYED_MOVES, _MOVES_OF_A_GAME = 1500, 300
_DEALS, _LUCKS = 2, 3
_ENOUGH_PAIRS = 25  # of outcomes that looked alike, for a kind of event to count as public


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
        for world in (before, *(before.redealt(seat, number) for number in range(_DEALS + 1))):
            for other in world.moves():
                if other != move:
                    trial = world.copy()
                    trial.apply(other)
                    if _seen(trial, seat) == seen:
                        return True
        return False


class _Outcome(NamedTuple):
    """Of one move, in one imagined world."""

    deal: int  # of the hidden cards
    luck: int
    move: int
    seen: bytes
    whole: bytes
    events: dict[Audience, list[Entry]]


def _public_events(dealer: Dealer) -> set[Audience]:
    """From random games."""
    chooser, met, leaks = random.Random(0), Counter[Audience](), list[set[Audience]]()
    position, moves_made = first_position(dealer, 0), 0
    for number in range(_SURVEYED_MOVES):
        if position.over or moves_made == _MOVES_OF_A_GAME:
            position, moves_made = first_position(dealer, number), 0
            continue
        move = chooser.choice(position.moves())
        for seat in {position.actor, chooser.randrange(position.players)}:
            for one, other in combinations(_outcomes(position, move, seat, chooser), 2):
                if one.seen == other.seen:
                    audiences = one.events.keys() | other.events.keys()
                    met.update(audiences)
                    if _differ_in_secret(one, other):
                        leaks.append(
                            {each for each in audiences if one.events.get(each) != other.events.get(each)}
                        )
        position.apply(move)
        moves_made += 1
    # Several kinds may differ at once. The one that most often does is kept back first, until none is left.
    public = {audience for audience, pairs in met.items() if pairs >= _ENOUGH_PAIRS}
    while leaks := [each for each in leaks if each]:
        differing = Counter(audience for each in leaks for audience in each)
        worst = max(differing, key=lambda audience: (differing[audience] / met[audience], audience))
        public.discard(worst)
        leaks = [each for each in leaks if worst not in each]
    return public


def _differ_in_secret(one: _Outcome, other: _Outcome) -> bool:
    """Of two that look alike. Dice that reach the same position by another road hide nothing."""
    if one.deal == other.deal:
        return one.whole != other.whole
    return (one.luck, one.move) == (other.luck, other.move)


def _outcomes(position: Position, move: int, seat: int, chooser: random.Random) -> Iterator[_Outcome]:
    """In worlds that the seat cannot tell apart before the move."""
    lucks = [chooser.getrandbits(62) for _ in range(_LUCKS)]
    for deal in range(_DEALS):
        dealt = position.redealt(seat, chooser.getrandbits(62))
        for luck in [] if dealt.over else lucks:
            # Sometimes another move, since an event may give away a choice that is secret.
            is_the_same = move in dealt.moves() and (seat == dealt.actor or luck != lucks[0])
            made = move if is_the_same else chooser.choice(dealt.moves())
            after, entries = played(dealt._redealt(NONE, luck), made)
            events: dict[Audience, list[Entry]] = {}
            for entry in sorted(entries):
                if entry.event != MOVE:
                    events.setdefault((entry.event, entry.seat == seat), []).append(entry)
            yield _Outcome(deal, luck, made, _seen(after, seat), bytes(after._read().state._memory), events)
