"""The game from top to bottom: each turn is work or a raid."""

from simkit.games.raiders import raids, town_hall, village
from simkit.games.raiders.cards import discard
from simkit.games.raiders.components import Rules
from simkit.games.raiders.goods import lose
from simkit.games.raiders.moves import Action, Event
from simkit.games.raiders.scoring import check_for_the_end, finish
from simkit.games.raiders.set_up import choose_starting_hands, lay_out
from simkit.games.raiders.state import State, Step
from simkit.games.raiders.terms import NO_WORKER, Building, Goods
from simkit.kit import Context, amount_of, ask, ask_move, item_of, kind_of, note, turns


def play(state: State, rules: Rules, ctx: Context) -> None:
    lay_out(state, rules, ctx)
    choose_starting_hands(state, rules, ctx)
    for seat in turns(state):
        take_turn(state, rules, seat, ctx)
        check_for_the_end(state, rules, ctx)
        if state.turn == state.last_turn:
            finish(state, rules, ctx)
            return


def take_turn(state: State, rules: Rules, seat: int, ctx: Context) -> None:
    player = state.seats[seat]
    state.active, state.acted = seat, 0
    note(ctx, Event.TURN, seat)
    move = ask_move(
        seat,
        village.placements(state, player.worker),
        raids.open_raids(state, rules, player),
        if_none=Action.SKIP,
        label=Step.TURN,
    )
    if kind_of(move) == Action.RAID:
        raids.raid(state, rules, seat, item_of(move), ctx)
    elif kind_of(move) == Action.PLACE:
        building, worker = item_of(move), player.worker
        state.village[building], player.worker, state.placed = worker, NO_WORKER, building
        _activate(state, rules, seat, building, worker, ctx)
        move = ask_move(seat, village.takings(state), if_none=Action.SKIP, label=Step.TAKE)
        if move != Action.SKIP:
            building, worker = item_of(move), amount_of(move)
            state.village[building], player.worker = NO_WORKER, worker
            _activate(state, rules, seat, building, worker, ctx)

    lose(state, seat, Goods.SILVER, player.goods[Goods.SILVER] - rules.silver_limit, ctx)
    lose(state, seat, Goods.PROVISIONS, player.goods[Goods.PROVISIONS] - rules.provisions_limit, ctx)
    for left in range(player.hand_size - rules.hand_limit, 0, -1):
        discard(state, seat, ask(seat, Action.DISCARD, player.hand, label=Step.DISCARD, about=(0, 0, left)))


def _activate(state: State, rules: Rules, seat: int, building: int, worker: int, ctx: Context) -> None:
    if village.has_acted(state, building):
        return
    if building == Building.TOWN_HALL:
        town_hall.work(state, rules, seat, worker, ctx)
    else:
        village.work(state, rules, seat, building, worker, ctx)
