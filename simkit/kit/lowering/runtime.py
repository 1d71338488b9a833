"""What the generated code calls."""

from typing import Any

from simkit.kit.internal.primitives import checking
from simkit.kit.memory import List, clear, copy, shorten
from simkit.kit.moves import NONE, Moves, item_of, kind_of

ITEM_SHIFT = 16  # where a move keeps its item
MAX_LAPS = 1_000_000
_NOT_AN_ITEM = "an option must be a whole number from 0 to 65,535"


def another_lap(laps: int) -> int:
    """`laps` counts the rounds of loops, and the calls of routines, since the last question."""
    if checking() and laps > MAX_LAPS:
        raise RuntimeError("this loop never ends: it went round a million times without asking a question")
    return laps + 1


def pose(state: Any, seat: int, label: int, first: int, second: int, third: int) -> None:
    if checking() and not 0 <= seat < state.players:
        raise IndexError("a question is put to a seat that is not at this table")
    state.actor = seat
    question = state._flow.question
    question.label = label
    question.about[0], question.about[1], question.about[2] = first, second, third


def offer(moves: Moves, template: int, shift: int, option: int) -> None:
    """An option is a whole move, or with a shift of ITEM_SHIFT it is the item of the template."""
    move = template | option << shift
    is_left_out = option == NONE
    if shift:
        if checking() and not NONE <= option < 2**ITEM_SHIFT:
            raise OverflowError(_NOT_AN_ITEM)
        is_left_out |= len(moves) > 0 and moves[len(moves) - 1] == move  # as with two copies of a card
    # Appended and then taken back, which leaves the processor no branch to guess wrong.
    moves.append(move)
    shorten(moves, is_left_out)


def offer_once(moves: Moves, template: int, shift: int, option: int) -> None:
    """For an option that cannot be NONE, or the same as the last."""
    if checking() and shift and not 0 <= option < 2**ITEM_SHIFT:
        raise OverflowError(_NOT_AN_ITEM)
    moves.append(template | option << shift)


def item_chosen(move: int, or_else: int) -> int:
    return NONE if move == NONE or kind_of(move) == or_else else item_of(move)


def set_aside(frame: Any, outer: List[Any], max_depth: int) -> None:
    if len(outer) == max_depth:
        raise RecursionError("functions that ask are nested more deeply than the game's `max_depth` allows")
    outer.append(frame)
    clear(frame)


def take_back(frame: Any, outer: List[Any]) -> None:
    last = outer[len(outer) - 1]
    copy(frame, last)
    clear(last)
    outer.pop()
