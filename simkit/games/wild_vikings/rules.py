"""How Wild Vikings is played."""

from simkit.games.wild_vikings.model import SHIPS, Action, Card, EmptyShip, Event, Face, Rules, Source, State
from simkit.kit import (
    Context,
    Moves,
    Stream,
    amount_of,
    append_if,
    below,
    copy,
    deal,
    draw,
    item_of,
    kind_of,
    move_all,
    move_of,
    next_seat,
    note,
    shuffle,
)

_USUAL_RAISES = 6  # a seat can seldom raise the bid by more


def setup(state: State, rules: Rules, ctx: Context) -> None:
    for colour in range(SHIPS):
        state.row[colour] = colour
        state.cargo[colour] = rules.starting_cargo
    shuffle(ctx.chance[Source.SHIPS], state.row)
    for place in range(SHIPS):
        note(ctx, Event.SHIP_PLACED, 0, state.row[place])
    state.supply = rules.jewels - SHIPS * rules.starting_cargo
    copy(state.pile, rules.cards)
    for seat in range(state.players):
        player = state.seats[seat]
        player.hand_size = rules.hand_size[seat]
        deal(ctx.chance[Source.PILE], state.pile, player.hand, player.hand_size)
        for card in range(len(player.hand)):
            if player.hand[card] > 0:
                note(ctx, Event.DEALT, seat, card, player.hand[card])
    state.pile_size = sum(state.pile)
    state.roller = state.players - 1  # so that the die passes to the first seat
    roll_until_a_decision(state, rules, ctx)


def usable_cards(state: State, seat: int) -> int:
    """The most that a seat can bid for the ship next to the village."""
    hand = state.seats[seat].hand
    return hand[state.row[0]] + hand[Card.JOKER]


def legal(state: State, rules: Rules, moves: Moves) -> None:
    if state.in_auction:
        moves.append(move_of(Action.PASS))
        ship, most = state.row[0], usable_cards(state, state.actor)
        # A loop of fixed length is quicker, since the processor cannot guess where another would end.
        for by in range(1, _USUAL_RAISES + 1):
            append_if(moves, move_of(Action.BID, ship, state.bid + by), state.bid + by <= most)
        for cards in range(state.bid + _USUAL_RAISES + 1, most + 1):
            moves.append(move_of(Action.BID, ship, cards))
    else:
        for colour in range(SHIPS):
            moves.append(move_of(Action.LOAD, colour))


def apply(state: State, rules: Rules, move: int, ctx: Context) -> None:
    if state.in_auction:
        if kind_of(move) == Action.BID:
            lay_bid(state, amount_of(move))
        state.actor = next_seat(state, state.actor)
        if state.actor != state.roller:
            return
        close_auction(state, ctx)
        if state.selling_off:
            sell_next_ship(state, ctx)
            return
    else:
        load_ship(state, item_of(move), ctx)
    roll_until_a_decision(state, rules, ctx)


def roll_until_a_decision(state: State, rules: Rules, ctx: Context) -> None:
    while True:
        state.turn += 1
        state.actor = state.roller = next_seat(state, state.roller)
        face = rules.faces[below(ctx.chance[Source.DIE], rules.sides)]
        note(ctx, Event.ROLLED, state.roller, face)
        if face < Face.BLACK and state.supply > 0:
            load_ship(state, face, ctx)
        elif face == Face.CARD:
            everyone_draws(state, ctx)
        elif face == Face.VILLAGE:
            if state.cargo[state.row[0]] > 0:
                open_auction(state, ctx)
                return
            note(ctx, Event.RETURNED_EMPTY, state.roller, state.row[0])
            if rules.empty_ship == EmptyShip.ROTATE:
                send_to_tail(state)
        elif state.supply > 0:
            return  # the black ship: the roller chooses
        else:
            note(ctx, Event.NO_JEWEL, state.roller)
            state.selling_off = rules.final_auctions
            state.ships_to_sell = SHIPS if rules.final_auctions else 0
            sell_next_ship(state, ctx)
            return


def load_ship(state: State, colour: int, ctx: Context) -> None:
    state.supply -= 1
    state.cargo[colour] += 1
    note(ctx, Event.LOADED, state.roller, colour, state.cargo[colour])


def everyone_draws(state: State, ctx: Context) -> None:
    seat = state.roller
    for _ in range(state.players):
        if state.pile_size == 0 and sum(state.discards) > 0:
            state.pile_size = move_all(state.discards, state.pile)
            note(ctx, Event.RESHUFFLED, seat, 0, state.pile_size)
        if state.pile_size == 0:
            note(ctx, Event.NO_CARD, seat)
        else:
            card = draw(ctx.chance[Source.PILE], state.pile, state.pile_size)
            state.pile_size -= 1
            state.seats[seat].hand[card] += 1
            state.seats[seat].hand_size += 1
            note(ctx, Event.DREW, seat, card)
        seat = next_seat(state, seat)


def send_to_tail(state: State) -> None:
    row = state.row
    row[0], row[1], row[2] = row[1], row[2], row[0]


def open_auction(state: State, ctx: Context) -> None:
    state.in_auction = True
    note(ctx, Event.RETURNED, state.roller, state.row[0], state.cargo[state.row[0]])


def lay_bid(state: State, cards: int) -> None:
    player, ship = state.seats[state.actor], state.row[0]
    # Colour cards go before jokers, which is never worse.
    player.laid_colour = min(cards, player.hand[ship])
    player.laid_jokers = cards - player.laid_colour
    player.hand[ship] -= player.laid_colour
    player.hand[Card.JOKER] -= player.laid_jokers
    player.hand_size -= cards
    state.bid, state.high_bidder = cards, state.actor


def close_auction(state: State, ctx: Context) -> None:
    ship = state.row[0]
    if state.bid == 0:
        note(ctx, Event.UNSOLD, state.roller, ship)
    else:
        buyer = state.seats[state.high_bidder]
        note(ctx, Event.PAID, state.high_bidder, ship, state.bid)
        note(ctx, Event.WON_LOT, state.high_bidder, ship, state.cargo[ship])
        state.discards[ship] += buyer.laid_colour
        state.discards[Card.JOKER] += buyer.laid_jokers
        buyer.laid_colour = buyer.laid_jokers = 0
        buyer.jewels += state.cargo[ship]
        state.cargo[ship] = 0
        for seat in range(state.players):
            player = state.seats[seat]
            player.hand[ship] += player.laid_colour
            player.hand[Card.JOKER] += player.laid_jokers
            player.hand_size += player.laid_colour + player.laid_jokers
            player.laid_colour = player.laid_jokers = 0
    state.in_auction, state.bid, state.high_bidder = False, 0, 0
    send_to_tail(state)


def sell_next_ship(state: State, ctx: Context) -> None:
    """Open the next of the final auctions, if there is one, or else end the game."""
    while state.ships_to_sell > 0:
        state.ships_to_sell -= 1
        if state.cargo[state.row[0]] > 0:
            open_auction(state, ctx)
            return
        send_to_tail(state)
    state.over = True
    note(ctx, Event.LEFT_ABOARD, state.roller, 0, sum(state.cargo))


def jewels(state: State, rules: Rules, seat: int) -> int:
    return state.seats[seat].jewels


def cards_in_hand(state: State, rules: Rules, seat: int) -> int:
    return state.seats[seat].hand_size


def resample(state: State, rules: Rules, seat: int, stream: Stream) -> None:
    for other in range(state.players):
        if other != seat:
            move_all(state.seats[other].hand, state.pile)
    for other in range(state.players):
        if other != seat:
            deal(stream, state.pile, state.seats[other].hand, state.seats[other].hand_size)


def invariants(state: State, rules: Rules) -> None:
    won = 0
    for seat in range(state.players):
        player = state.seats[seat]
        won += player.jewels
        assert min(player.hand) >= 0, "a hand holds fewer than none of a card"
        assert sum(player.hand) == player.hand_size, "a hand's size is wrong"
    assert state.supply >= 0, "the provision of jewels is overdrawn"
    assert state.supply + sum(state.cargo) + won == rules.jewels, "a jewel is lost or made"
    assert min(state.pile) >= 0, "the pile holds fewer than none of a card"
    assert sum(state.pile) == state.pile_size, "the pile's size is wrong"
    assert 1 << state.row[0] | 1 << state.row[1] | 1 << state.row[2] == 0b111, "a ship is missing"
    for card in range(len(state.pile)):
        found = state.pile[card] + state.discards[card]
        for seat in range(state.players):
            player = state.seats[seat]
            found += player.hand[card]
            if card == Card.JOKER:
                found += player.laid_jokers
            if card == state.row[0]:
                found += player.laid_colour
        assert found == rules.cards[card], "a card is lost or made"
