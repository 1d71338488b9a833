"""Working: where workers can be placed and taken, and what each building but the Town Hall does."""

from collections.abc import Iterator

from simkit.games.raiders.cards import (
    discard,
    draw_cards,
    each_of,
    is_repeat,
    remove,
    reveal_offerings,
)
from simkit.games.raiders.components import Offering, Rules, Townsfolk
from simkit.games.raiders.crew import change_armour, hire, hires
from simkit.games.raiders.goods import gain, pay
from simkit.games.raiders.moves import Action, Event
from simkit.games.raiders.state import AT_THE_BARRACKS, Player, State, Step
from simkit.games.raiders.terms import BUILDINGS, GOODS, NO_WORKER, Building, Deed, Goods, Worker
from simkit.kit import NONE, Array, Context, ask, ask_move, item_of, kind_of, move_of, not_inlined, note


def admits(building: int, worker: int) -> bool:
    return worker != Worker.BLACK or building < Building.ARMOURY


def has_acted(state: State, building: int) -> bool:
    return state.acted >> building & 1 == 1


def placements(state: State, worker: int) -> Iterator[int]:
    for building in range(BUILDINGS):
        is_open = (state.village[building] == NO_WORKER) & admits(building, worker)
        yield move_of(Action.PLACE, building, worker) if is_open else NONE


def takings(state: State) -> Iterator[int]:
    for building in range(BUILDINGS):
        worker = state.village[building]
        is_there = (worker != NO_WORKER) & (building != state.placed)
        yield move_of(Action.TAKE, building, worker) if is_there else NONE


def work(state: State, rules: Rules, seat: int, building: int, worker: int, ctx: Context) -> None:
    """At any building but the Town Hall."""
    player = state.seats[seat]
    actions = 1 + (player.perks.more_actions if building == Building.LONG_HOUSE else 0)
    for left in range(actions, 0, -1):
        move = ask_move(
            seat,
            Action.SKIP,
            _uses(state, rules, player, building, worker),
            label=Step.USE,
            about=(building, worker, left),
        )
        if move == Action.SKIP:
            return
        mark_as_used(state, seat, building, ctx)
        if kind_of(move) == Action.HIRE:
            hire(state, rules, seat, item_of(move), AT_THE_BARRACKS, ctx)
        elif kind_of(move) == Action.PAWN:
            discard(state, seat, item_of(move))
            discard(state, seat, ask(seat, Action.DISCARD, player.hand, label=Step.DISCARD))
            gain(state, seat, Goods.GOLD, 1, ctx)
        else:
            _use(state, rules, seat, worker, move, ctx)


def mark_as_used(state: State, seat: int, building: int, ctx: Context) -> None:
    state.acted |= 1 << building
    note(ctx, Event.USED, seat, building)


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


def _uses(state: State, rules: Rules, player: Player, building: int, worker: int) -> Iterator[int]:
    if building == Building.GATE_HOUSE:
        yield Action.DRAW
    elif building == Building.TREASURY:
        yield from each_of(player.hand, Action.SELL)
        if player.hand_size >= 2:
            yield from each_of(player.hand, Action.PAWN)
    elif building == Building.BARRACKS:
        yield from hires(player, rules, AT_THE_BARRACKS)
    elif building == Building.MILL:
        yield move_of(Action.COLLECT, Goods.PROVISIONS)
        yield move_of(Action.COLLECT, Goods.GOLD) if worker == Worker.WHITE else NONE
    elif building == Building.SILVERSMITH:
        yield move_of(Action.COLLECT, Goods.SILVER)
    elif building == Building.ARMOURY:
        has_silver = player.goods[Goods.SILVER] >= rules.silver_for_armour
        yield move_of(Action.BUY_ARMOUR, Goods.IRON) if player.goods[Goods.IRON] >= 1 else NONE
        yield move_of(Action.BUY_ARMOUR, Goods.SILVER) if has_silver else NONE
    else:
        yield Action.SLAUGHTER if player.goods[Goods.LIVESTOCK] >= 1 else NONE
        for slot in range(len(state.on_show)):
            tile = state.on_show[slot]
            if not is_repeat(state.on_show, slot) and can_offer(rules.offerings[tile], player.goods, 0, 0):
                yield move_of(Action.OFFER, tile)


def yield_of(player: Player, rules: Rules, goods: int, worker: int) -> int:
    """What the Mill or the Silversmith gives."""
    if goods == Goods.SILVER:
        return rules.silversmith[worker] + player.perks.more_silver
    return 1 if goods == Goods.GOLD else rules.mill[worker] + player.perks.more_provisions


def _use(state: State, rules: Rules, seat: int, worker: int, move: int, ctx: Context) -> None:
    player, action, item = state.seats[seat], kind_of(move), item_of(move)
    if action == Action.COLLECT:
        gain(state, seat, item, yield_of(player, rules, item, worker), ctx)
    elif action == Action.DRAW:
        draw_cards(state, seat, rules.gate_house_cards + player.perks.more_cards, ctx)
    elif action == Action.SELL:
        discard(state, seat, item)
        gain(state, seat, Goods.SILVER, rules.treasury_silver, ctx)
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
