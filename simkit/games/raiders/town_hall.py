"""The actions of cards played at the Town Hall, and the choices that they lead to."""

from simkit.games.raiders.cards import (
    draw_cards,
    from_hand,
    insert,
    is_repeat,
    list_each,
    put_under,
    reveal_offerings,
    to_hand,
)
from simkit.games.raiders.components import Rules
from simkit.games.raiders.crew import begin_hire, change_armour, list_hires, lose_crew
from simkit.games.raiders.goods import gain, hand_over, lose, pay
from simkit.games.raiders.moves import Action
from simkit.games.raiders.state import ANY_PLUNDER, BY_SWAPPING, Player, Source, State, Step, Task, push
from simkit.games.raiders.terms import BUILDINGS, GOODS, NO_WORKER, PLUNDER, Deed, Goods
from simkit.games.raiders.village import activate, admits, can_offer, has_acted, make_offering
from simkit.kit import Context, Effect, Moves, amount_of, append_if, item_of, move_of, not_inlined, shuffle


@not_inlined
def do_deed(state: State, rules: Rules, seat: int, card: int, place: int, ctx: Context) -> None:
    """One phrase of a card's action, or after the last one, the discard."""
    action = rules.townsfolk[card].action
    if place == len(action):
        state.discards[state.in_play.pop()] += 1
        return
    push(state, Step.DEED, seat, card, place + 1)
    deed = action[place]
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
        for offset in range(1, state.players):
            lose(state, (seat + offset) % state.players, deed.item, amount, ctx)
    elif verb == Deed.TRIBUTE:
        for offset in range(state.players - 1, 0, -1):
            push(state, Step.TRIBUTE, (seat + offset) % state.players, 0, 1, amount)
    elif verb == Deed.NEW_OFFERINGS:
        shuffle(ctx.chance[Source.OFFERINGS], state.on_show)
        for tile in state.on_show:
            put_under(state.stack, tile)
        state.on_show.clear()
        reveal_offerings(state, rules.offerings_on_show, ctx)
    elif verb == Deed.STEAL_PLUNDER:
        push(state, Step.STEAL, seat, ANY_PLUNDER, 1, amount)
    else:
        push(state, _choice_for(deed), seat, deed.item, BY_SWAPPING if verb == Deed.SWAP_CREW else amount, 1)


def _choice_for(deed: Effect) -> int:
    step = 0
    for verb, its_step in _CHOICES:
        step = its_step if verb == deed.verb else step
    return step


_CHOICES = (
    (Deed.STEAL, Step.STEAL),
    (Deed.DISARM, Step.DISARM),
    (Deed.SACRIFICE, Step.SACRIFICE),
    (Deed.SWAP_CREW, Step.HIRE),
    (Deed.HIRE, Step.HIRE),
    (Deed.OFFER, Step.OFFER),
    (Deed.ANY_BUILDING, Step.CHOOSE_BUILDING),
    (Deed.SWAP_WORKER, Step.SWAP_WORKER),
    (Deed.TRADE_CARDS, Step.TRADE),
    (Deed.SWAP_HANDS, Step.SWAP_HANDS),
)


@not_inlined
def list_choices(state: State, rules: Rules, task: Task, moves: Moves) -> None:
    player, step = state.seats[task.seat], task.step
    if step == Step.HIRE:
        list_hires(player, rules, task.amount, moves)
    elif step == Step.TRIBUTE:
        for goods in range(Goods.GOLD):  # silver and provisions
            append_if(moves, move_of(Action.PAY, goods), player.goods[goods] > 0)
    elif step == Step.STEAL_MORE:
        moves.append(move_of(Action.SKIP))
        moves.append(move_of(Action.STEAL, task.item, task.amount))
    elif step == Step.SACRIFICE:
        list_each(player.crew, Action.LOSE, moves)
    elif step == Step.CLAIM:
        for goods in PLUNDER:
            append_if(moves, move_of(Action.COLLECT, goods), state.supply[goods] > 0)
    elif step == Step.OFFER:
        _list_discounted_offerings(state, rules, player, task.amount, moves)
    elif step == Step.CHOOSE_BUILDING:
        for building in range(BUILDINGS):
            allowed = admits(building, state.hall_worker) and not has_acted(state, building)
            append_if(moves, move_of(Action.VISIT, building), allowed)
    elif step == Step.PICK:
        list_each(player.hand, Action.PICK, moves)
    else:
        for rival in range(state.players):
            if rival != task.seat:
                _list_against(state, task, rival, moves)


def _list_discounted_offerings(
    state: State, rules: Rules, player: Player, discount: int, moves: Moves
) -> None:
    for slot in range(len(state.on_show)):
        tile = rules.offerings[state.on_show[slot]]
        for goods in range(GOODS):
            # A tile that costs nothing has nothing to discount, and is listed once.
            helps = tile.cost[goods] > 0 or (goods == 0 and sum(tile.cost) == 0)
            if (
                helps
                and not is_repeat(state.on_show, slot)
                and can_offer(tile, player.goods, goods, discount)
            ):
                moves.append(move_of(Action.OFFER, state.on_show[slot], goods))


def _list_against(state: State, task: Task, rival: int, moves: Moves) -> None:
    victim, step = state.seats[rival], task.step
    if step == Step.STEAL:
        for goods in range(GOODS):
            wanted = goods in PLUNDER if task.item == ANY_PLUNDER else goods == task.item
            append_if(moves, move_of(Action.STEAL, goods, rival), wanted and victim.goods[goods] > 0)
    elif step == Step.SWAP_WORKER:
        for building in range(BUILDINGS):
            if state.village[building] != NO_WORKER and admits(building, victim.worker):
                moves.append(move_of(Action.SWAP_WORKER, building, rival))
    elif step == Step.TRADE:
        for count in range(1, 1 + min(state.seats[task.seat].hand_size, victim.hand_size)):
            moves.append(move_of(Action.TRADE, count, rival))
    elif step == Step.SWAP_HANDS or (victim.armour if step == Step.DISARM else len(victim.crew)) > 0:
        moves.append(move_of(Action.TARGET, 0, rival))


@not_inlined
def choose(state: State, rules: Rules, step: int, seat: int, amount: int, move: int, ctx: Context) -> None:
    """Carry out one of the moves that list_choices() gives. `amount` is the task's."""
    player, item, rival = state.seats[seat], item_of(move), amount_of(move)
    if step == Step.HIRE:
        begin_hire(state, seat, item, amount)
    elif step == Step.STEAL:
        hand_over(state, rival, seat, item, min(amount, 1), ctx)
        push(state, Step.STEAL_MORE, seat, item, rival, min(amount - 1, state.seats[rival].goods[item]))
    elif step == Step.STEAL_MORE:
        hand_over(state, rival, seat, item, 1, ctx)
    elif step == Step.TRIBUTE:
        hand_over(state, seat, state.active, item, amount, ctx)
    elif step == Step.DISARM:
        change_armour(state, rules, rival, -amount, ctx)
    elif step == Step.AVENGE:
        push(state, Step.LOSE_CREW, rival, 0, 0, amount)
    elif step == Step.SACRIFICE:
        lose_crew(state, rules, seat, item)
        push(state, Step.CLAIM, seat, 0, 0, amount)
    elif step == Step.CLAIM:
        gain(state, seat, item, 1, ctx)
    elif step == Step.OFFER:
        make_offering(state, rules, seat, item, amount_of(move), amount, ctx)
    elif step == Step.CHOOSE_BUILDING:
        activate(state, seat, item, state.hall_worker)
    elif step == Step.SWAP_WORKER:
        state.village[item], state.seats[rival].worker = state.seats[rival].worker, state.village[item]
    elif step == Step.TRADE:
        push(state, Step.FINISH_TRADE, seat, rival)
        push(state, Step.PICK, rival, 0, 0, item)
        push(state, Step.PICK, seat, 0, 0, item)
    elif step == Step.PICK:
        _set_aside(player, item)
    else:
        for swapping in (player, state.seats[rival]):
            while swapping.hand_size > 0:
                _set_aside(swapping, swapping.hand[0])
        finish_trade(state, seat, rival)


def _set_aside(player: Player, card: int) -> None:
    from_hand(player, card)
    insert(player.picked, card)
    player.picked_size += 1


@not_inlined
def finish_trade(state: State, seat: int, rival: int) -> None:
    for giver, taker in ((seat, rival), (rival, seat)):
        for card in state.seats[giver].picked:
            to_hand(state.seats[taker], card)
        state.seats[giver].picked.clear()
        state.seats[giver].picked_size = 0
