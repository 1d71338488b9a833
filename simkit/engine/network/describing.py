"""Describes things by their traits, as sums of rows: those that the moves name, and those of the position."""

from simkit.engine.network.encoding import add_pending
from simkit.engine.network.records import PENDING_ROWS, Option, Step, Workspace
from simkit.engine.network.thing_records import (
    HIGHEST_LEVEL,
    LOWEST_LEVEL,
    Finding,
    Measure,
    Probe,
    Slot,
    ThingView,
    TraitRows,
)
from simkit.engine.network.weights import NO_ROW
from simkit.engine.vectors import Vector
from simkit.kit import NONE, Array, amount_of, clear, item_of, kind_of, not_inlined, other_of
from simkit.kit.boards import FAR
from simkit.kit.unit import MOST_OF_A_KIND

_MOST_ROWS_FOR_A_THING = 128
_MEMO_STEP = 2**16  # a memo is a decision's number times this, and the place of a description


def level_of(count: int) -> int:
    """Its place among THRESHOLDS."""
    if count <= 8:
        return max(count, LOWEST_LEVEL)
    passed = (count >= 10) + (count >= 12) + (count >= 16) + (count >= 24) + (count >= 32) + (count >= 48)
    return HIGHEST_LEVEL if count >= 64 else 8 + passed


def describe_position(view: ThingView, workspace: Workspace, players: int, first_layer: Vector) -> None:
    """Adds the things that the state points to, every unit, and what the seat's last move named."""
    values, pending = workspace.values, 0
    _count_units(view, values, players)
    for cell in range(view.first_recalled, view.stop_recalled):
        values[cell] = NONE
    if workspace.last_move != NONE:
        kind = view.kinds[kind_of(workspace.last_move)]
        for number in range(kind.stop_slot, kind.stop_recalled):
            slot = view.slots[number]
            thing = _thing_in(view, slot, values, workspace.last_move)
            if slot.cell != NONE:
                values[slot.cell] = thing
            pending = _list_rows(view, slot, thing, workspace, players, pending)
    for number in range(view.state_slots):
        slot = view.slots[number]
        pending = _list_rows(view, slot, values[slot.cell], workspace, players, pending)
    for number in range(view.unit_list_count):
        listed = view.unit_lists[number]
        for position in range(min(values[listed.length], listed.room)):
            if pending > PENDING_ROWS - _MOST_ROWS_FOR_A_THING:
                add_pending(workspace, first_layer, pending)
                pending = 0
            is_own = values[view.units[listed.first_unit + position].owner] == workspace.seat
            slot = view.slots[listed.own_slot if is_own else listed.others_slot]
            pending = _list_rows(view, slot, position, workspace, players, pending)
    add_pending(workspace, first_layer, pending)


def _count_units(view: ThingView, values: Array[int], players: int) -> None:
    for cell in range(view.first_census, view.first_recalled):
        values[cell] = 0
    for number in range(view.unit_list_count):
        listed = view.unit_lists[number]
        for position in range(min(values[listed.length], listed.room)):
            unit = view.units[listed.first_unit + position]
            place, owner = values[unit.place], values[unit.owner]
            if 0 <= place < listed.places and 0 <= owner < players:
                values[listed.first_census + place * players + owner] += 1


def describe_move(
    view: ThingView, workspace: Workspace, players: int, move: int, option: Option, step: Step
) -> None:
    """Many moves name the same thing, which is described only once in a decision."""
    kind = view.kinds[kind_of(move)]
    option.judge, option.apart, option.thing_count = kind.judge, NO_ROW, 0
    first_place = first_map = NONE
    for number in range(kind.first_slot, kind.stop_slot):
        slot = view.slots[number]
        thing = _thing_in(view, slot, workspace.values, move)
        if not 0 <= thing < slot.things:
            continue
        memo = slot.first_memo + thing
        if workspace.memos[memo] // _MEMO_STEP != workspace.forward_passes:
            workspace.memos[memo] = workspace.forward_passes * _MEMO_STEP + step.stop_thing - step.first_thing
            _describe(view, slot, thing, workspace, players, step)
        option.things[option.thing_count] = workspace.memos[memo] % _MEMO_STEP
        option.thing_count += 1
        if first_map == NONE:
            first_place, first_map = thing, slot.first_distance
        elif first_map == slot.first_distance and option.apart == NO_ROW:
            option.apart = _row_for(kind.apart, view.distances[first_map + first_place * slot.things + thing])


def _describe(
    view: ThingView, slot: Slot, thing: int, workspace: Workspace, players: int, step: Step
) -> None:
    buffer, total = workspace.buffer, workspace.things[step.stop_thing - step.first_thing]
    description = buffer.descriptions[step.stop_thing]
    step.stop_thing += 1
    clear(total)
    description.first_change = buffer.change_count
    add_pending(workspace, total, _list_rows(view, slot, thing, workspace, players, 0))
    description.stop_change = buffer.change_count


def _thing_in(view: ThingView, slot: Slot, values: Array[int], move: int) -> int:
    number = item_of(move) if slot.part == 0 else amount_of(move) if slot.part == 1 else other_of(move)
    if slot.finding == Finding.ITSELF:
        return number
    if slot.finding == Finding.LEVEL:
        return level_of(number)
    listed = view.unit_lists[slot.unit_list]
    for position in range(min(values[listed.length], listed.room)):
        unit = view.units[listed.first_unit + position]
        if values[unit.kind] * MOST_OF_A_KIND + values[unit.copy] == number:
            return position if slot.finding == Finding.UNIT else values[unit.place]
    return NONE


@not_inlined
def _list_rows(
    view: ThingView, slot: Slot, thing: int, workspace: Workspace, players: int, pending: int
) -> int:
    """Adds a thing's rows to those that are waiting, and gives their new count."""
    if not 0 <= thing < slot.things:
        return pending
    workspace.rows[pending], workspace.signs[pending] = slot.first_row + thing, 1
    pending += 1
    for trait in range(slot.traits):
        probe = view.probes[slot.first_probe + thing * slot.traits + trait]
        row = _row_for(view.trait_rows[slot.first_trait + trait], _measured(view, probe, workspace, players))
        workspace.rows[pending], workspace.signs[pending] = row, 1
        pending += row != NO_ROW
    return pending


def _row_for(rows: TraitRows, value: int) -> int:
    if rows.is_count:
        return NO_ROW if value == 0 else rows.row + max(level_of(value), rows.low) - rows.low
    return rows.row + value if 0 <= value < rows.stop else NO_ROW


def _measured(view: ThingView, probe: Probe, workspace: Workspace, players: int) -> int:
    terms, values, measure, result = view.terms, workspace.values, probe.measure, 0
    first, stop = probe.first_term, probe.stop_term
    if measure == Measure.SUM:
        for term in range(first, stop):
            result += values[terms[term].cell]
    elif measure == Measure.MOST:
        for term in range(first, stop):
            result = max(result, values[terms[term].cell])
    elif measure == Measure.LEAD:
        for term in range(first + 1, stop):
            result = max(result, values[terms[term].cell])
        result = values[terms[first].cell] - result
    elif measure == Measure.EQUAL:
        for term in range(first, stop):
            result += values[terms[term].cell] == probe.argument
    elif measure == Measure.HAS:
        for term in range(first, stop):
            result += probe.argument < 64 and values[terms[term].cell] >> probe.argument & 1 != 0
    elif measure == Measure.SEAT:
        seat = values[terms[first].cell]
        result = (seat - workspace.seat + players) % players if 0 <= seat < players else NONE
    elif measure == Measure.STEPS:
        result = _steps_to_any(view, probe, values)
    else:
        for term in range(first, stop):
            if values[terms[term].cell] > 0:
                return terms[term].steps + 1
    return result


def _steps_to_any(view: ThingView, probe: Probe, values: Array[int]) -> int:
    fewest = FAR
    for term in range(probe.first_term, probe.stop_term):
        place = values[view.terms[term].cell]
        if 0 <= place < probe.places:
            fewest = min(fewest, view.distances[probe.first_distance + place * probe.places + probe.argument])
    return 0 if fewest == FAR else fewest + 1
