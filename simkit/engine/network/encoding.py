"""Keeps a seat's first layer up to date, by adding and taking away the rows of what has changed."""

from typing import Any

from simkit.engine.network.records import (
    PENDING_ROWS,
    READINGS_AT_ONCE,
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
from simkit.engine.vectors import Vector, add_rows
from simkit.kit import NONE, clear, known_top, members, not_inlined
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


def encode(state: Any, workspace: Workspace) -> None:
    """In passes that hardly branch, since a processor cannot guess which few of many things have changed."""
    view = workspace.model.views[workspace.seat]
    if workspace.is_new_game:
        clear(workspace.sums)
    sources = _changed_sources(state, view, workspace)
    readings = _changed_readings(view, sources, workspace)
    pending = 0
    for place in range(readings):
        pending = _take_in(view, workspace.changed[place], state.players, workspace, pending)
        if pending > PENDING_ROWS - _MOST_ROWS_FOR_A_READING:
            add_pending(workspace, workspace.sums, pending)
            pending = 0
    add_pending(workspace, workspace.sums, pending)
    if workspace.buffer.is_kept and workspace.buffer.step_count % _SAMPLE_EVERY == 0:
        _sample(view, workspace)


def _changed_sources(state: Any, view: View, workspace: Workspace) -> int:
    """Lists them in `workspace.news`, and gives their count. Each is written, and only a changed one kept."""
    sources, words, news, is_new_game, count = (
        view.sources,
        workspace.words,
        workspace.news,
        workspace.is_new_game,
        0,
    )
    for number in range(view.plain_count):
        word = word_of(state, sources[number].at) & sources[number].mask
        news[count].source, news[count].word = number, word
        count += (word != words[number]) | is_new_game
    for number in range(view.plain_count, view.source_count):
        word = _fetch(state, workspace, sources[number]) & sources[number].mask
        news[count].source, news[count].word = number, word
        count += (word != words[number]) | is_new_game
    return count


def _changed_readings(view: View, sources: int, workspace: Workspace) -> int:
    """Lists them in `workspace.changed`, in the same way."""
    readings, words, changed, count = view.readings, workspace.words, workspace.changed, 0
    for place in range(sources):
        news = workspace.news[place]
        changed_bits = _EVERY_BIT if workspace.is_new_game else news.word ^ words[news.source]
        words[news.source] = news.word
        first, stop = view.sources[news.source].first_reading, view.sources[news.source].stop_reading
        while first < stop:
            for offset in range(READINGS_AT_ONCE):
                changed[count] = first + offset
                count += changed_bits & readings[first + offset].mask != 0
            first += READINGS_AT_ONCE
    return count


def _fetch(state: Any, workspace: Workspace, source: Source) -> int:
    how = source.how
    if how == How.ITEMS:
        bits_in_use = max(0, word_of(state, source.length_at) - source.first_item) * source.item_bits
        word = word_of(state, source.at)
        return word if bits_in_use >= 64 else word | NONE << bits_in_use
    if how == How.RECORD:
        return word_of(state, source.at) if word_of(state, source.length_at) > source.first_item else 0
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


def _take_in(view: View, number: int, players: int, workspace: Workspace, pending: int) -> int:
    """Like those below, it is given the count of the rows that are waiting, and returns the new count."""
    reading = view.readings[number]
    subject = workspace.model.subjects[reading.subject]
    old, new = workspace.values[number], _value_in(workspace.words[reading.source], reading)
    workspace.values[number] = new
    if reading.turning != Turning.NO:
        old = _turned(old, reading.turning, workspace.seat, players)
        new = _turned(new, reading.turning, workspace.seat, players)
    if workspace.buffer.is_kept:
        _note_sighting(workspace.buffer, reading.subject, 0 if workspace.is_new_game else old, new)
    return _switch(workspace, subject, subject.usual if workspace.is_new_game else old, new, pending)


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


def _switch(workspace: Workspace, subject: Subject, old: int, new: int, pending: int) -> int:
    if subject.equals.row:
        pending = _add_one(workspace, subject.equals, old, -1, pending)
        return _add_one(workspace, subject.equals, new, 1, pending)
    pending = _climb(workspace, subject.reaches, old, new, pending)
    if subject.has.row:
        for bit in members((old ^ new) & _ALL_BUT_THE_SIGN):
            pending = _add_one(workspace, subject.has, bit, 1 if new >> bit & 1 else -1, pending)
        if (old < 0) != (new < 0):
            pending = _add_one(workspace, subject.has, 63, 1 if new < 0 else -1, pending)
    return pending


def _climb(workspace: Workspace, rungs: Span, old: int, new: int, pending: int) -> int:
    """It writes a few rungs more than it keeps, so that the usual small changes all take the same path."""
    before, after = _rungs_reached(rungs, old), _rungs_reached(rungs, new)
    row, sign, stop = (
        rungs.row + min(before, after),
        1 if after > before else -1,
        pending + abs(after - before),
    )
    while True:
        for offset in range(_RUNGS_AT_ONCE):
            workspace.rows[pending + offset], workspace.signs[pending + offset] = row + offset, sign
        pending, row = pending + _RUNGS_AT_ONCE, row + _RUNGS_AT_ONCE
        if pending >= stop:
            return stop


def _rungs_reached(rungs: Span, count: int) -> int:
    return max(0, min(rung_of(count) + 1, rungs.stop) - rungs.low)


def _add_one(workspace: Workspace, span: Span, number: int, sign: int, pending: int) -> int:
    has_a_row = (span.low <= number) & (number < span.stop)
    workspace.rows[pending], workspace.signs[pending] = (
        span.row + (number - span.low if has_a_row else 0),
        sign,
    )
    return pending + has_a_row


def add_pending(workspace: Workspace, target: Vector, pending: int) -> None:
    """A learner notes the rows too, to learn by."""
    buffer = workspace.buffer
    add_rows(target, workspace.model.weights, workspace.rows, workspace.signs, pending)
    if buffer.is_kept and buffer.change_count + pending > buffer.change_room:
        buffer.is_full = True
    elif buffer.is_kept:
        for place in range(pending):
            change = buffer.changes[buffer.change_count + place]
            change.row, change.sign = workspace.rows[place], workspace.signs[place]
        buffer.change_count += pending


def _note_sighting(buffer: RolloutBuffer, subject: int, old: int, value: int) -> None:
    sighting = buffer.sightings[subject]
    if old != 0 and value != 0:
        sighting.changes += 1
        if old & value == old or old & value == value:
            sighting.nestings += 1
    if not sighting.is_seen:
        sighting.is_seen, sighting.lowest, sighting.highest = True, value, value
    sighting.lowest, sighting.highest = min(sighting.lowest, value), max(sighting.highest, value)


@not_inlined
def _sample(view: View, workspace: Workspace) -> None:
    for number in range(view.sources[view.source_count - 1].stop_reading):
        if view.readings[number].mask == 0:
            continue
        sighting = workspace.buffer.sightings[view.readings[number].subject]
        sighting.total += max(-LARGEST_COUNT, min(workspace.values[number], LARGEST_COUNT))
        sighting.sampled += 1
