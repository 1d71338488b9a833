"""The flow of Raiders: which moves the task on top allows, and what follows each."""

from simkit.games.raiders import crew, raids, town_hall, village
from simkit.games.raiders.cards import discard, from_hand, list_each, put_under
from simkit.games.raiders.components import Rules
from simkit.games.raiders.goods import gain, lose
from simkit.games.raiders.moves import Action, Event
from simkit.games.raiders.scoring import check_for_the_end, finish
from simkit.games.raiders.set_up import end_deal, lay_out
from simkit.games.raiders.state import State, Step, current_task, push
from simkit.games.raiders.terms import Goods
from simkit.kit import Context, Moves, amount_of, item_of, kind_of, move_of, next_seat, not_inlined, note


def setup(state: State, rules: Rules, ctx: Context) -> None:
    lay_out(state, rules, ctx)
    advance(state, rules, ctx)


@not_inlined
def legal(state: State, rules: Rules, moves: Moves) -> None:
    task = current_task(state)
    step, player = task.step, state.seats[task.seat]
    if step == Step.USE:
        village.list_uses(state, rules, player, task.item, task.amount, moves)
    elif step == Step.TURN:
        village.list_placements(state, player.worker, moves)
        raids.list_raids(state, rules, player, moves)
    elif step == Step.TAKE:
        village.list_takes(state, moves)
    elif step == Step.MAKE_ROOM:
        crew.list_dismissals(player, rules, task.item, task.amount, moves)
    elif step == Step.LOOT:
        raids.list_spaces(state, rules, task.item, moves)
    elif step == Step.REROLL:
        raids.list_rerolls(state, moves)
    elif step in (Step.DIE, Step.LOSE_CREW):
        list_each(player.crew, Action.LOSE, moves)
    elif step in (Step.DISCARD, Step.RETURN_CARD):
        list_each(player.hand, Action.DISCARD if step == Step.DISCARD else Action.RETURN, moves)
    else:
        town_hall.list_choices(state, rules, task, moves)
    if len(moves) == 0:
        moves.append(move_of(Action.SKIP))  # an action with nothing to act on


@not_inlined
def apply(state: State, rules: Rules, move: int, ctx: Context) -> None:
    task, action, chosen = current_task(state), kind_of(move), item_of(move)
    step, seat, item, amount = task.step, task.seat, task.item, task.amount
    task.times -= 1
    if task.times == 0 or action == Action.SKIP:
        state.tasks.pop()
    if step == Step.MAKE_ROOM:
        crew.finish_hire(state, rules, seat, amount, crew.NOBODY if action == Action.SKIP else chosen, ctx)
    elif action == Action.SKIP:
        pass
    elif step == Step.USE:
        village.use(state, rules, seat, item, amount, move, ctx)
    elif action == Action.PLACE:
        village.place(state, seat, chosen)
    elif action == Action.TAKE:
        village.take(state, seat, chosen)
    elif action == Action.RAID:
        raids.begin_raid(state, rules, seat, chosen, ctx)
    elif action == Action.REROLL:
        raids.reroll(state, rules, seat, amount_of(move), ctx)
    elif action == Action.LOOT:
        raids.loot(state, rules, seat, item, amount_of(move), ctx)
    elif step == Step.DIE:
        crew.die(state, rules, seat, chosen, ctx)
    elif step == Step.LOSE_CREW:
        crew.lose_crew(state, rules, seat, chosen)
    elif action == Action.DISCARD:
        discard(state, seat, chosen)
    elif action == Action.RETURN:
        from_hand(state.seats[seat], chosen)
        put_under(state.deck, chosen)
    else:
        town_hall.choose(state, rules, step, seat, amount, move, ctx)
    if current_task(state).step >= Step.END_DEAL:
        advance(state, rules, ctx)
    else:
        state.actor = current_task(state).seat


@not_inlined
def advance(state: State, rules: Rules, ctx: Context) -> None:
    """Do the tasks that need no decision, up to one that does, or to the end."""
    while not state.over and current_task(state).step >= Step.END_DEAL:
        task = state.tasks.pop()
        step, seat, item, amount = task.step, task.seat, task.item, task.amount
        if step == Step.LIMITS:
            _apply_limits(state, rules, seat, ctx)
        elif step == Step.END_TURN:
            _end_turn(state, rules, ctx)
        elif step == Step.DEED:
            town_hall.do_deed(state, rules, seat, item, amount, ctx)
        elif step == Step.BATTLE:
            raids.battle(state, rules, seat, item, ctx)
        elif step == Step.GAIN:
            gain(state, seat, item, amount, ctx)
        elif step == Step.FINISH_TRADE:
            town_hall.finish_trade(state, seat, item)
        else:
            end_deal(state, ctx)
            begin_turn(state, 0, ctx)
    if not state.over:
        state.actor = current_task(state).seat


def begin_turn(state: State, seat: int, ctx: Context) -> None:
    state.turn += 1
    state.active, state.acted = seat, 0
    note(ctx, Event.TURN, seat)
    push(state, Step.LIMITS, seat)
    push(state, Step.TURN, seat)


def _apply_limits(state: State, rules: Rules, seat: int, ctx: Context) -> None:
    player = state.seats[seat]
    lose(state, seat, Goods.SILVER, player.goods[Goods.SILVER] - rules.silver_limit, ctx)
    lose(state, seat, Goods.PROVISIONS, player.goods[Goods.PROVISIONS] - rules.provisions_limit, ctx)
    push(state, Step.END_TURN, seat)
    push(state, Step.DISCARD, seat, 0, 0, player.hand_size - rules.hand_limit)


def _end_turn(state: State, rules: Rules, ctx: Context) -> None:
    check_for_the_end(state, rules, ctx)
    if state.turn == state.last_turn:
        finish(state, rules, ctx)
    else:
        begin_turn(state, next_seat(state, state.active), ctx)
