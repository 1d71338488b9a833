"""The best use of each building but the Town Hall, from an imagined position."""

from simkit.games.raiders.components import Rules
from simkit.games.raiders.moves import Action
from simkit.games.raiders.planner.mind import HOPELESS, Choice, Outlook, Planner
from simkit.games.raiders.planner.outlook import (
    arm,
    closing,
    dismiss,
    draw,
    enlist,
    gain,
    holds,
    part_with,
    weigh,
)
from simkit.games.raiders.scoring import score
from simkit.games.raiders.state import AT_THE_BARRACKS, BY_SWAPPING, State
from simkit.games.raiders.terms import GOODS, Building, Goods, Worker
from simkit.games.raiders.village import can_offer, yield_of
from simkit.kit import avoids, copy, move_of, not_inlined


def imagine(me: Planner, start: Outlook) -> Outlook:
    copy(me.trial, start)
    return me.trial


def weigh_trial(me: Planner, choice: Choice, move: int) -> None:
    if not avoids(me, move):
        weigh(me, choice, move, me.trial)


@not_inlined
def try_building(
    state: State, rules: Rules, me: Planner, start: Outlook, building: int, worker: int, choice: Choice
) -> None:
    player = state.seats[state.actor]
    if building == Building.GATE_HOUSE:
        draw(me, imagine(me, start), rules.gate_house_cards + player.perks.more_cards)
        weigh_trial(me, choice, move_of(Action.DRAW))
    elif building == Building.TREASURY:
        _try_treasury(state, rules, me, start, choice)
    elif building == Building.BARRACKS:
        try_hires(state, rules, me, start, AT_THE_BARRACKS, choice)
    elif building == Building.ARMOURY:
        for goods, cost, armour in (
            (int(Goods.IRON), 1, rules.armour_for_iron),
            (int(Goods.SILVER), rules.silver_for_armour, 1),
        ):
            if start.goods[goods] >= cost:
                imagine(me, start).goods[goods] -= cost
                arm(rules, me, me.trial, armour)
                weigh_trial(me, choice, move_of(Action.BUY_ARMOUR, goods))
    elif building == Building.LONG_HOUSE:
        try_offerings(state, rules, me, start, 0, choice)
        if start.goods[Goods.LIVESTOCK] > 0:
            imagine(me, start).goods[Goods.LIVESTOCK] -= 1
            gain(state, me.trial, Goods.PROVISIONS, rules.long_house_provisions)
            weigh_trial(me, choice, move_of(Action.SLAUGHTER))
    else:
        goods = int(Goods.PROVISIONS if building == Building.MILL else Goods.SILVER)
        gain(state, imagine(me, start), goods, yield_of(player, rules, goods, worker))
        weigh_trial(me, choice, move_of(Action.COLLECT, goods))
        if building == Building.MILL and worker == Worker.WHITE:
            gain(state, imagine(me, start), Goods.GOLD, 1)
            weigh_trial(me, choice, move_of(Action.COLLECT, Goods.GOLD))


def _worst_card(state: State, me: Planner, outlook: Outlook) -> int:
    """Its place in the hand, or -1."""
    hand, worst, least = state.seats[state.actor].hand, -1, 1e9
    for place in range(len(hand)):
        value = me.survey.cards[hand[place]].in_hand if holds(outlook, place) else 1e9
        worst, least = (place, value) if value < least else (worst, least)
    return worst


def _try_treasury(state: State, rules: Rules, me: Planner, start: Outlook, choice: Choice) -> None:
    hand, first = state.seats[state.actor].hand, _worst_card(state, me, start)
    if first < 0:
        return
    part_with(me, imagine(me, start), first, hand[first])
    gain(state, me.trial, Goods.SILVER, rules.treasury_silver)
    weigh_trial(me, choice, move_of(Action.SELL, hand[first]))
    second = _worst_card(state, me, me.trial)
    if second >= 0 and state.supply[Goods.GOLD] > 0:
        me.trial.goods[Goods.SILVER] = start.goods[Goods.SILVER]
        part_with(me, me.trial, second, hand[second])
        gain(state, me.trial, Goods.GOLD, 1)
        weigh_trial(me, choice, move_of(Action.PAWN, hand[first]))


@not_inlined
def try_hires(state: State, rules: Rules, me: Planner, start: Outlook, terms: int, choice: Choice) -> None:
    player, survey = state.seats[state.actor], me.survey
    needs_room = start.crew >= rules.crew_limit or terms == BY_SWAPPING
    if needs_room and len(survey.weakest) == 0:
        return
    top, chosen, its_cost = HOPELESS, -1, 0
    for place in range(len(player.hand)):
        card = player.hand[place]
        row, value = rules.townsfolk[card], survey.cards[card]
        cost = max(0, row.cost - player.perks.cheaper_crew if terms == AT_THE_BARRACKS else terms)
        possible = holds(start, place) & (cost <= start.goods[Goods.SILVER]) & (not start.has_hero & row.hero)
        profit = value.as_crew - value.in_hand + survey.strength * row.strength
        profit -= cost * survey.prices[Goods.SILVER].next
        is_best = possible & (profit > top) & (not avoids(me, move_of(Action.HIRE, card)))
        top, chosen, its_cost = (profit, place, cost) if is_best else (top, chosen, its_cost)
    if chosen >= 0:
        trial, card = imagine(me, start), player.hand[chosen]
        trial.goods[Goods.SILVER] -= its_cost
        part_with(me, trial, chosen, card)
        enlist(rules, me, trial, card)
        if needs_room:
            dismiss(rules, me, trial, survey.weakest[0])
            trial.cards += terms == BY_SWAPPING
        weigh(me, choice, move_of(Action.HIRE, card), trial)


@not_inlined
def try_offerings(
    state: State, rules: Rules, me: Planner, start: Outlook, discount: int, choice: Choice
) -> None:
    for slot in range(len(state.on_show)):
        tile = rules.offerings[state.on_show[slot]]
        if discount == 0 and not can_offer(tile, start.goods, 0, 0):
            continue
        for discounted in range(GOODS if discount > 0 else 1):
            if start.offered >> slot & 1 or not can_offer(tile, start.goods, discounted, discount):
                continue
            if discount > 0 and tile.cost[discounted] == 0:
                continue
            trial = imagine(me, start)
            for goods in range(GOODS):
                trial.goods[goods] -= max(0, tile.cost[goods] - (discount if goods == discounted else 0))
            trial.offered |= 1 << slot
            trial.gained += me.survey.offering * tile.points + state.seats[state.actor].perks.per_offering
            if state.stack.size == 1 and state.last_turn == 0:
                trial.gained += closing(me, lead(state, rules))
            weigh_trial(me, choice, move_of(Action.OFFER, state.on_show[slot], discounted))


@not_inlined
def lead(state: State, rules: Rules) -> float:
    rival = 0
    for seat in range(state.players):
        if seat != state.actor:
            rival = max(rival, score(state, rules, seat))
    return float(score(state, rules, state.actor) - rival)
