"""Finds the traits of each sort of thing: what one seat reads of the state about such a thing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from simkit.engine.network.facts import Facts
from simkit.engine.network.features import Features
from simkit.engine.network.paths import Index, Path
from simkit.engine.network.records import How
from simkit.engine.network.state_features import Feature, Style
from simkit.engine.network.thing_records import Measure
from simkit.engine.ruleset import Ruleset
from simkit.kit.boards import FAR
from simkit.kit.kinds import Names
from simkit.kit.unit import units_of

MOST_TRAITS = 32  # of a sort, before those of its surroundings
_MOST_SPREAD = 4  # traits that are also measured around each place
_MOST_AROUND = 24  # places
_UNNAMED_VALUES = 16


class Question(NamedTuple):
    """How one trait of one thing is worked out."""

    measure: Measure
    cells: tuple[int, ...] = ()
    argument: int = 0
    steps: tuple[int, ...] = ()  # for each cell, with Measure.NEAREST
    on_map: Names | None = None  # with Measure.STEPS


@dataclass(frozen=True)
class Trait:
    name: str
    questions: dict[int, Question]  # by thing
    labels: tuple[str, ...] | None = None  # None for a count
    holds: Names | None = None  # what its labels are the names of
    is_signed: bool = False
    is_of_the_place: bool = False  # it is a count that is worth knowing of the places around too


class Cell(NamedTuple):
    number: int
    path: Path
    feature: Feature | None = None  # None if it counts units


class Traits:
    def __init__(self, ruleset: Ruleset, features: Features, facts: Facts, seat: int) -> None:
        self.ruleset, self.facts, self.seat = ruleset, facts, seat
        self.cells = [Cell(number, each.path, each) for each, number in features.cells[seat].items()]
        self.cell_count = self.first_census = features.reading_counts[seat]
        self.censuses = {name: self._add_census(name) for name in units_of(self.ruleset.game.state)}
        self.first_recalled = self.cell_count
        self.recalled: dict[Names, int] = {}  # for each map, the cell of the place that the last move named
        self.of = cache(self._of)

    def _add_census(self, name: str) -> int:
        first, board = self.cell_count, units_of(self.ruleset.game.state)[name].board
        players = self.ruleset.players
        for place, label in enumerate(self.ruleset.names(board) if board else ()):
            for seat in range(players):
                owner = Index("me" if seat == self.seat else "other", seat, "seat")
                self.cells.append(Cell(self.cell_count, Path((name, Index(label, place, board), owner))))
                self.cell_count += 1
        return first

    def recalled_cell(self, sort: Names) -> int:
        if sort not in self.recalled:
            self.recalled[sort] = self.cell_count
            self.cell_count += 1
        return self.recalled[sort]

    def _of(self, sort: Names | None) -> list[Trait]:
        """With None or a tuple of names, the number is taken for a position in the lists of records."""
        traits = self._own(sort)
        for column, other_sort, named in self.facts.references(sort):
            for trait in self._own(other_sort)[: MOST_TRAITS // 4]:
                questions = {
                    thing: trait.questions[other]
                    for thing, other in enumerate(named)
                    if other in trait.questions
                }
                traits.append(
                    replace(trait, name=f"{column}: {trait.name}", questions=questions, is_of_the_place=False)
                )
        traits = traits[:MOST_TRAITS]
        if sort is not None and self.facts.distances(sort) is not None:
            traits += self._surroundings(sort, traits)
        return traits

    def _own(self, sort: Names | None) -> list[Trait]:
        return [*self._indexed_by(sort), *self._naming(sort)]

    def _indexed_by(self, sort: Names | None) -> Iterator[Trait]:
        """Fields with a number for each thing, as `troops[place][seat]` has for places."""
        groups: dict[Path, dict[int, list[Cell]]] = defaultdict(lambda: defaultdict(list))
        for cell in sorted(self.cells, key=lambda each: len(each.path.indexes)):
            for index in cell.path.indexes:
                thing = self._thing_at(index, cell, sort)
                if thing is None:
                    continue
                path = cell.path.with_any(index)
                if path.seat and _is_a_count(cell) and not index.in_records:
                    path = path.with_any(path.seat, "{}")
                groups[path][thing].append(cell)
                break
        for path, by_thing in groups.items():
            yield from self._traits_at(str(path), by_thing)

    def _thing_at(self, index: Index, cell: Cell, sort: Names | None) -> int | None:
        if sort in self.censuses:  # its things are the positions in the list of units
            is_of_these = cell.path.steps[0] == sort and cell.path.steps[-1] != "_copy"
            return index.number if index.in_records and is_of_these else None
        if sort is None or isinstance(sort, tuple):
            return index.number if index.in_records and cell.path.steps[0] not in self.censuses else None
        if sort == "seat":
            return index.number if index.sort == sort and len(cell.path.indexes) == 1 else None
        if index.sort == sort:
            return index.number
        if isinstance(sort, type) and isinstance(index.sort, type):  # two enums that share their names
            labels, others = self.ruleset.names(sort), self.ruleset.names(index.sort)
            if set(labels) <= set(others) and index.label in labels:
                return labels.index(index.label)
        return None

    def _traits_at(self, name: str, by_thing: dict[int, list[Cell]]) -> Iterator[Trait]:
        first = next(iter(by_thing.values()))[0]
        if "[{}]" in name:
            yield from self._by_seat(name, by_thing)
        elif _is_a_count(first):
            yield Trait(name, _asked(Measure.SUM, by_thing), is_of_the_place=True)
        elif (
            first.feature
            and first.feature.meaning.style is Style.ONE_OF
            and first.feature.how is not How.ITEMS
        ):
            meaning = first.feature.meaning
            labels = meaning.labels or tuple(map(str, range(_UNNAMED_VALUES)))
            questions = _asked(Measure.SEAT if meaning.is_seat else Measure.SUM, by_thing)
            yield Trait(name, questions, labels, first.feature.holds if meaning.labels else None)
        elif first.feature and first.feature.meaning.is_seat and first.feature.meaning.style is Style.SET:
            yield Trait(f"{name} has me", _asked(Measure.HAS, by_thing, self.seat))

    def _by_seat(self, name: str, by_thing: dict[int, list[Cell]]) -> Iterator[Trait]:
        mine = {thing: [each for each in cells if self._is_mine(each)] for thing, cells in by_thing.items()}
        theirs = {
            thing: [each for each in cells if each not in mine[thing]] for thing, cells in by_thing.items()
        }
        has_mine, has_theirs = all(mine.values()), all(theirs.values())
        if has_mine:
            yield Trait(name.replace("{}", "me"), _asked(Measure.SUM, mine), is_of_the_place=True)
        if has_theirs:
            yield Trait(name.replace("{}", "others"), _asked(Measure.MOST, theirs), is_of_the_place=True)
        if has_mine and has_theirs:
            both = {thing: mine[thing] + theirs[thing] for thing in by_thing}
            yield Trait(name.replace("{}", "lead"), _asked(Measure.LEAD, both), is_signed=True)

    def _is_mine(self, cell: Cell) -> bool:
        seats = [index.number for index in cell.path.indexes if index.sort == "seat"]
        return seats[-1:] == [self.seat]

    def _naming(self, sort: Names | None) -> Iterator[Trait]:
        """Fields that hold a thing or a set of them, as `at[seat]` holds a place."""
        if not sort or sort in self.censuses:
            return
        groups: dict[tuple[str, Measure], list[int]] = defaultdict(list)
        is_a_map = self.facts.distances(sort) is not None
        for cell in self.cells:
            feature, path = cell.feature, cell.path
            if feature is None or feature.holds != sort or feature.how is How.RECORD or feature.is_placed:
                continue
            if path.seat:
                path = path.with_any(path.seat, "me" if path.seat.number == self.seat else "others")
            for index in path.indexes:
                if index.label not in ("me", "others"):
                    path = path.with_any(index, "any")
            if feature.meaning.style is Style.SET:
                measure = Measure.HAS
            else:
                measure = Measure.STEPS if is_a_map and feature.how is How.PLAIN else Measure.EQUAL
            groups[str(path), measure].append(cell.number)
        if is_a_map:
            groups["the last move", Measure.STEPS].append(self.recalled_cell(sort))
        things = range(len(self.ruleset.names(sort)))
        for (name, measure), cells in groups.items():
            questions = {
                thing: Question(measure, tuple(cells), thing, on_map=sort if is_a_map else None)
                for thing in things
            }
            yield Trait(f"{measure.name.lower()} {name}", questions)

    def _surroundings(self, sort: Names, traits: list[Trait]) -> Iterator[Trait]:
        distances = self.facts.distances(sort)
        assert distances is not None
        around = [
            [(int(there), int(row[there])) for there in np.argsort(row, kind="stable")[1 : _MOST_AROUND + 1]]
            for row in distances
        ]
        rings = (
            ("beside", Measure.SUM, 1, 1),
            ("most beside", Measure.MOST, 1, 1),
            ("most two away", Measure.MOST, 2, 2),
            ("nearest", Measure.NEAREST, 1, FAR - 1),
        )
        for trait in [each for each in traits if each.is_of_the_place][:_MOST_SPREAD]:
            for name, measure, nearest, furthest in rings:
                questions = {}
                for place, others in enumerate(around):
                    terms = [
                        (cell, steps)
                        for there, steps in others
                        if nearest <= steps <= furthest and there in trait.questions
                        for cell in trait.questions[there].cells
                    ]
                    cells, steps = zip(*terms, strict=True) if terms else ((), ())
                    questions[place] = Question(measure, cells, steps=steps)
                yield Trait(f"{name} {trait.name}", questions)


def _is_a_count(cell: Cell) -> bool:
    return cell.feature is None or cell.feature.meaning.style in (Style.COUNT, Style.UNDECLARED)


def _asked(measure: Measure, by_thing: dict[int, list[Cell]], argument: int = 0) -> dict[int, Question]:
    return {
        thing: Question(measure, tuple(cell.number for cell in cells), argument)
        for thing, cells in by_thing.items()
    }
