"""Getting ready: the offerings, the board, the workers and the deal."""

from simkit.games.raiders.cards import from_hand, put_under, reveal_offerings, take_top, to_hand
from simkit.games.raiders.components import Rules
from simkit.games.raiders.moves import Action, Event
from simkit.games.raiders.state import Source, State, Step
from simkit.games.raiders.terms import BUILDINGS, GOODS, NO_WORKER, VALKYRIE, Building, Goods, Worker
from simkit.kit import Context, ask, copy, draw, not_inlined, note


@not_inlined
def lay_out(state: State, rules: Rules, ctx: Context) -> None:
    for tile in range(len(rules.offerings)):
        state.stack.shuffled[tile] = rules.offerings[tile].copies
    state.stack.size = sum(state.stack.shuffled)
    reveal_offerings(state, rules.offerings_on_show, ctx)
    for building in range(BUILDINGS):
        state.village[building] = Worker.BLACK if building <= Building.TREASURY else NO_WORKER
    for seat in range(state.players):
        state.seats[seat].worker = Worker.BLACK
        copy(state.seats[seat].goods, rules.starting_goods[seat])
    _stock_the_board(state, rules, ctx)
    _deal(state, rules, ctx)


def _fill_supply(state: State, rules: Rules, first: int, stop: int) -> None:
    for goods in range(first, stop):
        state.supply[goods] = rules.supply[goods]
        for seat in range(state.players):
            state.supply[goods] -= state.seats[seat].goods[goods]


def _stock_the_board(state: State, rules: Rules, ctx: Context) -> None:
    # The supply serves as the bag, so silver and provisions join it only afterwards.
    _fill_supply(state, rules, Goods.GOLD, GOODS)
    state.supply[VALKYRIE] = rules.valkyries
    in_bag = sum(state.supply)
    for place, settlement in enumerate(rules.settlements):
        state.unraided[place] = len(settlement.spaces)
        state.unraided_sites[settlement.site] += len(settlement.spaces)
        for number, stock in enumerate(settlement.spaces):
            space = state.board[place][number]
            space.worker = stock.item
            for _ in range(stock.amount):
                space.pieces[draw(ctx.chance[Source.BAG], state.supply, in_bag)] += 1
                in_bag -= 1
            note(ctx, Event.SPACE, 0, place, space.worker)
            for piece in range(Goods.GOLD, VALKYRIE + 1):
                note(ctx, Event.STOCKED, 0, piece, space.pieces[piece])
    state.valkyries_on_board = rules.valkyries - state.supply[VALKYRIE]
    _fill_supply(state, rules, Goods.SILVER, Goods.GOLD)
    for goods in range(GOODS):
        if state.supply[goods] == 0:
            note(ctx, Event.EMPTIED, 0, goods)


def _deal(state: State, rules: Rules, ctx: Context) -> None:
    for card in range(len(rules.townsfolk)):
        state.deck.shuffled[card] = rules.townsfolk[card].copies
    state.deck.size = sum(state.deck.shuffled)
    for seat in range(state.players):
        for _ in range(rules.cards_dealt):
            card = take_top(state.deck, ctx.chance[Source.DECK])
            to_hand(state.seats[seat], card)
            note(ctx, Event.DEALT, seat, card)


def choose_starting_hands(state: State, rules: Rules, ctx: Context) -> None:
    for seat in range(state.players):
        player = state.seats[seat]
        for left in range(rules.cards_dealt - rules.cards_kept, 0, -1):
            card = ask(seat, Action.RETURN, player.hand, label=Step.RETURN_CARD, about=(0, 0, left))
            from_hand(player, card)
            put_under(state.deck, card)
    for seat in range(state.players):
        for card in state.seats[seat].hand:
            note(ctx, Event.KEPT, seat, card)
            note(ctx, Event.HELD, seat, card)
