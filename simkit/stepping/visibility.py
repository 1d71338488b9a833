"""Which moves and events of a game a seat may be told of.

No game declares that. So simkit tries what else could have happened: if the seat would then see exactly the
same table, it cannot know which did, and is not told.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from simkit.engine.simulator import Entry
from simkit.kit import NONE
from simkit.kit.lowering.writing import KEPT_FIELD
from simkit.kit.records import hides
from simkit.stepping.imagining import Moment, imagined, other_opening, other_world, question_at
from simkit.stepping.position import Position
from simkit.stepping.public_events import public_events
from simkit.stepping.secret_questions import MOST_IN_A_ROW, is_asked_in_secret
from simkit.stepping.stepper import Stepper
from simkit.stepping.views import seen_bytes, table_bytes

_WORLDS, _TRIES_OF_A_MOVE = 60, 8  # in search of another move that looks alike
_MOST_MOVES_TRIED = 1024
_WAYS, _ENOUGH_WAYS = 400, 8  # through some secret questions: those tried, and those that must look alike


class Choice(NamedTuple):
    seat: int
    move: int


class Visibility:
    def __init__(self, stepper: Stepper) -> None:
        self._public = public_events(stepper) if hides(stepper.match.game.state._struct) else None

    def may_know(self, entry: Entry, seat: int) -> bool:
        """Of an event. One that the survey never met is kept back."""
        return self._public is None or (entry.event, entry.seat == seat) in self._public

    def known_choice(self, moments: Sequence[Moment], number: int, seat: int, index: int) -> Choice:
        """The choice that led to a moment of the game `index`, with NONE for what a seat cannot know."""
        before, moves = moments[number - 1].position, _moves_of(moments[number : number + MOST_IN_A_ROW])
        choice = Choice(before.actor, moves[0])
        if self._public is None or before.actor == seat:
            return choice
        is_hidden = _is_sealed(before) or _another_looks_alike(
            before, _worlds(moments, number - 1, seat, index), moves, seat
        )
        if not is_asked_in_secret(before, seat):
            return Choice(choice.seat, NONE) if is_hidden else choice
        ways = [] if is_hidden else _ways_that_look_alike(moments, number, seat, index)
        if len(ways) >= _ENOUGH_WAYS:
            if all(choice in way for way in ways):
                return choice
            if len({tuple(each.move for each in way) for way in ways}) == 1:
                return Choice(NONE, choice.move)
        return Choice(NONE, NONE)


def _moves_of(moments: Sequence[Moment]) -> list[int]:
    return [moment.move for moment in moments if moment.move is not None]


def _is_sealed(position: Position) -> bool:
    assembly = position._stepper.match.game._assembly
    return bool(assembly and assembly.machine and question_at(position) in assembly.machine.sealed_stops)


class _Sight(NamedTuple):
    table: bytes
    with_locals: bytes


def _sight(position: Position, seat: int) -> _Sight:
    state = position._read().state
    table = table_bytes(state, seat)
    return _Sight(table, table if position.over else seen_bytes(state, seat))


def _worlds(moments: Sequence[Moment], number: int, seat: int, index: int) -> Iterator[Position]:
    """Positions that look to the seat like that of a moment."""
    real = moments[number].position
    yield real
    yield from filter(None, (other_world(real, seat, key) for key in range(_WORLDS)))
    if not getattr(real._read().state, KEPT_FIELD, None):
        return
    # The options may be in a list, which no redeal changes. So it is made again, from an earlier moment.
    first = number
    while first > 0 and moments[first - 1].position.actor == real.actor:
        first -= 1
    table = _sight(real, seat).table
    for start in dict.fromkeys((number - 1, first - 1)):
        for key in range(_WORLDS):
            world = _played_on_from(moments[: number + 1], start, seat, index, key)
            if world and world.actor == real.actor and _sight(world, seat).table == table:
                yield world


def _played_on_from(
    moments: Sequence[Moment], start: int, seat: int, index: int, key: int
) -> Position | None:
    """With other secrets from that moment on, and the same moves. Before the first moment is the set-up."""
    world: Position | None
    if start < 0:
        world = other_opening(moments[0].position._stepper, index, key).position
    else:
        world = other_world(moments[start].position, seat, key)
    for move in _moves_of(moments[start + 1 :]):
        moment = imagined(world, move) if world else None
        world = moment.position if moment else None
    return world


def _another_looks_alike(before: Position, worlds: Iterator[Position], moves: list[int], seat: int) -> bool:
    """Than the first of `moves`. The rest are those that followed it."""
    if len(before.moves()) > _MOST_MOVES_TRIED:
        return True  # any of them might, so it is kept back
    real, tries = list(_sights_after(before, moves, seat)), Counter[int]()
    for world in worlds:
        for other in world.moves():
            tries[other] += 1
            if other == moves[0] or tries[other] > _TRIES_OF_A_MOVE:
                continue
            for ours, theirs in zip(real, _sights_after(world, [other, *moves[1:]], seat), strict=False):
                if ours == theirs:
                    return True
                if ours.table != theirs.table:
                    break
    return False


def _sights_after(position: Position, moves: list[int], seat: int) -> Iterator[_Sight]:
    """At each open question, until another seat is asked. Up to then, a local may hold the mover's secret."""
    mover, unmade = position.actor, list(moves)
    for _ in range(MOST_IN_A_ROW):
        legal = position.moves()
        move = next((each for each in unmade if each in legal), legal[0])
        if move in unmade:
            unmade.remove(move)
        if (moment := imagined(position, move)) is None:
            return
        position = moment.position
        if not is_asked_in_secret(position, seat):
            yield _sight(position, seat)
            if position.over or position.actor != mover or not unmade:
                return


def _ways_that_look_alike(
    moments: Sequence[Moment], number: int, seat: int, index: int
) -> list[list[Choice]]:
    """Imagined ways through the secret questions around a moment, which end as the real way did."""
    first, last = number - 1, number
    while first > 0 and is_asked_in_secret(moments[first - 1].position, seat):
        first -= 1
    while is_asked_in_secret(moments[last].position, seat):
        last += 1
        if last == len(moments):
            return []
    real_moves, end = _moves_of(moments[first + 1 : last + 1]), _sight(moments[last].position, seat)
    chooser, ways, lead_in = random.Random(0), [], moments[first].move
    for key in range(_WAYS):
        if lead_in is None:
            moment: Moment | None = other_opening(moments[0].position._stepper, index, key)
        else:
            world = other_world(moments[first - 1].position, seat, key)
            moment = imagined(world, lead_in) if world else None
        way: list[Choice] = []
        while moment and is_asked_in_secret(moment.position, seat) and len(way) < MOST_IN_A_ROW:
            legal = moment.position.moves()
            # The real moves are the likeliest to end alike, whoever makes them.
            likely = [move for move in real_moves if move in legal] if key % 2 else []
            way.append(Choice(moment.position.actor, chooser.choice(likely or legal)))
            moment = imagined(moment.position, way[-1].move)
        if moment and _sight(moment.position, seat) == end:
            ways.append(way)
    return ways
