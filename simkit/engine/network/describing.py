"""Describes things by their traits, as sums of rows: those that the moves name, and those of the position."""

from simkit.engine.network.encoding import with_pending
from simkit.engine.network.measuring import changed_at, level_of, offset_of, set_cell
from simkit.engine.network.records import PENDING_ROWS, Option, Step, Workspace
from simkit.engine.network.thing_records import Finding, Slot, ThingView
from simkit.engine.network.weights import NO_ROW
from simkit.engine.vectors import Vector, load, store, zeros
from simkit.kit import NONE, Array, amount_of, item_of, kind_of, other_of
from simkit.kit.unit import MOST_OF_A_KIND

_MOST_ROWS_FOR_A_THING = 128


def describe_position(view: ThingView, workspace: Workspace, players: int, first_layer: Vector) -> None:
    """Adds the things that the state points to, every unit, and what the seat's last move named."""
    values, buffer = workspace.values, workspace.buffer
    stop = buffer.change_count
    for cell in range(view.first_recalled, view.stop_recalled):
        set_cell(view, workspace, cell, NONE)
    if workspace.last_move != NONE:
        kind = view.kinds[kind_of(workspace.last_move)]
        for number in range(kind.stop_slot, kind.stop_recalled):
            slot = view.slots[number]
            thing = _thing_in(view, slot, values, workspace.last_move)
            if slot.cell != NONE:
                set_cell(view, workspace, slot.cell, thing)
            stop = _list_rows_if_any(view, slot, thing, workspace, players, stop)
    for number in range(view.state_slots):
        slot = view.slots[number]
        stop = _list_rows_if_any(view, slot, values[slot.cell], workspace, players, stop)
    for number in range(view.unit_list_count):
        listed = view.unit_lists[number]
        for position in range(min(values[listed.length], listed.room)):
            if stop - buffer.change_count > PENDING_ROWS - _MOST_ROWS_FOR_A_THING:
                store(first_layer, with_pending(load(first_layer), workspace, stop))
                stop = buffer.change_count
            is_own = values[view.units[listed.first_unit + position].owner] == workspace.seat
            slot = view.slots[listed.own_slot if is_own else listed.others_slot]
            stop = _list_rows_if_any(view, slot, position, workspace, players, stop)
    store(first_layer, with_pending(load(first_layer), workspace, stop))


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
        if workspace.memos[slot.first_memo + thing].used_at != workspace.forward_passes:
            _describe(view, slot, thing, workspace, players, step)
        option.things[option.thing_count] = slot.first_memo + thing
        option.thing_count += 1
        if first_map == NONE:
            first_place, first_map = thing, slot.first_distance
        elif first_map == slot.first_distance and option.apart == NO_ROW:
            offset = offset_of(kind.apart, view.distances[first_map + first_place * slot.things + thing])
            option.apart = NO_ROW if offset == NONE else kind.apart.row + offset


def _describe(
    view: ThingView, slot: Slot, thing: int, workspace: Workspace, players: int, step: Step
) -> None:
    """Its sum from an earlier decision serves, unless a trait has changed since."""
    buffer, number = workspace.buffer, slot.first_memo + thing
    memo = workspace.memos[number]
    if changed_at(view, slot, thing, workspace, players) > memo.used_at:
        memo.first_change = buffer.change_count
        stop = _list_rows(view, slot, thing, workspace, buffer.change_count)
        store(workspace.things[number], with_pending(zeros(), workspace, stop))
        memo.stop_change = buffer.change_count
    else:
        buffer.reused_changes += memo.stop_change - memo.first_change
    memo.used_at = workspace.forward_passes
    description = buffer.descriptions[step.stop_thing]
    description.memo = number
    description.first_change, description.stop_change = memo.first_change, memo.stop_change
    step.stop_thing += 1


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


def _list_rows_if_any(
    view: ThingView, slot: Slot, thing: int, workspace: Workspace, players: int, stop: int
) -> int:
    if not 0 <= thing < slot.things:
        return stop
    changed_at(view, slot, thing, workspace, players)
    return _list_rows(view, slot, thing, workspace, stop)


def _list_rows(view: ThingView, slot: Slot, thing: int, workspace: Workspace, stop: int) -> int:
    """Adds a thing's rows to those that are waiting, and gives their new end."""
    changes, first_probe = workspace.buffer.changes, slot.first_probe + thing * slot.traits
    changes[stop].row, changes[stop].sign = slot.first_row + thing, 1
    stop += 1
    for trait in range(slot.traits):
        offset = workspace.offsets[first_probe + trait]
        changes[stop].row, changes[stop].sign = view.trait_rows[slot.first_trait + trait].row + offset, 1
        stop += offset != NONE
    return stop
