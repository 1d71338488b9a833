"""Raiding: pay, roll, score, take a space, and lose crew to its valkyries."""

from collections.abc import Iterator

from simkit.games.raiders.cards import insert, is_repeat, remove
from simkit.games.raiders.components import Rules, Settlement, battle_points
from simkit.games.raiders.crew import die
from simkit.games.raiders.goods import pay
from simkit.games.raiders.moves import Action, Event, Points
from simkit.games.raiders.state import Player, Source, State, Step
from simkit.games.raiders.terms import NO_WORKER, PLUNDER, VALKYRIE, Goods
from simkit.kit import NONE, Context, amount_of, ask, ask_move, clear, move_of, not_inlined, note, pick


def provisions_due(player: Player, settlement: Settlement) -> int:
    return max(0, settlement.provisions - player.perks.fewer_provisions[settlement.site])


def gold_due(player: Player, settlement: Settlement) -> int:
    return max(0, settlement.gold - player.perks.less_gold[settlement.site])


def strength_at(player: Player, settlement: Settlement) -> int:
    """Before the dice."""
    return player.perks.strength + player.perks.raid_strength[settlement.site]


def open_raids(state: State, rules: Rules, player: Player) -> Iterator[int]:
    if len(player.crew) < rules._smallest_raid:
        return
    for place in range(len(rules.settlements)):
        settlement = rules.settlements[place]
        # & and not `and`: ten unpredictable branches cost more than the tests that they would save.
        allowed = (
            (state.unraided[place] > 0)
            & settlement.admits[player.worker]
            & (len(player.crew) >= settlement.crew)
        )
        allowed &= player.goods[Goods.PROVISIONS] >= provisions_due(player, settlement)
        allowed &= player.goods[Goods.GOLD] >= gold_due(player, settlement)
        yield move_of(Action.RAID, place) if allowed else NONE


def raid(state: State, rules: Rules, seat: int, place: int, ctx: Context) -> None:
    player = state.seats[seat]
    _set_sail(state, rules, seat, place, ctx)
    for left in range(player.perks.rerolls if rules.settlements[place].dice > 0 else 0, 0, -1):
        move = ask_move(seat, Action.SKIP, _rerolls(state), label=Step.REROLL, about=(place, 0, left))
        if move == Action.SKIP:
            break
        remove(state.dice, amount_of(move))
        roll(state, rules, seat, ctx)
    _battle(state, rules, seat, place, ctx)
    move = ask_move(seat, _spaces(state, rules, place), label=Step.LOOT, about=place)
    valkyries = _loot(state, rules, seat, place, amount_of(move), ctx)
    for left in range(min(valkyries, len(player.crew)), 0, -1):
        die(state, rules, seat, ask(seat, Action.LOSE, player.crew, label=Step.DIE, about=(0, 0, left)), ctx)


@not_inlined
def _set_sail(state: State, rules: Rules, seat: int, place: int, ctx: Context) -> None:
    player, settlement = state.seats[seat], rules.settlements[place]
    note(ctx, Event.RAIDED, seat, place)
    state.raiders[player.worker] += 1
    player.worker = NO_WORKER
    pay(state, seat, Goods.PROVISIONS, provisions_due(player, settlement), ctx)
    pay(state, seat, Goods.GOLD, gold_due(player, settlement), ctx)
    for _ in range(settlement.dice):
        roll(state, rules, seat, ctx)


def roll(state: State, rules: Rules, seat: int, ctx: Context) -> None:
    pips = pick(ctx.chance[Source.DICE], rules.die)
    insert(state.dice, pips)
    note(ctx, Event.ROLLED, seat, pips)


def _rerolls(state: State) -> Iterator[int]:
    for place in range(len(state.dice)):
        if not is_repeat(state.dice, place):
            yield move_of(Action.REROLL, 0, state.dice[place])


@not_inlined
def _battle(state: State, rules: Rules, seat: int, place: int, ctx: Context) -> None:
    player, settlement = state.seats[seat], rules.settlements[place]
    strength = strength_at(player, settlement) + sum(state.dice)
    state.dice.clear()
    points, bonus = battle_points(settlement, strength), player.perks.raid_points[settlement.site]
    player.points += points + bonus
    if settlement.dice > 0:
        note(ctx, Event.FOUGHT, seat, 0, strength)
    note(ctx, Event.SCORED, seat, Points.RAIDS, points)
    if bonus > 0:
        note(ctx, Event.SCORED, seat, Points.RAID_BONUSES, bonus)


def _spaces(state: State, rules: Rules, place: int) -> Iterator[int]:
    for space in range(len(rules.settlements[place].spaces)):
        yield move_of(Action.LOOT, 0, space + 1) if state.board[place][space].worker != NO_WORKER else NONE


@not_inlined
def _loot(state: State, rules: Rules, seat: int, place: int, number: int, ctx: Context) -> int:
    """Returns how many valkyries the space held."""
    player, space = state.seats[seat], state.board[place][number - 1]
    for goods in PLUNDER:
        player.goods[goods] += space.pieces[goods]
        note(ctx, Event.LOOTED, seat, goods, space.pieces[goods])
    valkyries = space.pieces[VALKYRIE]
    note(ctx, Event.LOOTED, seat, VALKYRIE, valkyries)
    state.valkyries_on_board -= valkyries
    state.supply[VALKYRIE] += valkyries
    player.worker, space.worker = space.worker, NO_WORKER
    note(ctx, Event.NEW_WORKER, seat, player.worker)
    clear(space.pieces)
    state.unraided[place] -= 1
    state.unraided_sites[rules.settlements[place].site] -= 1
    return valkyries
