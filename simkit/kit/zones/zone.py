"""A zone: a count of each kind of card, and the order of those whose place is settled.

An ordered zone has a shuffled middle, with a run of placed cards under it and another on top. Among those on
top there may be shuffled piles, whose cards share their places in no order yet. A card of the middle or of a
pile is picked at random only when it is drawn or looked at, so no state holds the future.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache
from typing import Any

from simkit.kit.context import UNBOUNDED
from simkit.kit.kinds import Names, SeenBy
from simkit.kit.memory import Array, Row, Scalar, Struct, aligned
from simkit.kit.records import Accessor, Field, Int16, Record, field, meaning_of
from simkit.kit.zones.counts import BLOCK

USUAL_ROOM = 64  # for placed cards, in an ordered zone
MAX_COPIES = 2**15 - 1
BOOKMARK_KINDS = 2**16
CHANGED_IN_A_LOOP = "a zone changed while a loop went over it; use move_cards(), or `while len(zone) > 0`"
NOT_IN_ORDER = "that place in the zone is empty, or the cards there have no order; use look_at_top()"
NO_SUCH_CARD = "there is no card with that number; kit.NONE means that no card was drawn or chosen"


class Zone(Record):
    """Some cards in one place. Declare it with zone(), and change it only with the kit's verbs.

    `len(zone)`, `card in zone` and `zone.count(card)` work as for a list. A loop gives each card. In an
    ordered zone, `zone[0]` is the bottom card, and a loop goes from there up. Shuffled cards have no order
    until they are drawn or looked at, so a loop gives those in the order of their table.
    """

    _size: int
    _placed: Int16  # how many cards have a place
    _under: Int16  # how many of those lie under the shuffled middle
    # The rest stay as directory.py sets them.
    _kinds: Int16
    _room: Int16  # for placed cards; 0 if it keeps no order
    _family: Int16  # the same for all zones of the same cards
    _owner: Int16
    _source: Int16  # of chance
    _viewers: Int16  # a bit for each onlooker who sees all its cards
    _onlookers: Int16  # those who do not
    _remembering: Int16  # those of them whose notes are kept: all, or none if nothing would read them
    _keeps_pools: bool  # only a redeal reads them
    _notes: int  # where the notes on it start, in each onlooker's memory
    _offset: int  # from the start of the state
    _memories: int  # likewise
    _pools: int  # likewise, for the public's pools of its family
    _pools_width: int  # in bytes, from one onlooker's pools to the next
    _location: int  # of its middle, among those of its family
    # The count of each kind, then the placed cards from the bottom up, and then for each place whether it is
    # shuffled with the one below. Each zone has its own length.
    _cards: Array[Int16] = field(UNBOUNDED)

    def __len__(self) -> int:
        return self._size

    def __contains__(self, card: int) -> bool:
        return count_of(self, card) > 0

    def __getitem__(self, place: int) -> int:
        return placed_card(self, place)

    def __iter__(self) -> Iterator[int]:
        size, bookmark = self._size, 0
        for place in range(size):
            bookmark = bookmark_at(self, place, bookmark)
            yield bookmark % BOOKMARK_KINDS - 1
            if self._size != size:
                raise ValueError(CHANGED_IN_A_LOOP)

    def count(self, card: int) -> int:
        """How many copies of a card it holds."""
        return count_of(self, card)


# The next three are compiled as they stand by engine/native/zones.py too, so they call nothing.


def count_of(zone: Zone, card: int) -> int:
    if not 0 <= card < zone._kinds:
        raise IndexError(NO_SUCH_CARD)
    return zone._cards[card]


def placed_card(zone: Zone, place: int) -> int:
    middle = zone._size - zone._placed
    if 0 <= place < zone._under:
        return zone._cards[zone._kinds + place]
    if zone._under + middle <= place < zone._size:
        flag = zone._kinds + zone._room + place - middle
        if zone._cards[flag] or (place + 1 < zone._size and zone._cards[flag + 1]):
            raise IndexError(NOT_IN_ORDER)
        return zone._cards[zone._kinds + place - middle]
    if place == zone._under and middle == 1:  # a lone card needs no order
        for card in range(zone._kinds):
            copies = zone._cards[card]
            for each in range(zone._placed):
                copies -= zone._cards[zone._kinds + each] == card
            if copies > 0:
                return card
    raise IndexError(NOT_IN_ORDER)


def bookmark_at(zone: Zone, place: int, bookmark: int) -> int:
    """For a loop. The cards of the middle come in the order of their table.

    A bookmark is 0 at first. It then holds the card at the place plus one, and BOOKMARK_KINDS times the cards
    up to the last of that kind, so that the next place need not count them again.
    """
    middle = zone._size - zone._placed
    if not zone._under <= place < zone._under + middle:
        return 1 + zone._cards[zone._kinds + (place if place < zone._under else place - middle)]
    if zone._placed == 0:
        passed, card = bookmark // BOOKMARK_KINDS, bookmark % BOOKMARK_KINDS - 1
        while passed <= place:
            card += 1
            passed += zone._cards[card]
        return 1 + card + BOOKMARK_KINDS * passed
    passed, card = 0, -1
    while passed <= place - zone._under:
        card += 1
        passed += zone._cards[card]
        for each in range(zone._placed):
            passed -= zone._cards[zone._kinds + each] == card
    return 1 + card


def is_shuffled_with_below(zone: Zone, place: int) -> bool:
    return place < zone._placed and zone._cards[zone._kinds + zone._room + place] != 0


def is_settled(zone: Zone, place: int) -> bool:
    """Whether the card in this place is in no shuffled pile."""
    return not is_shuffled_with_below(zone, place) and not is_shuffled_with_below(zone, place + 1)


def in_the_middle(zone: Zone, card: int) -> int:
    """How many copies."""
    copies = zone._cards[card]
    for place in range(zone._placed):
        copies -= zone._cards[zone._kinds + place] == card
    return copies


@dataclass(frozen=True, kw_only=True)
class ZoneField(Field):
    cards: Names
    kinds: int  # the most that the table has room for
    room: int
    shown_to: SeenBy
    chance: int | None

    def record_for(self, declared: type[Record]) -> type[Record]:
        if declared is not Zone:
            raise TypeError("zone() declares a field of the type Zone, or an Array of them")
        return _sized(self.kinds + 2 * self.room, self.shown_to)


@cache
def _sized(length: int, seen_by: SeenBy) -> type[Zone]:
    sized: Any = type("Zone", (Zone,), {})
    offset, _ = Zone._struct.members["_cards"]
    cards = Row(Scalar("h"), length)
    members = Zone._struct.members | {"_cards": (offset, cards)}
    size = offset + cards.item.size * aligned(length, BLOCK)  # so that the last block stays inside the zone
    sized._struct = Struct(sized, members, aligned(size, Zone._struct.align), Zone._struct.align)
    sized._fields["_cards"] = replace(Zone._fields["_cards"], shape=(length,), seen_by=seen_by)
    sized._cards = Accessor("_cards", offset, cards, sized._fields["_cards"])
    zone_type: type[Zone] = sized
    return zone_type


def zone(
    cards: Any,
    *,
    seen_by: SeenBy = "everyone",
    per: Any = None,
    ordered: bool | int = False,
    chance: IntEnum | None = None,
) -> Any:
    """Declare a field of the state as a Zone, or as an Array of them.

    Args:
        cards: What it holds: a table of the rules, as in `Rules.cards`, or an enum.
        seen_by: Who sees its cards: "everyone", "owner" or "nobody". All see how many there are. The owner
            is the seat given by the first index on the way to it.
        per: "seat", an enum or a table, for an Array with a zone for each.
        ordered: Whether it has a top and a bottom. It keeps the places of up to 64 cards, or of the number
            that is given here. A deck that is only shuffled and drawn from needs no order.
        chance: The source of chance for draws from it. Default: one called CARDS, which simkit adds.
    """
    names, kinds = meaning_of(cards, "the cards of a zone")
    if names == "seat":
        raise TypeError("the cards of a zone must be a table, as in Rules.cards, or an enum")
    plain = field(seen_by=seen_by, per=per)
    room = USUAL_ROOM if ordered is True else int(ordered)
    return ZoneField(
        plain.shape, per=plain.per, cards=names, kinds=kinds, room=room, shown_to=seen_by, chance=chance
    )
