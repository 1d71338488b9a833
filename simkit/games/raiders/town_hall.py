"""The actions of cards played at the Town Hall."""

from collections.abc import Iterator

from simkit.games.raiders import rivalry, village
from simkit.games.raiders.cards import draw_cards, from_hand, is_repeat, put_under, reveal_offerings
from simkit.games.raiders.components import Rules
from simkit.games.raiders.crew import change_armour, hire, hires, lose_crew
from simkit.games.raiders.goods import gain, lose, pay
from simkit.games.raiders.moves import Action, Event
from simkit.games.raiders.state import ANY_PLUNDER, BY_SWAPPING, Player, Source, State, Step
from simkit.games.raiders.terms import BUILDINGS, GOODS, PLUNDER, Building, Deed
from simkit.kit import (
    NONE,
    Context,
    Effect,
    amount_of,
    ask,
    ask_move,
    item_of,
    move_of,
    not_inlined,
    note,
    rivals_of,
    shuffle,
)


def work(state: State, rules: Rules, seat: int, worker: int, ctx: Context) -> None:
    player = state.seats[seat]
    move = ask_move(
        seat, Action.SKIP, _playable(player, rules), label=Step.USE, about=(Building.TOWN_HALL, worker)
    )
    if move == Action.SKIP:
        return
    card = item_of(move)
    village.mark_as_used(state, seat, Building.TOWN_HALL, ctx)
    from_hand(player, card)
    state.in_play.append(card)
    state.hall_worker = worker
    note(ctx, Event.PLAYED, seat, card)
    for deed in rules.townsfolk[card].action:
        _do_deed(state, rules, seat, deed, ctx)
    state.discards[state.in_play.pop()] += 1


def _playable(player: Player, rules: Rules) -> Iterator[int]:
    for slot in range(len(player.hand)):
        card = player.hand[slot]
        if not is_repeat(player.hand, slot) and village.can_play(
            rules.townsfolk[card], player.goods, len(player.crew)
        ):
            yield move_of(Action.PLAY, card)


def _do_deed(state: State, rules: Rules, seat: int, deed: Effect, ctx: Context) -> None:
    verb, amount = deed.verb, deed.amount
    if verb == Deed.TRIBUTE:
        rivalry.collect_tribute(state, seat, amount, ctx)
    elif verb == Deed.STEAL:
        rivalry.steal(state, seat, deed.item, amount, 1, ctx)
    elif verb == Deed.STEAL_PLUNDER:
        rivalry.steal(state, seat, ANY_PLUNDER, 1, amount, ctx)
    elif verb == Deed.DISARM:
        rivalry.disarm(state, rules, seat, amount, ctx)
    elif verb == Deed.SWAP_WORKER:
        rivalry.swap_worker(state, seat)
    elif verb == Deed.TRADE_CARDS:
        rivalry.trade_cards(state, seat)
    elif verb == Deed.SWAP_HANDS:
        rivalry.swap_hands(state, seat)
    elif verb == Deed.SACRIFICE:
        _sacrifice(state, rules, seat, amount, ctx)
    elif verb in (Deed.HIRE, Deed.SWAP_CREW):
        terms = BY_SWAPPING if verb == Deed.SWAP_CREW else amount
        move = ask_move(
            seat,
            hires(state.seats[seat], rules, terms),
            if_none=Action.SKIP,
            label=Step.HIRE,
            about=(0, terms),
        )
        if move != Action.SKIP:
            hire(state, rules, seat, item_of(move), terms, ctx)
    elif verb == Deed.OFFER:
        move = ask_move(
            seat,
            _discounted_offerings(state, rules, state.seats[seat], amount),
            if_none=Action.SKIP,
            label=Step.OFFER,
            about=(0, amount),
        )
        if move != Action.SKIP:
            village.make_offering(state, rules, seat, item_of(move), amount_of(move), amount, ctx)
    elif verb == Deed.ANY_BUILDING:
        building = ask(
            seat, Action.VISIT, _idle_buildings(state), if_none=Action.SKIP, label=Step.CHOOSE_BUILDING
        )
        if building != NONE:
            village.work(state, rules, seat, building, state.hall_worker, ctx)
    else:
        _do_without_a_choice(state, rules, seat, deed, ctx)


@not_inlined
def _do_without_a_choice(state: State, rules: Rules, seat: int, deed: Effect, ctx: Context) -> None:
    verb, amount = deed.verb, deed.amount
    if verb == Deed.GAIN:
        gain(state, seat, deed.item, amount, ctx)
    elif verb == Deed.GAIN_ARMOUR:
        change_armour(state, rules, seat, amount, ctx)
    elif verb == Deed.DRAW:
        draw_cards(state, seat, amount, ctx)
    elif verb == Deed.EXCHANGE:
        # Only a first phrase's price was checked when the card was played.
        if state.seats[seat].goods[deed.item] >= amount:
            pay(state, seat, deed.item, amount, ctx)
            gain(state, seat, deed.other, deed.other_amount, ctx)
    elif verb == Deed.RIVALS_LOSE:
        for rival in rivals_of(state, seat):
            lose(state, rival, deed.item, amount, ctx)
    elif verb == Deed.NEW_OFFERINGS:
        shuffle(ctx.chance[Source.OFFERINGS], state.on_show)
        for tile in state.on_show:
            put_under(state.stack, tile)
        state.on_show.clear()
        reveal_offerings(state, rules.offerings_on_show, ctx)


def _sacrifice(state: State, rules: Rules, seat: int, plunder: int, ctx: Context) -> None:
    crew = state.seats[seat].crew
    card = ask(seat, Action.LOSE, crew, if_none=Action.SKIP, label=Step.SACRIFICE, about=(0, plunder))
    if card == NONE:
        return
    lose_crew(state, rules, seat, card)
    for left in range(plunder, 0, -1):
        goods = ask(
            seat,
            Action.COLLECT,
            (each for each in PLUNDER if state.supply[each] > 0),
            if_none=Action.SKIP,
            label=Step.CLAIM,
            about=(0, 0, left),
        )
        if goods == NONE:
            return
        gain(state, seat, goods, 1, ctx)


def _idle_buildings(state: State) -> Iterator[int]:
    """Never the Town Hall, which has just acted."""
    for building in range(BUILDINGS):
        if village.admits(building, state.hall_worker) and not village.has_acted(state, building):
            yield building


@not_inlined
def _discounted_offerings(state: State, rules: Rules, player: Player, discount: int) -> Iterator[int]:
    for slot in range(len(state.on_show)):
        if is_repeat(state.on_show, slot):
            continue
        tile = rules.offerings[state.on_show[slot]]
        for goods in range(GOODS):
            # A tile that costs nothing has nothing to discount, and is listed once.
            helps = tile.cost[goods] > 0 or (goods == 0 and sum(tile.cost) == 0)
            if helps and village.can_offer(tile, player.goods, goods, discount):
                yield move_of(Action.OFFER, state.on_show[slot], goods)
