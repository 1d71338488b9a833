"""The records with which a network describes what moves name. measuring.py and describing.py use them.

A *trait* is one thing to know of every place, card or unit, such as how many of my troops are there.
A *slot* is one use of a thing, such as the place that a march goes to. Each has its own rows for each trait.
"""

from enum import IntEnum

from simkit.kit import Array, Int16, Int64, Record, field
from simkit.kit.context import UNBOUNDED
from simkit.kit.records import Link

MOST_SLOTS = 6  # of one kind of move: three things, and the place of each that is a unit
# A count is read as the highest of these that it reaches. Below zero, they are mirrored as far as -8.
THRESHOLDS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 32, 48, 64)
LOWEST_LEVEL, HIGHEST_LEVEL = -8, len(THRESHOLDS) - 1


class Measure(IntEnum):
    """How a trait is worked out from some cells, which are numbers that the seat has read."""

    SUM = 0
    MOST = 1
    LEAD = 2  # of the first over the highest of the rest
    EQUAL = 3  # how many are the argument
    HAS = 4  # how many have it as a member
    SEAT = 5  # a seat, counted from the one that looks
    STEPS = 6  # one more than the steps from this place to the nearest that a cell holds, or 0
    NEAREST = 7  # one more than the steps to the first cell that is above 0, or 0


class Finding(IntEnum):
    """How a slot gets its thing from a number."""

    ITSELF = 0
    LEVEL = 1  # the number is only a count
    UNIT = 2  # the position in its list of the unit with that number
    PLACE_OF_UNIT = 3


class Term(Record):
    cell: int
    steps: int  # to the place that the cell is about


class Probe(Record):
    """One trait of one thing."""

    measure: int
    argument: int
    first_term: int
    stop_term: int
    first_distance: int  # these two are of the map, with Measure.STEPS
    places: int


class Dependent(Record):
    """Some traits of one thing, all of which read a certain cell."""

    traits: Int64  # a set
    thing: int  # among those of every sort


class Measured(Record):
    """How far the traits of one thing are up to date."""

    stale: Int64  # the set of those that read a cell which has changed since they were worked out
    changed_at: Int64  # the last forward pass in which one of them came to another row


class Memo(Record):
    """What a seat last made of one thing in one slot. The sum itself is in `Workspace.things`."""

    used_at: Int64  # a forward pass
    first_change: int  # where its rows lie in the buffer
    stop_change: int


class TraitRows(Record):
    """Consecutive rows, for the values from `low` up to `stop`."""

    row: int
    low: int
    stop: int
    is_count: bool


class UnitCells(Record):
    kind: int
    copy: int
    owner: int
    place: int


class UnitList(Record):
    length: int  # a cell
    room: int
    first_unit: int
    places: int  # of its board, or 0
    first_census: int  # there is a cell for each place and seat, which counts the units there
    own_slot: int
    others_slot: int


class Slot(Record):
    finding: int
    part: int  # of a move: 0 for its item, 1 for its amount and 2 for its third thing
    unit_list: int
    cell: int  # for a slot of the state, where its thing is read; for one of the last move, where it is noted
    things: int
    first_thing: int  # among those of every sort
    first_row: int  # there is one for each thing, with its name and its columns
    traits: int
    first_trait: int
    first_probe: int  # there is one for each thing and trait
    first_memo: int
    first_distance: int  # of its map, or NONE


class KindSlots(Record):
    judge: int  # the row that turns a move's things into a logit, or NO_ROW
    first_slot: int
    stop_slot: int
    stop_recalled: int  # from `stop_slot`, those that describe it at the seat's next decision
    apart: TraitRows  # for the steps between the first two places that it names


class ThingView(Record):
    """All that one seat knows of things."""

    kinds: Link[Array[KindSlots]] = field(UNBOUNDED)
    slots: Link[Array[Slot]] = field(UNBOUNDED)  # those of the state come first
    state_slots: int
    trait_rows: Link[Array[TraitRows]] = field(UNBOUNDED)
    probes: Link[Array[Probe]] = field(UNBOUNDED)
    terms: Link[Array[Term]] = field(UNBOUNDED)
    thing_count: int
    first_dependents: Link[Array[int]] = field(UNBOUNDED)  # for each cell, and then their count
    dependents: Link[Array[Dependent]] = field(UNBOUNDED)
    distances: Link[Array[Int16]] = field(UNBOUNDED)
    unit_lists: Link[Array[UnitList]] = field(UNBOUNDED)
    unit_list_count: int
    units: Link[Array[UnitCells]] = field(UNBOUNDED)
    first_census: int  # these cells lie after those that are read from the state
    first_recalled: int
    stop_recalled: int


class Part(Record):
    """One of the rows that a total sums. A thing then costs one row, however many columns it has."""

    total: int
    row: int
    sign: int


class Description(Record):
    """Where in a buffer's changes the rows of one thing lie."""

    memo: int
    first_change: int
    stop_change: int
