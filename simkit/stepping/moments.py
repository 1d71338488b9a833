"""A position, with all that happened on the way from the one before, and who saw the cards in it."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from simkit.engine.simulator import Entry
from simkit.kit import NONE, Game, clear, item_of, kind_of
from simkit.kit.context import MOVE, WITNESSED
from simkit.kit.kinds import Names
from simkit.kit.zones.directory import Directory
from simkit.stepping.position import Position, begin, position_reached
from simkit.stepping.stepper import Stepper


class Moment(NamedTuple):
    position: Position
    move: int | None  # that led here. It is the first of the entries.
    entries: list[Entry]
    witnesses: dict[int, int]  # by entry, the set of the seats that saw the card that it names
    is_sealed: bool = False  # the move


def opening(stepper: Stepper, index: int) -> Moment:
    entries, witnesses = _witnessed(stepper, lambda place: begin(stepper, index))
    return Moment(position_reached(stepper), None, entries, witnesses)


def played(position: Position, move: int) -> Moment:
    stepper, state = position._stepper, position._read().state
    game = stepper.match.game
    is_sealed = _is_at_a_sealed_question(state, game)
    cards = game.actions._all[kind_of(move)].item
    watch = state._memories.watch if cards in _families(game) else None
    if watch is not None:
        watch.is_on, watch.family, watch.card = True, _families(game).index(cards), item_of(move)
    entries, witnesses = _witnessed(stepper, lambda place: stepper.step(place, move))
    if watch is not None:
        if not watch.is_on:
            witnesses[0] = watch.witnesses
        clear(watch)
    return Moment(position_reached(stepper), move, entries, witnesses, is_sealed)


def _witnessed(stepper: Stepper, play: Callable[[Any], object]) -> tuple[list[Entry], dict[int, int]]:
    stepper.place.ctx._marks_witnesses = True
    try:
        traced = stepper.traced(play)
    finally:
        stepper.place.ctx._marks_witnesses = False
    entries: list[Entry] = []
    witnesses = {}
    for entry in traced:
        if entry.event == WITNESSED:
            witnesses[len(entries) - 1] = entry.amount
        elif (entry.event, entry.amount) != (MOVE, NONE):  # a question that had nothing to choose from
            entries.append(entry)
    return entries, witnesses


def _is_at_a_sealed_question(state: Any, game: Game) -> bool:
    machine = game._assembly.machine if game._assembly else None
    return machine is not None and state._flow.at in machine.sealed_stops


@cache
def _families(game: Game) -> list[Names | None]:
    """The sorts of card that the game's zones hold."""
    return [*Directory(game.state, game.rules, game.players[1]).families]
