"""The records that a network plays and learns with. None depends on the game, so their code compiles once."""

from enum import IntEnum
from typing import Any

from simkit.engine.network.thing_records import MOST_SLOTS, Description, Measured, Memo, Part, ThingView
from simkit.engine.vectors import WIDTH, Float32, Vector
from simkit.kit import Array, Int64, Record, field
from simkit.kit.context import UNBOUNDED
from simkit.kit.memory import Row, Scalar, allocate, as_numpy, as_table
from simkit.kit.records import MAX_SEATS, Link

MOVE_PARTS = 4  # a move has rows for its kind, its item, its amount, and the whole of it
OFFERED_ROW, ADVISED_ROW = 1, 2  # from a part's first row, which is for choosing it
STRANGE_MOVES = 4096
MAX_OPTIONS = 1024  # at one decision; with more, practice would take hours
PENDING_ROWS = 2048  # that may be waiting to be added to the first layer
MOST_THINGS = MOST_SLOTS * MAX_OPTIONS  # that are described for one decision
READINGS_AT_ONCE = 4  # a source has a multiple of this many, with blank ones to make up the number
SOURCES_AT_ONCE = 48  # are compared, and those that have changed make one set


class How(IntEnum):
    """How a source gets its eight bytes."""

    PLAIN = 0  # they lie in the state
    ITEMS = 1  # they are numbers of a list, which read as NONE past its end
    RECORD = 2  # they are part of a record in a list, and read as zeros past its end
    LAST = 3  # the last number of a list
    FRACTION = 4
    TOP = 5  # a card that the seat knows to be near the top of a zone
    SCORE = 6
    LEAD = 7
    SEAT = 8


class Turning(IntEnum):
    """Seats are counted from the one that looks, so that what it learns serves every seat."""

    NO = 0
    SEAT = 1
    SET_OF_SEATS = 2


class Source(Record):
    """Eight bytes that a seat looks at. Most have not changed since it last did."""

    how: int
    at: int  # a word of the state; or for some, a byte of it or a seat
    length_at: int  # the word that has the list's length
    first_item: int  # of the list, in these bytes; or the depth in a zone
    item_bits: int


class ListedSources(Record):
    """Consecutive sources that lie in one list, from its front to its back."""

    blank: Int64  # what they read as past its end
    first_source: int
    stop_source: int


class Reading(Record):
    """One number within a source."""

    mask: Int64  # its bits of the source; none, if it is blank
    sign: Int64  # its top bit once it is shifted down, or 0 if that is the top bit of the source
    shift: int
    source: int
    subject: int
    turning: int


class Span(Record):
    """Consecutive rows, for the numbers from `low` up to `stop`."""

    row: int
    low: int
    stop: int


class Subject(Record):
    """What a reading is of, such as the next seat's coins, and the rows that its values add."""

    usual: Int64
    reaches: Span  # a count adds the row of every rung that it reaches
    equals: Span  # a name adds its own row
    has: Span  # a set adds the row of each member


class KnownMove(Record):
    move: Int64
    rows: Array[int] = field(MOVE_PARTS)
    offered: int  # NO_ROW in an empty slot


class View(Record):
    """All that one seat looks at."""

    plain_count: int  # the plain sources come first, then those of lists, and then the rest
    stop_listed: int
    source_count: int
    sources: Link[Array[Source]] = field(UNBOUNDED)
    plain_words: Link[Array[int]] = field(UNBOUNDED)  # their `at` again, which is all that is needed of them
    lists: Link[Array[ListedSources]] = field(UNBOUNDED)
    list_count: int
    first_readings: Link[Array[int]] = field(UNBOUNDED)  # for each source, and then their count
    readings: Link[Array[Reading]] = field(UNBOUNDED)
    last_slot: int
    moves: Link[Array[KnownMove]] = field(UNBOUNDED)  # a hash table


class Model(Record):
    """A network, laid out for one set of rules. Playing does not change it, so threads share it."""

    views: Array[View] = field(MAX_SEATS)
    subjects: Link[Array[Subject]] = field(UNBOUNDED)
    kind_rows: Link[Array[int]] = field(UNBOUNDED)
    kinds: int
    patience: int
    least_chance: float  # in earnest, it plays no move whose chance is below this part of the likeliest's
    reads_things: bool
    thing_views: Array[Link[ThingView]] = field(MAX_SEATS)
    parts: Link[Array[Part]] = field(UNBOUNDED)  # in the order of their totals
    part_count: int
    weights: Link[Array[Vector]] = field(UNBOUNDED, WIDTH)


class Change(Record):
    """A row that was added to a seat's first layer, or taken from it."""

    row: int
    sign: Float32


class Option(Record):
    rows: Array[int] = field(MOVE_PARTS)
    offered: int
    judge: int  # as in KindSlots
    apart: int
    thing_count: int
    things: Array[int] = field(MOST_SLOTS)  # the numbers of their memos
    logit: float
    chance: float


class Step(Record):
    """One decision."""

    first: Vector = field(WIDTH)  # the two layers
    second: Vector = field(WIDTH)
    game: Int64
    move: Int64
    seat: int
    first_change: int
    stop_change: int
    stop_position: int  # the changes from `stop_change` to here count in this decision alone
    first_thing: int
    stop_thing: int
    first_option: int
    stop_option: int
    chosen: int  # these two count from the first option
    advised: int
    told: Int64
    value: float
    standing: float
    padding: Array[Int64] = field(5)  # so that each step's layers begin a cache line


class Sighting(Record):
    """The values that a subject has had."""

    lowest: Int64
    highest: Int64
    total: Int64  # of a sample
    sampled: Int64
    changes: Int64  # from one value but zero to another
    nestings: Int64  # those of them that only set bits, or only cleared them
    is_seen: bool


class StrangeMove(Record):
    move: Int64
    seat: int
    is_seen: bool


class RolloutBuffer(Record):
    """The decisions of a batch of games. A player that is not learning writes over the first each time."""

    is_kept: bool
    is_full: bool
    step_count: int
    step_room: int
    change_count: int
    change_room: int  # PENDING_ROWS more lie beyond it
    reused_changes: Int64  # the rows of things whose sums served again
    option_count: int
    option_room: int
    thing_count: int
    thing_room: int
    descriptions: Link[Array[Description]] = field(UNBOUNDED)
    steps: Link[Array[Step]] = field(UNBOUNDED)
    changes: Link[Array[Change]] = field(UNBOUNDED)  # from `change_count` on, those waiting to be added
    options: Link[Array[Option]] = field(UNBOUNDED)
    sightings: Link[Array[Sighting]] = field(UNBOUNDED)  # for each subject
    strange_moves: Link[Array[StrangeMove]] = field(UNBOUNDED)  # a move takes the slot of its hash


class Workspace(Record):
    """One seat's working memory."""

    sums: Vector = field(WIDTH)  # the rows of all that it saw at its last decision
    forward_passes: Int64
    model: Link[Model]
    buffer: Link[RolloutBuffer]
    # encoding.py keeps these.
    words: Link[Array[Int64]] = field(UNBOUNDED)  # each source, as it was at its last decision
    new_words: Link[Array[Int64]] = field(UNBOUNDED)  # and as it is
    lengths: Link[Array[Int64]] = field(UNBOUNDED)  # of each list, as it was
    values: Link[Array[Int64]] = field(UNBOUNDED)  # each reading, and then the other cells
    changed: Link[Array[Int64]] = field(UNBOUNDED)  # the readings that have just changed
    # measuring.py keeps these.
    measured: Link[Array[Measured]] = field(UNBOUNDED)  # for each thing
    offsets: Link[Array[Int64]] = field(UNBOUNDED)  # for each probe, which of its trait's rows it has
    unit_counts: Link[Array[Int64]] = field(UNBOUNDED)  # scratch, for each cell
    # describing.py keeps these, for each slot and thing.
    memos: Link[Array[Memo]] = field(UNBOUNDED)
    things: Link[Array[Vector]] = field(UNBOUNDED, WIDTH)
    seat: int
    is_exploring: bool  # it draws among all its moves
    told: int  # the row of a trainee's handicap, or NO_ROW
    # policy.py sets these for each decision.
    is_new_game: bool
    game: Int64
    decisions: int  # in this game, with this one
    last_move: Int64  # its own in this turn, or NONE
    last_turn: int
    luck: float
    advised: int  # the place of a bot's move among those offered, or NONE
    planned: int  # likewise, of a move that it is to make whatever it thinks
    standing: float
    scores: Array[Int64] = field(MAX_SEATS)
    # And reads this.
    outlook: float


def many(record: type[Record], count: int) -> Any:
    return allocate(Row(record._struct, max(1, count)))


def filled(record: type[Record], rows: list[Any]) -> Any:
    """An array of records of numbers, each from a tuple."""
    records = many(record, len(rows))
    as_table(records)[: len(rows)] = rows
    return records


def integers(values: list[int]) -> Any:
    array = allocate(Row(Scalar("i"), max(1, len(values))))
    as_numpy(array)[: len(values)] = values
    return array
