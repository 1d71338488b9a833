"""Which cards each onlooker is sure of, in the zones that it cannot see. Policies read this.

The onlookers are the seats, and one more called the public, which sees only what everyone sees. Each has a
row of numbers, its *memory*, with its notes on each hidden zone: how many cards are known, how many of
those by their place, the count of each kind that is known without a place, and each placed card plus one,
or 0.
"""

from simkit.kit.context import UNBOUNDED
from simkit.kit.memory import Array, Row, Scalar, viewer
from simkit.kit.records import MAX_SEATS, Int16, Record, field
from simkit.kit.zones.zone import Zone

PUBLIC = MAX_SEATS  # its number as an onlooker
KNOWN, KNOWN_BY_PLACE, COUNTS = range(3)  # within a zone's notes


class Watch(Record):
    """While a move is being logged, the card that it names. It is blank at any other time."""

    is_on: bool
    family: Int16
    card: Int16
    witnesses: Int16  # the onlookers who saw it first moved or shown


class Memories(Record):
    """The public's memory, and then each seat's."""

    watch: Watch
    width: Int16
    numbers: Array[Int16] = field(UNBOUNDED)


_memories_at = viewer(Memories._struct)
_numbers_at = viewer(Row(Scalar("h"), UNBOUNDED))
_FIRST_NUMBER = Memories._struct.members["numbers"][0]


def memories_of(zone: Zone) -> Memories:
    memories: Memories = _memories_at(zone, zone._memories - zone._offset)
    return memories


def witness(zone: Zone, card: int, onlookers: int) -> None:
    watch = memories_of(zone).watch
    if watch.is_on and watch.card == card and watch.family == zone._family:
        watch.is_on, watch.witnesses = False, onlookers


def row_of(onlooker: int) -> int:
    return 0 if onlooker == PUBLIC else onlooker + 1


def memory_of(memories: Memories, onlooker: int) -> Array[int]:
    memory: Array[int] = _numbers_at(memories, _FIRST_NUMBER + 2 * row_of(onlooker) * memories.width)
    return memory


def notes_on(zone: Zone, onlooker: int) -> Array[int]:
    notes: Array[int] = _numbers_at(memory_of(memories_of(zone), onlooker), 2 * zone._notes)
    return notes


def card_known_at(zone: Zone, notes: Array[int], place: int) -> int:
    """NONE if the onlooker does not know it, or if the place is NONE."""
    return -1 if place < 0 else notes[COUNTS + zone._kinds + place] - 1


def learn(notes: Array[int], card: int, copies: int) -> None:
    """That so many more copies are somewhere in the zone."""
    notes[COUNTS + card] += copies
    notes[KNOWN] += copies


def learn_place(zone: Zone, notes: Array[int], place: int, card: int) -> None:
    notes[COUNTS + zone._kinds + place] = card + 1
    notes[KNOWN] += 1
    notes[KNOWN_BY_PLACE] += 1


def account_for(notes: Array[int], card: int) -> None:
    """A card has shown itself. If a copy was known to be somewhere in the zone, this may be that one."""
    if notes[COUNTS + card] > 0:
        learn(notes, card, -1)


def must_be(zone: Zone, notes: Array[int], card: int) -> bool:
    """Whether every card that is not known by its place is known to be this one."""
    return notes[COUNTS + card] == zone._size - notes[KNOWN_BY_PLACE]


def doubt_each_kind(zone: Zone, notes: Array[int]) -> None:
    """A card has left unseen, and it may have been any that was known without a place."""
    if notes[KNOWN] == notes[KNOWN_BY_PLACE]:
        return
    doubted = 0
    for card in range(COUNTS, COUNTS + zone._kinds):
        was_known = notes[card] > 0
        notes[card] -= was_known
        doubted += was_known
    notes[KNOWN] -= doubted


def open_place(zone: Zone, notes: Array[int], place: int) -> None:
    """Make room in the notes for a placed card. Call it before the zone itself changes."""
    first = COUNTS + zone._kinds
    for above in range(first + zone._placed, first + place, -1):
        notes[above] = notes[above - 1]
    notes[first + place] = 0


def close_place(zone: Zone, notes: Array[int], place: int) -> None:
    """Likewise for one that leaves."""
    first = COUNTS + zone._kinds
    if notes[first + place] > 0:
        notes[KNOWN] -= 1
        notes[KNOWN_BY_PLACE] -= 1
    for above in range(first + place, first + zone._placed - 1):
        notes[above] = notes[above + 1]
    notes[first + zone._placed - 1] = 0


def forget_places(zone: Zone, notes: Array[int]) -> None:
    """The cards are still known to be in the zone."""
    first = COUNTS + zone._kinds
    for place in range(first, first + zone._placed):
        if notes[place] > 0:
            notes[COUNTS + notes[place] - 1] += 1
            notes[place] = 0
    notes[KNOWN_BY_PLACE] = 0
