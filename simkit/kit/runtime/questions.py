"""Lists the options of a question, and keeps the frames of recursive functions that ask."""

from typing import Any

from simkit.kit.internal.primitives import checking, not_inlined, wrapping_multiply, wrapping_shift
from simkit.kit.memory import List, clear, copy, set_length, shorten
from simkit.kit.moves import MAX_MOVES, NONE, Moves, item_of, kind_of

MAX_LAPS = 1_000_000
_FILTER_WORDS = 32
_SPREAD = 0x2545F4914F6CDD1D  # any large odd number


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


def offer(moves: Moves, move: int, is_left_out: bool) -> None:
    # Appended and then taken back, which leaves the processor no branch to guess wrong.
    moves.append(move)
    shorten(moves, is_left_out)


@not_inlined
def drop_repeats(moves: Moves) -> None:
    """A Bloom filter of two words shows, with no branch, that most lists have none."""
    first = second = clashes = 0
    for move in moves:
        hashed = wrapping_multiply(move, _SPREAD)
        one, other = hashed >> 58 & 63, hashed >> 52 & 63
        clashes |= first >> one & second >> other
        first, second = first | wrapping_shift(1, one), second | wrapping_shift(1, other)
    if clashes & 1:
        _keep_the_first_of_each(moves)


@not_inlined
def _keep_the_first_of_each(moves: Moves) -> None:
    """The room past the list's end serves as a larger filter, so that few moves are looked for."""
    length, count = len(moves), 0
    set_length(moves, length + _FILTER_WORDS if length + _FILTER_WORDS <= MAX_MOVES else length)
    has_a_filter, highest = len(moves) > length, NONE
    for word in range(length, len(moves)):
        moves[word] = 0
    for place in range(length):
        move, is_repeat = moves[place], False
        may_repeat = move <= highest
        if has_a_filter:
            hashed = wrapping_multiply(move, _SPREAD)
            word, bit = length + (hashed >> 59 & _FILTER_WORDS - 1), hashed >> 53 & 63
            may_repeat &= moves[word] >> bit & 1 == 1
            moves[word] |= wrapping_shift(1, bit)
        for earlier in range(count if may_repeat else 0):
            is_repeat |= moves[earlier] == move
        moves[count] = move
        count, highest = count + 1 - is_repeat, max(highest, move)
    set_length(moves, count)


def has_declined(move: int, or_else: int) -> bool:
    return move == NONE or kind_of(move) == or_else


def item_chosen(move: int, or_else: int) -> int:
    return NONE if has_declined(move, or_else) else item_of(move)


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
