"""The Town Hall actions that pick on rivals."""

from collections.abc import Iterator

from simkit.games.raiders.cards import from_hand, insert, to_hand
from simkit.games.raiders.components import Rules
from simkit.games.raiders.crew import change_armour
from simkit.games.raiders.goods import hand_over
from simkit.games.raiders.moves import Action
from simkit.games.raiders.state import ANY_PLUNDER, Player, State, Step
from simkit.games.raiders.terms import BUILDINGS, GOODS, NO_WORKER, PLUNDER, Goods
from simkit.games.raiders.village import admits
from simkit.kit import NONE, Context, amount_of, ask, ask_move, item_of, move_of, not_inlined, rivals_of


def collect_tribute(state: State, seat: int, count: int, ctx: Context) -> None:
    for rival in rivals_of(state, seat):
        for left in range(count, 0, -1):
            goods = ask(
                rival,
                Action.PAY,
                (each for each in range(Goods.GOLD) if state.seats[rival].goods[each] > 0),  # not plunder
                if_none=Action.SKIP,
                label=Step.TRIBUTE,
                about=(0, 1, left),
            )
            if goods == NONE:
                break
            hand_over(state, rival, seat, goods, 1, ctx)


def steal(state: State, seat: int, wanted: int, most: int, times: int, ctx: Context) -> None:
    """Each time, up to so many goods of one kind from one rival."""
    for left in range(times, 0, -1):
        theft = ask_move(
            seat,
            _thefts(state, seat, wanted),
            if_none=Action.SKIP,
            label=Step.STEAL,
            about=(wanted, most, left),
        )
        if theft == Action.SKIP:
            return
        goods, rival = item_of(theft), amount_of(theft)
        hand_over(state, rival, seat, goods, min(most, 1), ctx)
        for more in range(min(most - 1, state.seats[rival].goods[goods]), 0, -1):
            if ask_move(seat, Action.SKIP, theft, label=Step.STEAL_MORE, about=(goods, rival, more)) != theft:
                break
            hand_over(state, rival, seat, goods, 1, ctx)


def _thefts(state: State, seat: int, wanted: int) -> Iterator[int]:
    for rival in range(state.players):
        for goods in range(GOODS):
            is_wanted = goods in PLUNDER if wanted == ANY_PLUNDER else goods == wanted
            if rival != seat and is_wanted and state.seats[rival].goods[goods] > 0:
                yield move_of(Action.STEAL, goods, rival)


def disarm(state: State, rules: Rules, seat: int, armour: int, ctx: Context) -> None:
    move = ask_move(seat, _targets(state, seat, 1), if_none=Action.SKIP, label=Step.DISARM, about=(0, armour))
    if move != Action.SKIP:
        change_armour(state, rules, amount_of(move), -armour, ctx)


def _targets(state: State, seat: int, least_armour: int) -> Iterator[int]:
    for rival in range(state.players):
        if rival != seat and state.seats[rival].armour >= least_armour:
            yield move_of(Action.TARGET, 0, rival)


def swap_worker(state: State, seat: int) -> None:
    move = ask_move(seat, _worker_swaps(state, seat), if_none=Action.SKIP, label=Step.SWAP_WORKER)
    if move != Action.SKIP:
        building, rival = item_of(move), state.seats[amount_of(move)]
        state.village[building], rival.worker = rival.worker, state.village[building]


def _worker_swaps(state: State, seat: int) -> Iterator[int]:
    for rival in range(state.players):
        for building in range(BUILDINGS):
            has_a_worker = state.village[building] != NO_WORKER
            if rival != seat and has_a_worker and admits(building, state.seats[rival].worker):
                yield move_of(Action.SWAP_WORKER, building, rival)


def trade_cards(state: State, seat: int) -> None:
    move = ask_move(seat, _trades(state, seat), if_none=Action.SKIP, label=Step.TRADE)
    if move == Action.SKIP:
        return
    count, rival = item_of(move), amount_of(move)
    for trader in (seat, rival):
        player = state.seats[trader]
        for left in range(count, 0, -1):
            _set_aside(player, ask(trader, Action.PICK, player.hand, label=Step.PICK, about=(0, 0, left)))
    _exchange(state, seat, rival)


def _trades(state: State, seat: int) -> Iterator[int]:
    for rival in range(state.players):
        if rival != seat:
            for count in range(1, 1 + min(state.seats[seat].hand_size, state.seats[rival].hand_size)):
                yield move_of(Action.TRADE, count, rival)


def swap_hands(state: State, seat: int) -> None:
    rival = amount_of(ask_move(seat, _targets(state, seat, 0), label=Step.SWAP_HANDS))
    for player in (state.seats[seat], state.seats[rival]):
        while player.hand_size > 0:
            _set_aside(player, player.hand[0])
    _exchange(state, seat, rival)


@not_inlined
def _set_aside(player: Player, card: int) -> None:
    from_hand(player, card)
    insert(player.picked, card)
    player.picked_size += 1


@not_inlined
def _exchange(state: State, seat: int, rival: int) -> None:
    for giver, taker in ((seat, rival), (rival, seat)):
        for card in state.seats[giver].picked:
            to_hand(state.seats[taker], card)
        state.seats[giver].picked.clear()
        state.seats[giver].picked_size = 0
