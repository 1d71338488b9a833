"""Working: placing and taking workers, and the eight buildings."""

from simkit.games.raiders.cards import (
    discard,
    draw_cards,
    from_hand,
    is_repeat,
    list_each,
    remove,
    reveal_offerings,
)
from simkit.games.raiders.components import Offering, Rules, Townsfolk
from simkit.games.raiders.crew import begin_hire, change_armour, list_hires
from simkit.games.raiders.goods import gain, pay
from simkit.games.raiders.moves import Action, Event
from simkit.games.raiders.state import AT_THE_BARRACKS, Player, State, Step, push
from simkit.games.raiders.terms import BUILDINGS, GOODS, NO_WORKER, Building, Deed, Goods, Worker
from simkit.kit import Array, Context, Moves, append_if, item_of, kind_of, move_of, not_inlined, note


def admits(building: int, worker: int) -> bool:
    return worker != Worker.BLACK or building < Building.ARMOURY


def has_acted(state: State, building: int) -> bool:
    return state.acted >> building & 1 == 1


def list_placements(state: State, worker: int, moves: Moves) -> None:
    for building in range(BUILDINGS):
        append_if(
            moves,
            move_of(Action.PLACE, building, worker),
            (state.village[building] == NO_WORKER) & admits(building, worker),
        )


def list_takes(state: State, moves: Moves) -> None:
    for building in range(BUILDINGS):
        worker = state.village[building]
        append_if(
            moves, move_of(Action.TAKE, building, worker), (worker != NO_WORKER) & (building != state.placed)
        )


def place(state: State, seat: int, building: int) -> None:
    worker = state.seats[seat].worker
    state.village[building], state.seats[seat].worker, state.placed = worker, NO_WORKER, building
    push(state, Step.TAKE, seat)
    activate(state, seat, building, worker)


def take(state: State, seat: int, building: int) -> None:
    worker = state.village[building]
    state.village[building], state.seats[seat].worker = NO_WORKER, worker
    activate(state, seat, building, worker)


def activate(state: State, seat: int, building: int, worker: int) -> None:
    if not has_acted(state, building):
        actions = 1 + (state.seats[seat].perks.more_actions if building == Building.LONG_HOUSE else 0)
        push(state, Step.USE, seat, building, worker, actions)


def can_play(card: Townsfolk, goods: Array[int], crew: int) -> bool:
    """A card needs an action whose first price can be paid. One that would do nothing can be played."""
    if len(card.action) == 0:
        return False
    first = card.action[0]
    if first.verb == Deed.EXCHANGE:
        return goods[first.item] >= first.amount
    return first.verb != Deed.SACRIFICE or crew > 0


def can_offer(tile: Offering, goods: Array[int], discounted: int, discount: int) -> bool:
    enough = True
    for each in range(GOODS):
        enough &= goods[each] >= tile.cost[each] - (discount if each == discounted else 0)
    return enough


def list_uses(state: State, rules: Rules, player: Player, building: int, worker: int, moves: Moves) -> None:
    moves.append(move_of(Action.SKIP))
    if building == Building.GATE_HOUSE:
        moves.append(move_of(Action.DRAW))
    elif building == Building.TOWN_HALL:
        for slot in range(len(player.hand)):
            card = player.hand[slot]
            if not is_repeat(player.hand, slot) and can_play(
                rules.townsfolk[card], player.goods, len(player.crew)
            ):
                moves.append(move_of(Action.PLAY, card))
    elif building == Building.TREASURY:
        list_each(player.hand, Action.SELL, moves)
        if player.hand_size >= 2:
            list_each(player.hand, Action.PAWN, moves)
    elif building == Building.BARRACKS:
        list_hires(player, rules, AT_THE_BARRACKS, moves)
    elif building == Building.MILL:
        moves.append(move_of(Action.COLLECT, Goods.PROVISIONS))
        append_if(moves, move_of(Action.COLLECT, Goods.GOLD), worker == Worker.WHITE)
    elif building == Building.SILVERSMITH:
        moves.append(move_of(Action.COLLECT, Goods.SILVER))
    elif building == Building.ARMOURY:
        append_if(moves, move_of(Action.BUY_ARMOUR, Goods.IRON), player.goods[Goods.IRON] >= 1)
        append_if(
            moves,
            move_of(Action.BUY_ARMOUR, Goods.SILVER),
            player.goods[Goods.SILVER] >= rules.silver_for_armour,
        )
    else:
        append_if(moves, move_of(Action.SLAUGHTER), player.goods[Goods.LIVESTOCK] >= 1)
        for slot in range(len(state.on_show)):
            tile = state.on_show[slot]
            if not is_repeat(state.on_show, slot) and can_offer(rules.offerings[tile], player.goods, 0, 0):
                moves.append(move_of(Action.OFFER, tile))


def yield_of(player: Player, rules: Rules, goods: int, worker: int) -> int:
    """What the Mill or the Silversmith gives."""
    if goods == Goods.SILVER:
        return rules.silversmith[worker] + player.perks.more_silver
    return 1 if goods == Goods.GOLD else rules.mill[worker] + player.perks.more_provisions


def use(state: State, rules: Rules, seat: int, building: int, worker: int, move: int, ctx: Context) -> None:
    player, action, item = state.seats[seat], kind_of(move), item_of(move)
    state.acted |= 1 << building
    note(ctx, Event.USED, seat, building)
    if action == Action.COLLECT:
        gain(state, seat, item, yield_of(player, rules, item, worker), ctx)
    elif action == Action.DRAW:
        draw_cards(state, seat, rules.gate_house_cards + player.perks.more_cards, ctx)
    elif action == Action.HIRE:
        begin_hire(state, seat, item, AT_THE_BARRACKS)
    elif action == Action.PLAY:
        from_hand(player, item)
        state.in_play.append(item)
        state.hall_worker = worker
        note(ctx, Event.PLAYED, seat, item)
        push(state, Step.DEED, seat, item)
    elif action == Action.SELL:
        discard(state, seat, item)
        gain(state, seat, Goods.SILVER, rules.treasury_silver, ctx)
    elif action == Action.PAWN:
        discard(state, seat, item)
        push(state, Step.GAIN, seat, Goods.GOLD, 1)
        push(state, Step.DISCARD, seat)
    elif action == Action.BUY_ARMOUR:
        pay(state, seat, item, 1 if item == Goods.IRON else rules.silver_for_armour, ctx)
        change_armour(state, rules, seat, rules.armour_for_iron if item == Goods.IRON else 1, ctx)
    elif action == Action.SLAUGHTER:
        pay(state, seat, Goods.LIVESTOCK, 1, ctx)
        gain(state, seat, Goods.PROVISIONS, rules.long_house_provisions, ctx)
    else:
        make_offering(state, rules, seat, item, 0, 0, ctx)


@not_inlined
def make_offering(
    state: State, rules: Rules, seat: int, tile: int, discounted: int, discount: int, ctx: Context
) -> None:
    player, offering = state.seats[seat], rules.offerings[tile]
    for goods in range(GOODS):
        pay(state, seat, goods, max(0, offering.cost[goods] - (discount if goods == discounted else 0)), ctx)
    player.offerings += 1
    player.offering_points += offering.points
    state.offered[tile] += 1
    note(ctx, Event.OFFERED, seat, tile)
    remove(state.on_show, tile)
    reveal_offerings(state, rules.offerings_on_show, ctx)
