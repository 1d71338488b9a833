"""Gives each slot its rows, for one network."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from simkit.engine.network.facts import Fact, Facts
from simkit.engine.network.features import Features, features_of
from simkit.engine.network.measuring import level_of
from simkit.engine.network.records import filled, many
from simkit.engine.network.thing_records import (
    HIGHEST_LEVEL,
    LOWEST_LEVEL,
    THRESHOLDS,
    Finding,
    KindSlots,
    Part,
    Slot,
    ThingView,
    TraitRows,
    UnitList,
)
from simkit.engine.network.things import SeatThings, SlotPlan
from simkit.engine.network.traits import Trait
from simkit.engine.network.weights import (
    FIXED_ROWS,
    JUDGES,
    NO_ROW,
    THING_IS,
    THING_REACHES,
    TOTAL,
    RowName,
    Weights,
)
from simkit.engine.ruleset import Ruleset
from simkit.kit import NONE
from simkit.kit.memory import as_table

_APART = Trait("steps apart", {})


class ThingLayout:
    """Its rows follow the fixed ones in every model of these rules. Seats share all rows of the same name."""

    def __init__(self, ruleset: Ruleset, features: Features) -> None:
        self.names: list[RowName] = list(FIXED_ROWS)
        self._parts: list[tuple[int, int, int]] = []  # as in Part
        self._rows: dict[RowName, int] = {}
        self._totals: dict[object, int] = {}
        facts = Facts(ruleset)
        seats = [SeatThings(ruleset, features, facts, seat) for seat in range(ruleset.players)]
        self.views = [self._view(things) for things in seats]
        self.parts, self.part_count = filled(Part, self._parts), len(self._parts)
        self.cell_count = max(things.traits.cell_count for things in seats)
        self.thing_count = max(things.tables.thing_count for things in seats)
        self.probe_count = max(things.tables.probe_count for things in seats)
        self.memo_count = max(things.memo_count for things in seats)

    @property
    def own_rows(self) -> list[RowName]:
        """Those that a network needs, to read things."""
        return list(self._rows)

    def add_up_totals(self, weights: Weights) -> None:
        """Their rows must be zero. The parts are added in order, as gradients.py adds them."""
        from scipy.sparse import csr_array  # which is slow to import

        parts, count = as_table(self.parts)[: self.part_count], len(self.names)
        starts = np.searchsorted(parts["total"], np.arange(count + 1))
        sums = csr_array((parts["sign"].astype(np.float32), parts["row"].copy(), starts), (count, count))
        weights[:count] += sums @ weights[:count]

    def _view(self, things: SeatThings) -> ThingView:
        view, plans = ThingView(), list(things.of_state)
        view.state_slots, view.kinds = len(plans), many(KindSlots, len(things.of_kinds))
        for number, (name, slots) in enumerate(things.of_kinds.items()):
            kind = view.kinds[number]
            kind.first_slot, kind.stop_slot = len(plans), len(plans) + len(slots)
            plans += [*slots, *things.recalled[name]]
            kind.stop_recalled = len(plans)
            if slots:
                kind.judge = self._row((JUDGES, name))
            if sum(slot.sort in things.tables.first_distances for slot in slots) > 1:
                self._lay_out_trait(kind.apart, name, _APART, things)
        view.unit_lists, view.unit_list_count = many(UnitList, len(things.unit_lists)), len(things.unit_lists)
        for number, plan in enumerate(things.unit_lists):
            listed = view.unit_lists[number]
            listed.length, listed.room, listed.first_unit = plan.length, plan.room, plan.first_unit
            listed.places, listed.first_census = plan.places, things.traits.censuses[plan.name]
            listed.own_slot, listed.others_slot = len(plans), len(plans) + 1
            plans += things.of_units[number]
        view.slots, view.trait_rows = self._slots(plans, things)
        view.probes, view.terms, view.distances, view.units = things.tables[:4]
        view.first_dependents, view.dependents = things.tables.first_dependents, things.tables.dependents
        view.thing_count = things.tables.thing_count
        view.first_census, view.first_recalled = things.traits.first_census, things.traits.first_recalled
        view.stop_recalled = things.traits.cell_count
        return view

    def _slots(self, plans: list[SlotPlan], things: SeatThings) -> tuple[Any, Any]:
        slots, memos, traits = many(Slot, len(plans)), 0, 0
        trait_rows = many(TraitRows, sum(len(things.traits_of(plan)) for plan in plans))
        for number, plan in enumerate(plans):
            slot, facts = slots[number], things.facts_of(plan)
            slot.finding, slot.part, slot.unit_list, slot.cell = (
                plan.finding,
                plan.part,
                plan.unit_list,
                plan.cell,
            )
            slot.things, slot.first_memo = len(facts), memos
            slot.traits, slot.first_trait = len(things.traits_of(plan)), traits
            slot.first_probe = things.tables.first_probes.get(plan.sort, 0)
            slot.first_thing = 0 if plan.finding is Finding.LEVEL else things.tables.first_things[plan.sort]
            slot.first_distance = things.tables.first_distances.get(plan.sort, NONE)
            slot.first_row = self._totals_of(plan.name, facts)
            for trait in things.traits_of(plan):
                self._lay_out_trait(trait_rows[traits], plan.name, trait, things)
                traits += 1
            memos += len(facts)
        return slots, trait_rows

    def _lay_out_trait(self, rows: TraitRows, slot: str, trait: Trait, things: SeatThings) -> None:
        if trait.labels is None:
            rows.is_count, rows.low, rows.stop = (
                True,
                LOWEST_LEVEL if trait.is_signed else -1,
                HIGHEST_LEVEL + 1,
            )
            counts = [*range(rows.low, 0), *THRESHOLDS]
            facts = [[Fact("count", count)] for count in counts]
        elif trait.holds and trait.holds != "seat":
            rows.stop = len(trait.labels)
            facts = [things.named(trait.holds, thing) for thing in range(rows.stop)]
        else:
            rows.stop = len(trait.labels)
            facts = [[Fact("name", label)] for label in trait.labels]
        rows.row = self._totals_of(f"{slot}: {trait.name}", facts)

    def _totals_of(self, subject: str, lists: list[list[Fact]]) -> int:
        """The first of some consecutive rows, each the sum of the rows of one list of facts."""
        key = subject, tuple(map(tuple, lists))
        if key not in self._totals:
            first = self._totals[key] = len(self.names)
            self.names += [(TOTAL, first + number) for number in range(len(lists))]
            for number, facts in enumerate(lists):
                parts = [(self._row(name), sign) for name, sign in _rows_of(subject, facts)]
                # Even an empty total needs a part, or training would give it weights of its own.
                self._parts += [(first + number, row, sign) for row, sign in parts or [(NO_ROW, 1)]]
        return self._totals[key]

    def _row(self, name: RowName) -> int:
        if name not in self._rows:
            self._rows[name] = len(self.names)
            self.names.append(name)
        return self._rows[name]


def _rows_of(subject: str, facts: Iterable[Fact]) -> Iterator[tuple[RowName, int]]:
    """With their signs. A count has a row for each level on the way to it from zero."""
    for column, value in facts:
        if isinstance(value, str):
            yield (THING_IS, f"{subject}: {column}", value), 1
            continue
        level = level_of(value)
        for passed in range(min(level, 0) + 1, max(level, 0) + 1):
            yield (THING_REACHES, f"{subject}: {column}", passed), 1 if level > 0 else -1


def thing_layout_of(ruleset: Ruleset) -> ThingLayout:
    return _kept_layout(ruleset, features_of(ruleset))


_kept_layout = lru_cache(maxsize=8)(ThingLayout)
