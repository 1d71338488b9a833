"""Games that might have been, which tell what a seat can work out about the real one."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from simkit.engine.other_deals import with_other_secrets
from simkit.engine.simulator import Entry
from simkit.errors import RunError
from simkit.kit import kind_of
from simkit.kit.chance import derive
from simkit.kit.lowering.assembly import FLOW_FIELD
from simkit.stepping.position import Position, begin, position_reached
from simkit.stepping.stepper import Stepper

_SURVEYED_MOVES, _MOVES_OF_A_GAME = 1500, 300
_MOST_RANKED = 256  # moves; ranking more would take most of the time of a survey


class Moment(NamedTuple):
    position: Position
    move: int | None  # that led here
    entries: list[Entry]  # all that happened on the way


def opening(stepper: Stepper, index: int) -> Moment:
    entries = stepper.traced(lambda place: begin(stepper, index))
    return Moment(position_reached(stepper), None, entries)


def other_opening(stepper: Stepper, index: int, key: int) -> Moment:
    """With the luck of the game that has this number, but other secrets."""
    with with_other_secrets(stepper.records, key):
        return opening(stepper, index - index % len(stepper.match.seatings))


def played(position: Position, move: int) -> Moment:
    stepper = position._stepper
    position._read()
    entries = stepper.traced(lambda place: stepper.step(place, move))
    return Moment(position_reached(stepper), move, entries)


def imagined(position: Position, move: int) -> Moment | None:
    """None if the move is not legal, or if the rules fail, as they may in a game that could not have been."""
    try:
        return played(position, move) if move in position.moves() else None
    except RunError:
        return None


def other_world(position: Position, seat: int, key: int) -> Position | None:
    """With the same question and the same luck to come, but other secrets than the seat's own."""
    try:
        world = position._redealt(seat, key)
    except RunError:
        return None
    world._take_luck_from(position)
    return world if not world.over and world.actor == position.actor else None


def favourite(position: Position, key: int) -> int:
    """A random move. Games with the same key choose alike, as far as their options allow."""
    moves = position.moves()
    if len(moves) > _MOST_RANKED:
        return moves[derive(key, 0) % len(moves)]
    return min(moves, key=lambda move: derive(key, move))


def question_at(position: Position) -> int:
    """Where the rules are waiting. In a state machine, the kind of the first move stands for that."""
    state = position._read().state
    return int(state._flow.at) if FLOW_FIELD in state._fields else kind_of(position.moves()[0])


class Sample(NamedTuple):
    game: int
    position: Position | None  # None before the set-up
    move: int


def random_play(stepper: Stepper, chooser: random.Random) -> Iterator[Sample]:
    """The set-ups and the decisions of some random games."""
    game = samples = 0
    while samples < _SURVEYED_MOVES:
        game, samples = game + 1, samples + 1
        index = game * len(stepper.match.seatings)
        yield Sample(index, None, 0)
        position = other_opening(stepper, index, game).position
        for _ in range(min(_MOVES_OF_A_GAME, _SURVEYED_MOVES - samples)):
            if position.over:
                break
            move, samples = chooser.choice(position.moves()), samples + 1
            yield Sample(index, position, move)
            position.apply(move)
