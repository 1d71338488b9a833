"""The ways to move cards and to show them. Each keeps track of what every seat knows."""

from simkit.kit.chance import Stream, below
from simkit.kit.context import WITNESSED, Context, note, trace
from simkit.kit.internal.primitives import not_inlined
from simkit.kit.memory import Array
from simkit.kit.moves import NONE
from simkit.kit.records import MAX_SEATS
from simkit.kit.sets import has, members
from simkit.kit.zones import knowledge, moving, witnessing
from simkit.kit.zones.counts import add_up, take_at
from simkit.kit.zones.knowledge import COUNTS, notes_on
from simkit.kit.zones.zone import Zone, count_of, is_settled

EVERYONE = -2  # in place of a seat


@not_inlined
def add_cards(card: int, zone: Zone, copies: int = 1) -> None:
    """Bring cards into the game, in the open. An ordered zone that is face down is shuffled with them.

    Args:
        card: Which card, as its row of the table or its member of the enum.
        zone: Where they go.
        copies: How many.
    """
    count_of(zone, card)  # refuses a card that does not exist
    if copies < 0:
        raise ValueError("add_cards() cannot take cards away; move them to a zone for the box")
    if zone._room > 0 and zone._onlookers == 0:
        for _ in range(copies):
            moving.put_in(card, zone, False, 0)
        return
    if copies > 0:
        moving.forget_order(zone)
    moving.add_copies(zone, card, copies)
    for onlooker in members(zone._remembering):
        witnessing.learn_in_the_middle(zone, onlooker, card, copies)


@not_inlined
def move_card(card: int, source: Zone, target: Zone, to_bottom: bool = False) -> None:
    """Move one named card. Only those who can see one of the two zones learn which it was.

    Args:
        card: One that the source holds. With NONE, nothing happens.
        source: Where it is. Of several copies in an ordered zone, the highest moves. Shuffled cards
            stay shuffled.
        target: Where it goes. In an ordered zone, it goes on top.
        to_bottom: Whether it goes under an ordered zone instead.
    """
    if card == NONE:
        return
    if count_of(source, card) == 0:
        raise ValueError("move_card() was given a card that is not in the zone that it is to leave")
    knowledge.witness(source, card, source._viewers | target._viewers)
    if moving.are_plain(source, target) and not to_bottom:
        moving.move_plainly(card, source, target)
    else:
        moving.move_one(card, _highest_place_of(card, source), source, target, to_bottom)


def _highest_place_of(card: int, zone: Zone) -> int:
    """NONE if the highest copy is in the shuffled middle."""
    highest, in_the_middle = NONE, zone._cards[card]
    for place in range(zone._placed):
        if zone._cards[zone._kinds + place] == card:
            highest, in_the_middle = place, in_the_middle - 1
    return NONE if in_the_middle > 0 and highest < zone._under else highest


@not_inlined
def move_cards(source: Zone, target: Zone) -> None:
    """Move all the cards of one zone to another.

    Args:
        source: It ends up empty.
        target: In an ordered zone they go on top, in the order that they had. Cards that were shuffled, or
            had no order, lie there as a shuffled pile. To shuffle them into the rest, use shuffle_cards().
    """
    if moving.are_plain(source, target):
        moving.pour_plainly(source, target)
    elif target._room == 0 or (target._size == 0 and source._placed == 0):
        moving.pour(source, target)
    else:
        moving.stack(source, target)


@not_inlined
def shuffle_cards(zone: Zone, together_with: Zone | None = None) -> None:
    """Shuffle a zone. Seats still know which cards are in it, but no longer where.

    Args:
        zone: One that keeps no order is always as good as shuffled.
        together_with: Another zone, all of whose cards are shuffled into it.
    """
    moving.forget_order(zone)
    if together_with is not None:
        moving.pour(together_with, zone)


@not_inlined
def draw_cards(
    ctx: Context, source: Zone, target: Zone, count: int = 1, reshuffle: Zone | None = None, event: int = NONE
) -> int:
    """Move cards from the top of a zone, or at random from one that keeps no order, for as long as it lasts.

    Args:
        ctx: The context that the game's function was given.
        source: Where they come from.
        target: Where they go.
        count: How many.
        reshuffle: A zone, such as the discards, that is shuffled into the source when that is empty.
        event: One of the game's `events`, to note for each card. Its seat is the target's owner.

    Returns:
        The last card that was drawn, or NONE if there was none.
    """
    card, stream, totals = NONE, ctx.chance[source._source], ctx._running_totals
    is_plain, has_totals = moving.are_plain(source, target), False
    for _ in range(count):
        if reshuffle is not None and source._size == 0:
            moving.pour(reshuffle, source)
            has_totals = False
        if source._size == 0:
            break
        if source._placed > 0:
            card = _draw_in_order(source, target, stream)
        else:
            if not has_totals:
                add_up(totals, source._cards, source._kinds)
            # They serve for the next card too, unless this one comes straight back.
            has_totals = source._offset != target._offset
            card = take_at(totals, source._kinds, below(stream, source._size))
            if is_plain:
                moving.move_plainly(card, source, target)
            else:
                moving.move_one(card, NONE, source, target, False)
        if event != NONE:
            note(ctx, event, max(0, target._owner), card)
            if ctx._marks_witnesses:
                trace(ctx, WITNESSED, 0, 0, source._viewers | target._viewers)
    return card


def _draw_in_order(source: Zone, target: Zone, stream: Stream) -> int:
    if source._placed > source._under or source._placed == source._size:
        place = source._placed - 1
        moving.settle_from_a_pile(source, place, stream)
        card = source._cards[source._kinds + place]
    else:
        card, place = moving.pick_from_the_middle(source, stream), NONE
    moving.move_one(card, place, source, target, False)
    return card


def _audience(zone: Zone, seat: int) -> int:
    """The onlookers that learn something when that seat is shown a card."""
    if seat != EVERYONE and not (0 <= seat < MAX_SEATS and has(zone._onlookers | zone._viewers, seat)):
        raise IndexError("cards are shown to a seat that is not at this table")
    return zone._remembering if seat == EVERYONE else zone._remembering & 1 << seat


@not_inlined
def look_at_top(ctx: Context, zone: Zone, seat: int, depth: int = 0) -> int:
    """Let a seat look at a card near the top of an ordered zone. The card stays where it is.

    Args:
        ctx: The context that the game's function was given.
        zone: It must be declared `ordered`.
        seat: Who looks, or EVERYONE.
        depth: 0 for the top card, 1 for the next, and so on.

    Returns:
        The card, or NONE if the zone has too few.
    """
    if zone._room == 0:
        raise ValueError("only a zone that is declared `ordered` has a top to look at")
    if not 0 <= depth < zone._size:
        return NONE
    stream = ctx.chance[zone._source]
    while zone._placed - zone._under <= depth and zone._placed < zone._size:
        moving.settle_from_the_middle(zone, stream)
    place = zone._placed - 1 - depth
    for above in range(zone._placed - 1, place - 1, -1):
        moving.settle_from_a_pile(zone, above, stream)
    for onlooker in members(_audience(zone, seat)):
        witnessing.show_place(zone, onlooker, place)
    return zone._cards[zone._kinds + place]


@not_inlined
def reveal_card(card: int, zone: Zone, seat: int = EVERYONE) -> None:
    """Show that a zone holds a card. The card stays where it is.

    Args:
        card: One that the zone holds. With NONE, nothing happens.
        zone: Where it is.
        seat: Who is shown it.
    """
    if card == NONE:
        return
    if count_of(zone, card) == 0:
        raise ValueError("reveal_card() was given a card that is not in the zone")
    knowledge.witness(zone, card, zone._viewers | _audience(zone, seat))
    for onlooker in members(_audience(zone, seat)):
        if _copies_known(card, zone, onlooker) == 0:
            witnessing.show_card(zone, onlooker, card)


@not_inlined
def reveal_cards(zone: Zone, seat: int = EVERYONE) -> None:
    """Show all the cards of a zone. They stay where they are, and a shuffled part stays shuffled.

    Args:
        zone: The cards.
        seat: Who is shown them.
    """
    for onlooker in members(_audience(zone, seat)):
        witnessing.show_zone(zone, onlooker)


def _kept_notes(zone: Zone, onlooker: int) -> Array[int]:
    if zone._remembering != zone._onlookers:
        raise ValueError("what a seat knows was asked for, in a game that is played without memories")
    return notes_on(zone, onlooker)


def _copies_known(card: int, zone: Zone, onlooker: int) -> int:
    notes = _kept_notes(zone, onlooker)
    copies = notes[COUNTS + card]
    for place in range(zone._placed):
        copies += knowledge.card_known_at(zone, notes, place) == card
    return copies


def known_copies(card: int, zone: Zone, seat: int) -> int:
    """For a policy: how many copies of a card a seat can be sure that a zone holds.

    Args:
        card: Which card.
        zone: Any zone, hidden or not.
        seat: The policy's own seat, `state.actor`.
    """
    copies = count_of(zone, card)
    return copies if has(zone._viewers, seat) else _copies_known(card, zone, seat)


def known_top(zone: Zone, seat: int, depth: int = 0) -> int:
    """For a policy: the card that a seat knows to be near the top of an ordered zone, or else NONE.

    Args:
        zone: Any zone, hidden or not.
        seat: The policy's own seat, `state.actor`.
        depth: 0 for the top card, 1 for the next, and so on.
    """
    place = zone._placed - 1 - depth
    if depth < 0 or place < (0 if zone._placed == zone._size else zone._under):
        return NONE
    if has(zone._viewers, seat):
        return zone._cards[zone._kinds + place] if is_settled(zone, place) else NONE
    return knowledge.card_known_at(zone, _kept_notes(zone, seat), place)
