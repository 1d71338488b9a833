"""The steps that every verb is made of: one card or all of them change zone, or one card gets a place."""

from simkit.kit.chance import Stream, below
from simkit.kit.internal.primitives import not_inlined
from simkit.kit.moves import NONE
from simkit.kit.sets import has, members
from simkit.kit.zones import knowledge, pools, witnessing
from simkit.kit.zones.counts import pour_counts
from simkit.kit.zones.knowledge import COUNTS, notes_on
from simkit.kit.zones.pools import location_of, pools_of
from simkit.kit.zones.zone import MAX_COPIES, Zone, in_the_middle, is_shuffled_with_below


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


def _give_place(zone: Zone, card: int, place: int, is_under: bool) -> None:
    """To a card that the zone already counts. Nobody learns what it is."""
    if zone._placed == zone._room:
        raise IndexError("a zone keeps the places of more cards than it has room for; raise its `ordered`")
    for onlooker in members(zone._remembering):
        knowledge.open_place(zone, notes_on(zone, onlooker), place)
        if zone._keeps_pools:
            pools.open_place(zone, pools_of(zone, onlooker), place)
    first, flags = zone._kinds, zone._kinds + zone._room
    for above in range(zone._placed, place, -1):
        zone._cards[first + above] = zone._cards[first + above - 1]
        zone._cards[flags + above] = zone._cards[flags + above - 1]
    zone._cards[first + place], zone._cards[flags + place] = card, False
    zone._placed += 1
    zone._under += is_under


def settle_from_the_middle(zone: Zone, stream: Stream) -> None:
    """Pick the highest card of the shuffled middle."""
    place = zone._under
    _give_place(zone, pick_from_the_middle(zone, stream), place, False)
    for onlooker in members(zone._remembering * zone._keeps_pools):
        seen = pools_of(zone, onlooker)
        seen.at[location_of(zone, place)] = seen.at[location_of(zone, NONE)]
        seen.scattered |= seen.at[location_of(zone, NONE)]
    _note_an_empty_middle(zone)


def settle_from_a_pile(zone: Zone, top: int, stream: Stream) -> None:
    """Pick the card for the place `top`, if that is the top of a shuffled pile."""
    bottom = top
    while is_shuffled_with_below(zone, bottom):
        bottom -= 1
    if bottom == top:
        return
    first, picked = zone._kinds, bottom + below(stream, top - bottom + 1)
    card = zone._cards[first + picked]
    for place in range(picked, top):
        zone._cards[first + place] = zone._cards[first + place + 1]
    zone._cards[first + top], zone._cards[first + zone._room + top] = card, False


def _note_an_empty_middle(zone: Zone) -> None:
    if zone._keeps_pools and zone._size == zone._placed:
        for onlooker in members(zone._remembering):
            pools_of(zone, onlooker).at[location_of(zone, NONE)] = 0


def _take_out(zone: Zone, card: int, place: int) -> None:
    add_copies(zone, card, -1)
    if place != NONE:
        first, flags = zone._kinds, zone._kinds + zone._room
        if is_shuffled_with_below(zone, place + 1):  # the next card of its pile takes over its link downwards
            zone._cards[flags + place + 1] = zone._cards[flags + place]
        for above in range(place, zone._placed - 1):
            zone._cards[first + above] = zone._cards[first + above + 1]
            zone._cards[flags + above] = zone._cards[flags + above + 1]
        zone._placed -= 1
        zone._cards[first + zone._placed] = zone._cards[flags + zone._placed] = 0
        zone._under -= place < zone._under
    _note_an_empty_middle(zone)


def _watch_it_leave(card: int, place: int, source: Zone, target: Zone) -> int:
    """Returns the set of onlookers that cannot tell which card it is."""
    blind = 0
    for onlooker in members(source._remembering):
        notes = notes_on(source, onlooker)
        if knowledge.card_known_at(source, notes, place) == NONE:
            if has(target._viewers, onlooker) or knowledge.must_be(source, notes, card):
                knowledge.account_for(notes, card)
                if source._keeps_pools:
                    pools.see_leave(pools_of(source, onlooker), location_of(source, place), card)
            else:
                blind |= 1 << onlooker
                if source._offset != target._offset:
                    knowledge.doubt_each_kind(source, notes)
                if source._keeps_pools:
                    seen = pools_of(source, onlooker)
                    seen.in_transit = seen.at[location_of(source, place)]
        if place != NONE:
            knowledge.close_place(source, notes, place)
            if source._keeps_pools:
                pools.close_place(source, pools_of(source, onlooker), place)
    return blind


def are_plain(source: Zone, target: Zone) -> bool:
    """Whether they are only counts of the same cards, with no order and no notes to keep."""
    extras = source._room | source._remembering | target._room | target._remembering
    return extras == 0 and source._family == target._family


def move_plainly(card: int, source: Zone, target: Zone) -> None:
    source._cards[card] -= 1
    source._size -= 1
    add_copies(target, card, 1)


def pour_plainly(source: Zone, target: Zone) -> None:
    if source._offset != target._offset:
        _check_room(target, source._size)
        pour_counts(source._cards, target._cards, source._kinds)
        target._size += source._size
        source._size = 0


@not_inlined
def move_one(card: int, place: int, source: Zone, target: Zone, to_bottom: bool) -> None:
    """`place` is the card's in the source, or NONE if it has none."""
    check_same_cards(source, target)
    blind = _watch_it_leave(card, place, source, target)
    _take_out(source, card, place)
    put_in(card, target, to_bottom, blind)


def put_in(card: int, zone: Zone, to_bottom: bool, blind: int) -> None:
    """`blind` is the set of its onlookers that cannot tell which card it is."""
    add_copies(zone, card, 1)
    if zone._room == 0:
        if to_bottom:
            raise ValueError("only a zone that is declared `ordered` has a bottom")
        place = NONE
        for onlooker in members(zone._remembering & ~blind):
            witnessing.learn_in_the_middle(zone, onlooker, card, 1)
    else:
        place = 0 if to_bottom else zone._placed
        _give_place(zone, card, place, to_bottom)
        for onlooker in members(zone._remembering & ~blind):
            knowledge.learn_place(zone, notes_on(zone, onlooker), place, card)
    for onlooker in members(blind * zone._keeps_pools):
        seen = pools_of(zone, onlooker)
        seen.at[location_of(zone, place)] |= seen.in_transit
        seen.scattered |= seen.in_transit
        seen.in_transit = 0


def forget_order(zone: Zone) -> None:
    if zone._placed == 0:
        return
    for onlooker in members(zone._remembering):
        witnessing.forget_places(zone, onlooker)
    for place in range(zone._kinds, zone._kinds + zone._placed):
        zone._cards[place] = zone._cards[zone._room + place] = 0
    zone._placed = zone._under = 0


@not_inlined
def pour(source: Zone, target: Zone) -> None:
    """Move all the cards into the target's middle. What was known of them is still known."""
    check_same_cards(source, target)
    forget_order(source)
    if source._offset == target._offset or source._size == 0:
        return
    _check_room(target, source._size)
    for onlooker in members(target._remembering & source._viewers):
        for card in range(source._kinds):
            witnessing.learn_in_the_middle(target, onlooker, card, source._cards[card])
    for onlooker in members(target._remembering & source._remembering):
        _pass_on_counts(source, target, onlooker)
        if source._keeps_pools:
            seen = pools_of(source, onlooker)
            seen.at[location_of(target, NONE)] |= seen.at[location_of(source, NONE)]
    _see_it_emptied(source, target)
    pour_plainly(source, target)
    _note_an_empty_middle(source)


def _pass_on_counts(source: Zone, target: Zone, onlooker: int) -> None:
    earlier, notes = notes_on(source, onlooker), notes_on(target, onlooker)
    for card in range(source._kinds):
        knowledge.learn(notes, card, earlier[COUNTS + card])


def _see_it_emptied(source: Zone, target: Zone) -> None:
    for onlooker in members(source._remembering):
        if has(target._viewers, onlooker):
            witnessing.take_out_of_pools(source, onlooker)
        witnessing.clear_notes(source, onlooker)


@not_inlined
def stack(source: Zone, target: Zone) -> None:
    """Put all the cards on top of an ordered zone, as they lie. What was shuffled stays a shuffled pile."""
    check_same_cards(source, target)
    if source._offset == target._offset:
        return
    first = target._placed
    for place in range(source._under):
        _copy_on_top(source, place, source._cards[source._kinds + place], False, target)
    bottom_of_the_pile = target._placed
    for card in range(source._kinds):
        for _ in range(in_the_middle(source, card)):
            _copy_on_top(source, NONE, card, target._placed > bottom_of_the_pile, target)
    for place in range(source._under, source._placed):
        card = source._cards[source._kinds + place]
        _copy_on_top(source, place, card, is_shuffled_with_below(source, place), target)

    for onlooker in members(target._remembering & source._viewers):
        witnessing.learn_places(target, onlooker, first)
    for onlooker in members(target._remembering & source._remembering):
        _pass_on_counts(source, target, onlooker)
    _see_it_emptied(source, target)
    for onlooker in members(source._remembering * source._keeps_pools):
        for place in range(NONE, source._placed):
            pools_of(source, onlooker).at[location_of(source, place)] = 0
    for number in range(source._kinds + 2 * source._room):
        source._cards[number] = 0
    source._size = source._placed = source._under = 0


def _copy_on_top(source: Zone, place: int, card: int, is_shuffled: bool, target: Zone) -> None:
    """`is_shuffled` says whether it is shuffled with the card that it lands on."""
    top = target._placed
    add_copies(target, card, 1)
    _give_place(target, card, top, False)
    target._cards[target._kinds + target._room + top] = is_shuffled
    for onlooker in members(target._remembering & source._remembering):
        if knowledge.card_known_at(source, notes_on(source, onlooker), place) != NONE:
            knowledge.learn_place(target, notes_on(target, onlooker), top, card)
        elif source._keeps_pools:
            seen = pools_of(source, onlooker)
            seen.at[location_of(target, top)] = seen.at[location_of(source, place)]
            seen.scattered |= seen.at[location_of(source, place)]
