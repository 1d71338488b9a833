"""Keeps the traits of things up to date. One is worked out again only if a cell that it reads has changed."""

from simkit.engine.network.records import Workspace
from simkit.engine.network.thing_records import (
    HIGHEST_LEVEL,
    LOWEST_LEVEL,
    Measure,
    Probe,
    Slot,
    ThingView,
    TraitRows,
)
from simkit.kit import NONE, Array, members, not_inlined
from simkit.kit.boards import FAR

_EVERY_TRAIT = 2**63 - 1


def level_of(count: int) -> int:
    """Its place among THRESHOLDS."""
    passed = (count >= 10) + (count >= 12) + (count >= 16) + (count >= 24) + (count >= 32) + (count >= 48)
    return HIGHEST_LEVEL if count >= 64 else max(LOWEST_LEVEL, min(count, 8)) + passed


def offset_of(rows: TraitRows, value: int) -> int:
    """Which of a trait's rows a value has, or NONE."""
    if rows.is_count:
        return NONE if value == 0 else max(level_of(value), rows.low) - rows.low
    return value if 0 <= value < rows.stop else NONE


def note_changes(view: ThingView, workspace: Workspace, players: int, changed_readings: int) -> None:
    """Once in each decision, after the state has been read."""
    if workspace.is_new_game:
        for thing in range(view.thing_count):
            measured = workspace.measured[thing]
            measured.stale, measured.changed_at = _EVERY_TRAIT, workspace.forward_passes
    else:
        for place in range(changed_readings):
            _note_change(view, workspace, workspace.changed[place])
    _count_units(view, workspace, players)


def set_cell(view: ThingView, workspace: Workspace, cell: int, value: int) -> None:
    """For those that are not read from the state."""
    if workspace.values[cell] != value:
        workspace.values[cell] = value
        _note_change(view, workspace, cell)


def _note_change(view: ThingView, workspace: Workspace, cell: int) -> None:
    for number in range(view.first_dependents[cell], view.first_dependents[cell + 1]):
        dependent = view.dependents[number]
        workspace.measured[dependent.thing].stale |= dependent.traits


def _count_units(view: ThingView, workspace: Workspace, players: int) -> None:
    values, counts = workspace.values, workspace.unit_counts
    for number in range(view.unit_list_count):
        listed = view.unit_lists[number]
        for position in range(min(values[listed.length], listed.room)):
            unit = view.units[listed.first_unit + position]
            place, owner = values[unit.place], values[unit.owner]
            if 0 <= place < listed.places and 0 <= owner < players:
                counts[listed.first_census + place * players + owner] += 1
    for cell in range(view.first_census, view.first_recalled):
        set_cell(view, workspace, cell, counts[cell])
        counts[cell] = 0


def changed_at(view: ThingView, slot: Slot, thing: int, workspace: Workspace, players: int) -> int:
    """Brings the thing's `workspace.offsets` up to date, and gives the last pass in which any changed."""
    measured = workspace.measured[slot.first_thing + thing]
    if measured.stale and _measure_again(view, slot, thing, workspace, players):
        measured.changed_at = workspace.forward_passes
    return measured.changed_at


@not_inlined
def _measure_again(view: ThingView, slot: Slot, thing: int, workspace: Workspace, players: int) -> bool:
    """Whether any of its traits now has another row."""
    measured, has_changed = workspace.measured[slot.first_thing + thing], False
    for trait in members(measured.stale & (1 << slot.traits) - 1):
        probe = slot.first_probe + thing * slot.traits + trait
        value = _value_of(view, view.probes[probe], workspace, players)
        offset = offset_of(view.trait_rows[slot.first_trait + trait], value)
        has_changed |= offset != workspace.offsets[probe]
        workspace.offsets[probe] = offset
    measured.stale = 0
    return has_changed


def _value_of(view: ThingView, probe: Probe, workspace: Workspace, players: int) -> int:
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
