"""Keeps a seat's first layer up to date, by adding and taking away the rows of what has changed."""

from typing import Any

from simkit.engine.network.records import (
    PENDING_ROWS,
    READINGS_AT_ONCE,
    SOURCES_AT_ONCE,
    Change,
    How,
    Reading,
    RolloutBuffer,
    Source,
    Span,
    Subject,
    Turning,
    View,
    Workspace,
)
from simkit.engine.vectors import Loaded, load, store
from simkit.kit import NONE, Array, clear, known_top, members, not_inlined
from simkit.kit.memory import Row, Scalar, viewer, word_of
from simkit.kit.zones.redeal import zone_at

EXACT_RUNGS = 32  # a count has a rung for each value up to here, and then half as many for each doubling
LARGEST_COUNT = 2**20
_MOST_ROWS_FOR_A_READING = 700  # every rung on both sides of zero, and every bit
_FRACTION_STEPS = 16  # in each whole
_SAMPLE_EVERY = 16  # decisions
_RUNGS_AT_ONCE = 4
_EVERY_BIT = -1
_ALL_BUT_THE_SIGN = 2**63 - 1
_fraction_at = viewer(Row(Scalar("d"), 1))


def rung_of(count: int) -> int:
    if -EXACT_RUNGS < count < EXACT_RUNGS:
        return count
    size, doublings = min(abs(max(count, -LARGEST_COUNT)), LARGEST_COUNT), 0
    while size >= EXACT_RUNGS:
        size >>= 1
        doublings += 1
    rung = size + doublings * (EXACT_RUNGS // 2)
    return rung if count >= 0 else -rung


def encode(state: Any, workspace: Workspace) -> int:
    """Lists the readings that have changed in `workspace.changed`, and gives their count.

    It works in passes that hardly branch, since a processor cannot guess which of many things have changed.
    """
    view, buffer = workspace.model.views[workspace.seat], workspace.buffer
    if workspace.is_new_game:
        clear(workspace.sums)
    _fetch_all(state, view, workspace)
    readings, stop = _changed_readings(view, workspace), buffer.change_count
    for place in range(readings):
        stop = _take_in(view, workspace.changed[place], state.players, workspace, stop)
        if stop - buffer.change_count > PENDING_ROWS - _MOST_ROWS_FOR_A_READING:
            store(workspace.sums, with_pending(load(workspace.sums), workspace, stop))
            stop = buffer.change_count
    store(workspace.sums, with_pending(load(workspace.sums), workspace, stop))
    if buffer.is_kept and buffer.step_count % _SAMPLE_EVERY == 0:
        _sample(view, workspace)
    return readings


def _fetch_all(state: Any, view: View, workspace: Workspace) -> None:
    words = workspace.new_words
    for number in range(view.plain_count):
        words[number] = word_of(state, view.plain_words[number])
    for number in range(view.list_count):
        _fetch_list(state, view, number, workspace)
    for number in range(view.stop_listed, view.source_count):
        words[number] = _fetch(state, workspace, view.sources[number])


def _fetch_list(state: Any, view: View, list_number: int, workspace: Workspace) -> None:
    """Only as far as it reaches, or reached at the last decision. The rest is blank already."""
    listed = view.lists[list_number]
    length = word_of(state, view.sources[listed.first_source].length_at)
    reach = LARGEST_COUNT if workspace.is_new_game else max(length, workspace.lengths[list_number])
    workspace.lengths[list_number] = length
    for number in range(listed.first_source, listed.stop_source):
        source = view.sources[number]
        if source.first_item >= reach:
            break
        bits_in_use = max(0, length - source.first_item) * source.item_bits
        past_the_end = 0 if bits_in_use >= 64 else _EVERY_BIT << bits_in_use
        workspace.new_words[number] = word_of(state, source.at) & ~past_the_end | listed.blank & past_the_end


def _changed_readings(view: View, workspace: Workspace) -> int:
    """Each reading of a changed source is written, and only a changed one is kept."""
    readings, words, changed, count = view.readings, workspace.words, workspace.changed, 0
    for first_source in range(0, view.source_count, SOURCES_AT_ONCE):
        for place in members(_changed_sources(view, workspace, first_source)):
            source = first_source + place
            changed_bits = (
                _EVERY_BIT if workspace.is_new_game else workspace.new_words[source] ^ words[source]
            )
            words[source] = workspace.new_words[source]
            first, stop = view.first_readings[source], view.first_readings[source + 1]
            while first < stop:
                for offset in range(READINGS_AT_ONCE):
                    changed[count] = first + offset
                    count += changed_bits & readings[first + offset].mask != 0
                first += READINGS_AT_ONCE
    return count


def _changed_sources(view: View, workspace: Workspace, first: int) -> int:
    """As a set, counted from `first`."""
    changed = _EVERY_BIT if workspace.is_new_game else 0
    for place in range(SOURCES_AT_ONCE):
        changed |= (workspace.words[first + place] != workspace.new_words[first + place]) << place
    return changed & (1 << min(SOURCES_AT_ONCE, view.source_count - first)) - 1


def _fetch(state: Any, workspace: Workspace, source: Source) -> int:
    how = source.how
    if how == How.LAST:
        last = word_of(state, source.length_at) - 1
        bit = last * source.item_bits
        return NONE if last < 0 else word_of(state, source.at + bit // 64) >> bit % 64
    if how == How.TOP:
        return known_top(zone_at(state, source.at), workspace.seat, source.first_item)
    if how == How.FRACTION:
        steps = _fraction_at(state, source.at)[0] * _FRACTION_STEPS
        return int(steps) if abs(steps) < LARGEST_COUNT else LARGEST_COUNT - 1
    if how == How.SCORE:
        return workspace.scores[source.at]
    if how == How.LEAD:
        return _lead(state.players, workspace)
    return workspace.seat


def _lead(players: int, workspace: Workspace) -> int:
    best = -(2**62)
    for seat in range(players):
        if seat != workspace.seat:
            best = max(best, workspace.scores[seat])
    return workspace.scores[workspace.seat] - best


def _take_in(view: View, number: int, players: int, workspace: Workspace, stop: int) -> int:
    """Like those below, it is given the end of the changes that are waiting, and returns the new end."""
    reading = view.readings[number]
    subject = workspace.model.subjects[reading.subject]
    old, new = workspace.values[number], _value_in(workspace.words[reading.source], reading)
    workspace.values[number] = new
    if reading.turning != Turning.NO:
        old = _turned(old, reading.turning, workspace.seat, players)
        new = _turned(new, reading.turning, workspace.seat, players)
    if workspace.buffer.is_kept:
        _note_sighting(workspace.buffer, reading.subject, 0 if workspace.is_new_game else old, new)
    return _switch(
        workspace.buffer.changes, subject, subject.usual if workspace.is_new_game else old, new, stop
    )


def _value_in(word: int, reading: Reading) -> int:
    unsigned = (word & reading.mask) >> reading.shift
    return (unsigned ^ reading.sign) - reading.sign


def _turned(value: int, turning: int, seat: int, players: int) -> int:
    if turning == Turning.SET_OF_SEATS:
        everyone = (1 << players) - 1
        return ((value & everyone) >> seat | (value & everyone) << players - seat) & everyone
    if not 0 <= value < players:
        return NONE
    return value - seat if value >= seat else value - seat + players


def _switch(changes: Array[Change], subject: Subject, old: int, new: int, stop: int) -> int:
    if subject.equals.row:
        stop = _add_one(changes, subject.equals, old, -1.0, stop)
        return _add_one(changes, subject.equals, new, 1.0, stop)
    stop = _climb(changes, subject.reaches, old, new, stop)
    if subject.has.row:
        for bit in members((old ^ new) & _ALL_BUT_THE_SIGN):
            stop = _add_one(changes, subject.has, bit, 1.0 if new >> bit & 1 else -1.0, stop)
        if (old < 0) != (new < 0):
            stop = _add_one(changes, subject.has, 63, 1.0 if new < 0 else -1.0, stop)
    return stop


def _climb(changes: Array[Change], rungs: Span, old: int, new: int, stop: int) -> int:
    """It writes a few rungs more than it keeps, so that the usual small changes all take the same path."""
    before, after = _rungs_reached(rungs, old), _rungs_reached(rungs, new)
    row, sign = rungs.row + min(before, after), 1.0 if after > before else -1.0
    new_stop = stop + abs(after - before)
    while True:
        for offset in range(_RUNGS_AT_ONCE):
            changes[stop + offset].row, changes[stop + offset].sign = row + offset, sign
        stop, row = stop + _RUNGS_AT_ONCE, row + _RUNGS_AT_ONCE
        if stop >= new_stop:
            return new_stop


def _rungs_reached(rungs: Span, count: int) -> int:
    return max(0, min(rung_of(count) + 1, rungs.stop) - rungs.low)


def _add_one(changes: Array[Change], span: Span, number: int, sign: float, stop: int) -> int:
    has_a_row = (span.low <= number) & (number < span.stop)
    changes[stop].row, changes[stop].sign = span.row + (number - span.low if has_a_row else 0), sign
    return stop + has_a_row


def with_pending(total: Loaded, workspace: Workspace, stop: int) -> Loaded:
    """Adds the changes that are waiting, up to `stop`. A learner keeps them too, to learn by."""
    buffer, weights = workspace.buffer, workspace.model.weights
    for number in range(buffer.change_count, stop):
        change = buffer.changes[number]
        total = total + load(weights[change.row]) * change.sign
    if buffer.is_kept and stop > buffer.change_room:
        buffer.is_full = True
    elif buffer.is_kept:
        buffer.change_count = stop
    return total


def _note_sighting(buffer: RolloutBuffer, subject: int, old: int, value: int) -> None:
    sighting = buffer.sightings[subject]
    is_a_change = (old != 0) & (value != 0)
    sighting.changes += is_a_change
    sighting.nestings += is_a_change & ((old & value == old) | (old & value == value))
    if not sighting.is_seen:
        sighting.is_seen, sighting.lowest, sighting.highest = True, value, value
    sighting.lowest, sighting.highest = min(sighting.lowest, value), max(sighting.highest, value)


@not_inlined
def _sample(view: View, workspace: Workspace) -> None:
    for number in range(view.first_readings[view.source_count]):
        if view.readings[number].mask == 0:
            continue
        sighting = workspace.buffer.sightings[view.readings[number].subject]
        sighting.total += max(-LARGEST_COUNT, min(workspace.values[number], LARGEST_COUNT))
        sighting.sampled += 1
