"""The slots of one seat: the things that each kind of move names, and those that the state points to."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from simkit.engine.network.facts import Fact, Facts
from simkit.engine.network.features import Features
from simkit.engine.network.records import How, filled, integers
from simkit.engine.network.state_features import Style, seat_labels
from simkit.engine.network.thing_records import (
    THRESHOLDS,
    Dependent,
    Finding,
    Measure,
    Probe,
    Term,
    UnitCells,
)
from simkit.engine.network.traits import Question, Trait, Traits
from simkit.engine.ruleset import Ruleset
from simkit.kit import NONE
from simkit.kit.kinds import Kind, Names
from simkit.kit.memory import Row, Scalar, allocate, as_numpy
from simkit.kit.unit import units_of

_PARTS = ("item", "amount", "other")
_MOST_STATE_SLOTS = 4
_UNIT_FIELDS = ("kind", "_copy", "owner", "place")


@dataclass(frozen=True)
class SlotPlan:
    name: str  # of its rows
    sort: Names | None
    finding: Finding = Finding.ITSELF
    part: int = 0
    unit_list: int = 0
    cell: int = NONE


class UnitListPlan(NamedTuple):
    name: str
    length: int  # a cell
    first_unit: int
    room: int
    places: int


class Tables(NamedTuple):
    """What ThingView needs that is the same for every network."""

    probes: Any
    terms: Any
    distances: Any
    units: Any
    first_probes: dict[Names | None, int]
    first_distances: dict[Names | None, int]
    first_things: dict[Names | None, int]
    thing_count: int
    probe_count: int
    first_dependents: Any
    dependents: Any


class SeatThings:
    def __init__(self, ruleset: Ruleset, features: Features, facts: Facts, seat: int) -> None:
        self.ruleset, self.facts, self.seat = ruleset, facts, seat
        self.traits = Traits(ruleset, features, facts, seat)
        self._units: list[tuple[int, ...]] = []
        self.unit_lists = [found for name in units_of(ruleset.game.state) if (found := self._unit_list(name))]
        self.of_kinds = {kind.name: self._of_kind(kind) for kind in ruleset.game.actions._all}
        self.recalled = {name: list(self._recalled(slots)) for name, slots in self.of_kinds.items()}
        self.of_state = list(self._of_state())[:_MOST_STATE_SLOTS]
        self.of_units = [
            (SlotPlan(f"my {each.name}", each.name), SlotPlan(f"other {each.name}", each.name))
            for each in self.unit_lists
        ]
        groups = [*self.of_kinds.values(), *self.recalled.values(), self.of_state, *self.of_units]
        self.slots = [slot for group in groups for slot in group]
        self.tables = self._tables()
        self.memo_count = sum(len(self.facts_of(slot)) for slot in self.slots)

    def traits_of(self, slot: SlotPlan) -> list[Trait]:
        return [] if slot.finding is Finding.LEVEL else self.traits.of(slot.sort)

    def facts_of(self, slot: SlotPlan) -> list[list[Fact]]:
        """For each thing that may fill the slot, all that stays the same throughout a game."""
        if slot.finding is Finding.LEVEL:
            return [[Fact("count", count)] for count in THRESHOLDS]
        if slot.sort == "seat":
            labels = seat_labels(self.ruleset.players)
            return [[Fact("name", labels[(seat - self.seat) % len(labels)])] for seat in range(len(labels))]
        if slot.sort is None or slot.sort in self.traits.censuses:
            return [[] for _ in range(self._count_of(slot.sort))]
        return [self.named(slot.sort, thing) for thing in range(self._count_of(slot.sort))]

    def named(self, sort: Names, thing: int) -> list[Fact]:
        return [Fact("name", self.ruleset.names(sort)[thing]), *self.facts.of(sort, thing)]

    def _count_of(self, sort: Names | None) -> int:
        if sort is None or sort in self.traits.censuses:
            return 1 + max((max(trait.questions) for trait in self.traits.of(sort)), default=-1)
        return len(self.ruleset.names(sort))

    def _unit_list(self, name: str) -> UnitListPlan | None:
        """None if the seat may not see it."""
        cells = {str(cell.path): cell.number for cell in self.traits.cells}
        first = len(self._units)
        while all(f"{name}[{len(self._units) - first}].{field}" in cells for field in _UNIT_FIELDS):
            position = len(self._units) - first
            self._units.append(tuple(cells[f"{name}[{position}].{field}"] for field in _UNIT_FIELDS))
        if len(self._units) == first or f"{name}.length" not in cells:
            return None
        board = units_of(self.ruleset.game.state)[name].board
        places = len(self.ruleset.names(board)) if board else 0
        return UnitListPlan(name, cells[f"{name}.length"], first, len(self._units) - first, places)

    def _of_kind(self, kind: Kind) -> list[SlotPlan]:
        """Empty if there is nothing to know of its things but their names, which have rows of their own."""
        slots: list[SlotPlan] = []
        for part, word in enumerate(_PARTS):
            sort = getattr(kind, word)
            if sort or f"{{{word}" in kind.text:
                slots += self._of_part(SlotPlan(f"{kind.name}: {word}", sort, part=part))
        has_more_than_a_name = any(
            self.traits_of(slot) or any(len(facts) > 1 for facts in self.facts_of(slot)) for slot in slots
        )
        return slots if has_more_than_a_name else []

    def _of_part(self, slot: SlotPlan) -> Iterator[SlotPlan]:
        if slot.sort in self.traits.censuses:
            for number, each in enumerate(self.unit_lists):
                if each.name == slot.sort:
                    yield replace(slot, finding=Finding.UNIT, unit_list=number)
                if each.name == slot.sort and each.places:
                    board = units_of(self.ruleset.game.state)[each.name].board
                    yield SlotPlan(f"{slot.name}'s place", board, Finding.PLACE_OF_UNIT, slot.part, number)
        elif slot.sort is None and (slot.part > 0 or not self.traits.of(None)):
            yield replace(slot, finding=Finding.LEVEL)
        else:
            yield slot

    def _recalled(self, slots: list[SlotPlan]) -> Iterator[SlotPlan]:
        """Rules often ask what is to move and then where to, and keep the first answer as a bare number."""
        for slot in slots:
            if slot.sort is not None and self.facts.distances(slot.sort) is not None:
                yield replace(slot, name=f"after {slot.name}", cell=self.traits.recalled_cell(slot.sort))
            elif slot.finding is Finding.UNIT:
                yield replace(slot, name=f"after {slot.name}")

    def _of_state(self) -> Iterator[SlotPlan]:
        """Such as the place where the seat's pawn stands."""
        for cell in self.traits.cells:
            feature = cell.feature
            if not feature or feature.how is not How.PLAIN or feature.meaning.style is not Style.ONE_OF:
                continue
            sort, is_the_seats_own = feature.holds, all(index.label == "me" for index in cell.path.indexes)
            if not is_the_seats_own or not sort or sort == "seat" or not self.ruleset.names(sort):
                continue
            if len(self.traits.of(sort)) > 1 or self.facts.of(sort, 0):
                yield SlotPlan(str(cell.path), sort, cell=cell.number)

    def _tables(self) -> Tables:
        probes: list[tuple[int, ...]] = []
        terms: list[tuple[int, int]] = []
        first_probes, first_things, maps = {}, {}, _Maps(self.facts)
        thing_count = len(THRESHOLDS)  # the first things are the levels, which have no traits
        reading: dict[int, dict[int, int]] = defaultdict(lambda: defaultdict(int))  # cell, thing: traits
        for sort in dict.fromkeys(slot.sort for slot in self.slots if slot.finding is not Finding.LEVEL):
            first_probes[sort], first_things[sort] = len(probes), thing_count
            maps.add(sort)
            for thing in range(self._count_of(sort)):
                for number, trait in enumerate(self.traits.of(sort)):
                    question, first = trait.questions.get(thing, Question(Measure.SUM)), len(terms)
                    terms += zip(question.cells, question.steps or [0] * len(question.cells), strict=True)
                    probes.append(
                        (question.measure, question.argument, first, len(terms), *maps.add(question.on_map))
                    )
                    for cell in question.cells:
                        reading[cell][thing_count] |= 1 << number
                thing_count += 1
        by_cell = [reading[cell] for cell in range(self.traits.cell_count)]
        return Tables(
            filled(Probe, probes),
            filled(Term, terms),
            maps.distances(),
            filled(UnitCells, self._units),
            first_probes,
            maps.starts,
            first_things,
            thing_count,
            len(probes),
            integers([0, *accumulate(map(len, by_cell))]),
            filled(Dependent, [(traits, thing) for things in by_cell for thing, traits in things.items()]),
        )


class _Maps:
    """Lays the distances of several maps end to end."""

    def __init__(self, facts: Facts) -> None:
        self.starts: dict[Names | None, int] = {}
        self._facts, self._tables = facts, [np.zeros(1, np.int16)]

    def add(self, sort: Names | None) -> tuple[int, int]:
        """Where its distances start, and how many places it has."""
        distances = self._facts.distances(sort)
        if distances is None:
            return NONE, 0
        if sort not in self.starts:
            self.starts[sort] = sum(each.size for each in self._tables)
            self._tables.append(distances.ravel())
        return self.starts[sort], len(distances)

    def distances(self) -> Any:
        steps = allocate(Row(Scalar("h"), sum(each.size for each in self._tables)))
        as_numpy(steps)[:] = np.concatenate(self._tables)
        return steps
