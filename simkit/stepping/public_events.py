"""Finds the kinds of event that give nothing away.

No game declares those. So simkit tries what else could have happened: if the seat would then see exactly the
same table, it cannot know which did.
"""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple, TypeAlias

from simkit.engine.simulator import Entry
from simkit.kit import NONE
from simkit.kit.context import MOVE
from simkit.stepping.imagining import (
    Moment,
    favourite,
    imagined,
    other_opening,
    other_world,
    question_at,
    random_play,
)
from simkit.stepping.position import Position
from simkit.stepping.secret_questions import MOST_IN_A_ROW, is_asked_in_secret
from simkit.stepping.stepper import Stepper
from simkit.stepping.views import lasting_bytes, seen_bytes, table_bytes

Audience: TypeAlias = tuple[int, bool]  # a kind of event, and whether it is told to the seat that it names
_DEALS, _LUCKS = 2, 3
_ENOUGH_PAIRS = 25  # of outcomes that looked alike, for a kind of event to count as public


class _Outcome(NamedTuple):
    """Of one move and of the secret questions that follow it, in one imagined world."""

    deal: int  # of the secrets
    luck: int
    move: int | None
    seen: object
    whole: bytes
    events: dict[Audience, list[Entry]]


def public_events(stepper: Stepper) -> set[Audience]:
    """From random games."""
    chooser, met, leaks = random.Random(0), Counter[Audience](), list[set[Audience]]()
    for game, position, move in random_play(stepper, chooser):
        onlooker = chooser.randrange(stepper.match.players)
        for seat in {onlooker, position.actor if position else onlooker}:
            if position is None:
                outcomes = _of_a_set_up(stepper, game, seat, chooser)
            else:
                outcomes = _of_a_move(position, move, seat, chooser)
            for one, other in combinations(outcomes, 2):
                if one.seen == other.seen:
                    audiences = one.events.keys() | other.events.keys()
                    if position:  # a set-up cannot vary a game's own hidden fields, so it clears no event
                        met.update(audiences)
                    if _differ_in_secret(one, other):
                        leaks.append(
                            {each for each in audiences if one.events.get(each) != other.events.get(each)}
                        )
    # Several kinds may differ at once. The one that most often does is kept back first, until none is left.
    public = {audience for audience, pairs in met.items() if pairs >= _ENOUGH_PAIRS}
    while leaks := [each for each in leaks if each]:
        differing = Counter(audience for each in leaks for audience in each)
        worst = max(differing, key=lambda audience: (differing[audience] / max(1, met[audience]), audience))
        public.discard(worst)
        leaks = [each for each in leaks if worst not in each]
    return public


def _differ_in_secret(one: _Outcome, other: _Outcome) -> bool:
    """Of two that look alike. Dice that reach the same position by another road hide nothing."""
    if one.deal == other.deal:
        return one.whole != other.whole
    return (one.luck, one.move) == (other.luck, other.move)


def _of_a_set_up(stepper: Stepper, game: int, seat: int, chooser: random.Random) -> Iterator[_Outcome]:
    for deal in range(_DEALS):
        yield from _outcome(other_opening(stepper, game, chooser.getrandbits(62)), seat, deal, game)


def _of_a_move(position: Position, move: int, seat: int, chooser: random.Random) -> Iterator[_Outcome]:
    """In worlds that the seat cannot tell apart before the move."""
    if is_asked_in_secret(position, seat):
        return  # it is part of the outcome of an earlier move
    lucks = [chooser.getrandbits(62) for _ in range(_LUCKS)]
    for deal in range(_DEALS):
        if (dealt := other_world(position, seat, chooser.getrandbits(62))) is None:
            continue
        for luck in lucks:
            # Sometimes another move, since an event may give away a choice that is secret.
            is_the_same = move in dealt.moves() and (seat == dealt.actor or luck != lucks[0])
            made = move if is_the_same else chooser.choice(dealt.moves())
            yield from _outcome(imagined(dealt._redealt(NONE, luck), made), seat, deal, luck)


def _outcome(first: Moment | None, seat: int, deal: int, luck: int) -> Iterator[_Outcome]:
    """One, or none if the rules fail or the secret questions go on and on."""
    moment, entries = first, []
    for step in range(MOST_IN_A_ROW):
        if first is None or moment is None:
            return
        entries += moment.entries
        position = moment.position
        if not is_asked_in_secret(position, seat):
            events: dict[Audience, list[Entry]] = {}
            for entry in sorted(entries):
                if entry.event != MOVE:
                    events.setdefault((entry.event, entry.seat == seat), []).append(entry)
            whole = lasting_bytes(position._read().state)
            yield _Outcome(deal, luck, first.move, _seen(position, seat), whole, events)
            return
        moment = imagined(position, favourite(position, luck + step))


def _seen(position: Position, seat: int) -> object:
    """While another seat is asked, the locals of the rules may hold what only that seat knows."""
    state = position._read().state
    if position.over:
        return table_bytes(state, seat)
    if position.actor == seat:
        return seen_bytes(state, seat)
    return table_bytes(state, seat), position.actor, question_at(position)
