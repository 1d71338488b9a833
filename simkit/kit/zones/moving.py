"""The two steps that every verb is made of: one card changes zone, or one card gets a place."""

from simkit.kit.chance import Stream, below
from simkit.kit.moves import NONE
from simkit.kit.primitives import not_inlined
from simkit.kit.sets import has, members
from simkit.kit.zones import knowledge
from simkit.kit.zones.counts import pour_counts
from simkit.kit.zones.knowledge import notes_on
from simkit.kit.zones.zone import MAX_COPIES, Zone


def check_same_cards(source: Zone, target: Zone) -> None:
    if source._family != target._family:
        raise ValueError("these two zones were declared to hold different cards")


def _check_room(zone: Zone, more: int) -> None:
    if zone._size + more > MAX_COPIES:
        raise OverflowError("a zone can hold 32,767 cards at most")


def add_copies(zone: Zone, card: int, copies: int) -> None:
    _check_room(zone, copies)
    zone._cards[card] += copies
    zone._size += copies


def pick_from_the_middle(zone: Zone, stream: Stream) -> int:
    """The card stays where it is."""
    cards = zone._cards
    for place in range(zone._placed):
        cards[cards[zone._kinds + place]] -= 1
    before, picked = below(stream, zone._size - zone._placed), 0
    for card in range(zone._kinds - 1):
        before -= cards[card]
        picked += before >= 0  # counting on leaves the processor no branch to guess wrong
    for place in range(zone._placed):
        cards[cards[zone._kinds + place]] += 1
    return picked


def give_place(zone: Zone, card: int, place: int, is_under: bool) -> None:
    """Settle the place of a card that the zone already counts. Nobody learns what it is."""
    if zone._placed == zone._room:
        raise IndexError("a zone keeps the places of more cards than it has room for; raise its `ordered`")
    for onlooker in members(zone._remembering):
        knowledge.open_place(zone, notes_on(zone, onlooker), place)
    first = zone._kinds
    for above in range(first + zone._placed, first + place, -1):
        zone._cards[above] = zone._cards[above - 1]
    zone._cards[first + place] = card
    zone._placed += 1
    zone._under += is_under


def _take_out(zone: Zone, card: int, place: int) -> None:
    add_copies(zone, card, -1)
    if place != NONE:
        first = zone._kinds
        for above in range(first + place, first + zone._placed - 1):
            zone._cards[above] = zone._cards[above + 1]
        zone._placed -= 1
        zone._cards[first + zone._placed] = 0
        zone._under -= place < zone._under


def _watch_it_leave(card: int, place: int, source: Zone, target: Zone) -> int:
    """Returns the set of onlookers that cannot tell which card it is."""
    blind = 0
    for onlooker in members(source._remembering):
        notes = notes_on(source, onlooker)
        if knowledge.card_known_at(source, notes, place) == NONE:
            if has(target._viewers, onlooker) or knowledge.must_be(source, notes, card):
                knowledge.account_for(notes, card)
            else:
                blind |= 1 << onlooker
                knowledge.stand_apart(source, onlooker)
                if source._offset != target._offset:
                    knowledge.stand_apart(target, onlooker)
                    knowledge.join(source, target, onlooker)
                    knowledge.doubt_each_kind(source, notes)
        if place != NONE:
            knowledge.close_place(source, notes, place)
    return blind


def is_plain(zone: Zone) -> bool:
    """Whether it is only a count of each kind, with no order and no notes to keep."""
    return zone._room == 0 and zone._remembering == 0


def move_plainly(card: int, source: Zone, target: Zone) -> None:
    check_same_cards(source, target)
    add_copies(source, card, -1)
    add_copies(target, card, 1)


@not_inlined
def move_one(card: int, place: int, source: Zone, target: Zone, to_bottom: bool) -> None:
    """`place` is the card's in the source, or NONE if it has none."""
    check_same_cards(source, target)
    blind = _watch_it_leave(card, place, source, target)
    _take_out(source, card, place)
    put_in(card, target, to_bottom, target._remembering & ~blind)


def put_in(card: int, zone: Zone, to_bottom: bool, aware: int) -> None:
    """`aware` is the set of its onlookers that know which card it is."""
    add_copies(zone, card, 1)
    if zone._room == 0:
        if to_bottom:
            raise ValueError("only a zone that is declared `ordered` has a bottom")
        for onlooker in members(aware):
            knowledge.learn(notes_on(zone, onlooker), card, 1)
    else:
        place = 0 if to_bottom else zone._placed
        give_place(zone, card, place, to_bottom)
        for onlooker in members(aware):
            knowledge.learn_place(zone, notes_on(zone, onlooker), place, card)


def forget_order(zone: Zone) -> None:
    for onlooker in members(zone._remembering):
        knowledge.forget_places(zone, notes_on(zone, onlooker))
    for place in range(zone._placed):
        zone._cards[zone._kinds + place] = 0
    zone._placed = zone._under = 0


@not_inlined
def pour(source: Zone, target: Zone) -> None:
    """Move all the cards into the target's middle. What was known of them is still known."""
    check_same_cards(source, target)
    forget_order(source)
    if source._offset == target._offset or (source._size == 0 and source._remembering == 0):
        return
    kinds = source._kinds
    for onlooker in members(target._remembering):
        notes = notes_on(target, onlooker)
        if has(source._viewers, onlooker):
            for card in range(kinds):
                knowledge.learn(notes, card, source._cards[card])
            continue
        earlier = notes_on(source, onlooker)
        if knowledge.unknown_in(source, earlier) > 0:
            knowledge.stand_apart(target, onlooker)
            knowledge.join(source, target, onlooker)
        for card in range(kinds):
            knowledge.learn(notes, card, earlier[knowledge.COUNTS + card])
    for onlooker in members(source._remembering):
        notes = notes_on(source, onlooker)
        for number in range(knowledge.COUNTS + kinds):
            notes[number] = 0
    _check_room(target, source._size)
    pour_counts(source._cards, target._cards, kinds)
    target._size += source._size
    source._size = 0
