"""What an onlooker makes of seeing cards that lie in a hidden zone: both its notes and its pools change."""

from simkit.kit.moves import NONE
from simkit.kit.zones import knowledge
from simkit.kit.zones.knowledge import COUNTS, notes_on
from simkit.kit.zones.pools import add_to_pool, location_of, new_pool, pools_of, see_enter, see_leave
from simkit.kit.zones.zone import Zone, in_the_middle, is_settled, is_shuffled_with_below


def learn_in_the_middle(zone: Zone, onlooker: int, card: int, copies: int) -> None:
    knowledge.learn(notes_on(zone, onlooker), card, copies)
    if zone._keeps_pools:
        see_enter(pools_of(zone, onlooker), location_of(zone, NONE), card, copies)


def learn_places(zone: Zone, onlooker: int, first: int) -> None:
    """Those from `first` to the top, which are in no pool yet. Of a shuffled pile it learns no order."""
    notes, pool = notes_on(zone, onlooker), NONE
    for place in range(first, zone._placed):
        card = zone._cards[zone._kinds + place]
        if is_settled(zone, place):
            knowledge.learn_place(zone, notes, place, card)
            continue
        knowledge.learn(notes, card, 1)
        if zone._keeps_pools:
            pools = pools_of(zone, onlooker)
            if not is_shuffled_with_below(zone, place):
                pool = new_pool(pools)
            add_to_pool(pools, pool, card, 1)
            pools.at[location_of(zone, place)] = 1 << pool
            pools.scattered |= 1 << pool


def take_out_of_pools(zone: Zone, onlooker: int) -> None:
    """The onlooker sees every card of the zone."""
    if not zone._keeps_pools:
        return
    notes, pools = notes_on(zone, onlooker), pools_of(zone, onlooker)
    for card in range(zone._kinds):
        for _ in range(in_the_middle(zone, card)):
            see_leave(pools, location_of(zone, NONE), card)
    pools.at[location_of(zone, NONE)] = 0
    for place in range(zone._placed):
        if knowledge.card_known_at(zone, notes, place) == NONE:
            see_leave(pools, location_of(zone, place), zone._cards[zone._kinds + place])
            pools.at[location_of(zone, place)] = 0


def clear_notes(zone: Zone, onlooker: int) -> None:
    notes = notes_on(zone, onlooker)
    for number in range(COUNTS + zone._kinds + zone._placed):
        notes[number] = 0


def show_zone(zone: Zone, onlooker: int) -> None:
    take_out_of_pools(zone, onlooker)
    clear_notes(zone, onlooker)
    for card in range(zone._kinds):
        learn_in_the_middle(zone, onlooker, card, in_the_middle(zone, card))
    learn_places(zone, onlooker, 0)


def show_place(zone: Zone, onlooker: int, place: int) -> None:
    notes, card = notes_on(zone, onlooker), zone._cards[zone._kinds + place]
    if knowledge.card_known_at(zone, notes, place) != NONE:
        return
    knowledge.account_for(notes, card)
    knowledge.learn_place(zone, notes, place, card)
    if zone._keeps_pools:
        pools = pools_of(zone, onlooker)
        see_leave(pools, location_of(zone, place), card)
        pools.at[location_of(zone, place)] = 0


def show_card(zone: Zone, onlooker: int, card: int) -> None:
    """One that it did not know to be there. It is not shown where in the zone that lies."""
    if zone._keeps_pools and zone._placed == 0:
        see_leave(pools_of(zone, onlooker), location_of(zone, NONE), card)
        learn_in_the_middle(zone, onlooker, card, 1)
    else:
        knowledge.learn(notes_on(zone, onlooker), card, 1)


def forget_places(zone: Zone, onlooker: int) -> None:
    """The zone is about to be shuffled."""
    notes = notes_on(zone, onlooker)
    if zone._keeps_pools:
        pools, middle = pools_of(zone, onlooker), location_of(zone, NONE)
        for place in range(zone._placed):
            pools.at[middle] |= pools.at[location_of(zone, place)]
            pools.at[location_of(zone, place)] = 0
            card = knowledge.card_known_at(zone, notes, place)
            if card != NONE:
                see_enter(pools, middle, card, 1)
    knowledge.forget_places(zone, notes)
