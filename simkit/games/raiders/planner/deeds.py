"""The best card to play at the Town Hall, from an imagined position."""

from simkit.games.raiders.cards import is_repeat
from simkit.games.raiders.components import Rules
from simkit.games.raiders.moves import Action
from simkit.games.raiders.planner.appraisal import harm
from simkit.games.raiders.planner.buildings import try_building, try_hires, try_offerings
from simkit.games.raiders.planner.mind import HOPELESS, Choice, Outlook, Planner
from simkit.games.raiders.planner.outlook import arm, dismiss, draw, gain, holds, part_with, weigh
from simkit.games.raiders.state import BY_SWAPPING, State
from simkit.games.raiders.terms import BUILDINGS, NO_WORKER, PLUNDER, Building, Deed, Goods
from simkit.games.raiders.village import admits, can_play, has_acted
from simkit.kit import Effect, avoids, copy, move_of, not_inlined

_IDLE = (Deed.NEW_OFFERINGS, Deed.TRADE_CARDS, Deed.SWAP_HANDS)  # it cannot tell what these would bring


@not_inlined
def try_town_hall(
    state: State, rules: Rules, me: Planner, start: Outlook, worker: int, choice: Choice
) -> None:
    hand, after = state.seats[state.actor].hand, me.deed
    for place in range(len(hand)):
        card, move = rules.townsfolk[hand[place]], move_of(Action.PLAY, hand[place])
        tried = is_repeat(hand, place) and holds(start, place - 1)
        if (
            tried
            or not holds(start, place)
            or not can_play(card, start.goods, start.crew)
            or avoids(me, move)
        ):
            continue
        if len(card.action) == 1 and card.action[0].verb in _IDLE:
            continue
        copy(after, start)
        part_with(me, after, place, hand[place])
        for deed in card.action:
            _imagine_deed(state, rules, me, after, deed, worker)
        weigh(me, choice, move, after)


def _imagine_deed(state: State, rules: Rules, me: Planner, after: Outlook, deed: Effect, worker: int) -> None:
    verb, amount = deed.verb, deed.amount
    if verb == Deed.GAIN:
        gain(state, after, deed.item, amount)
    elif verb == Deed.GAIN_ARMOUR:
        arm(rules, me, after, amount)
    elif verb == Deed.DRAW:
        draw(me, after, amount)
    elif verb == Deed.EXCHANGE:
        if after.goods[deed.item] >= amount:
            after.goods[deed.item] -= amount
            gain(state, after, deed.other, deed.other_amount)
    elif verb <= Deed.TRIBUTE:
        _imagine_attack(state, me, after, deed)
    elif verb == Deed.SACRIFICE:
        if len(me.survey.weakest) > 0:
            dismiss(rules, me, after, me.survey.weakest[0])
            gain(state, after, Goods.GOLD if state.supply[Goods.GOLD] > 0 else Goods.IRON, amount)
    elif verb == Deed.SWAP_WORKER:
        for seat in range(state.players):
            if seat != state.actor and state.seats[seat].worker != NO_WORKER:
                after.gained += harm(state, me, me.survey.workers[state.seats[seat].worker]) / 2
    elif verb in (Deed.SWAP_CREW, Deed.HIRE, Deed.OFFER, Deed.ANY_BUILDING):
        _imagine_best_of(state, rules, me, after, deed, worker)


def _imagine_attack(state: State, me: Planner, after: Outlook, deed: Effect) -> None:
    prices, verb, top, stolen, kind = me.survey.prices, deed.verb, 0.0, 0, deed.item
    for seat in range(state.players):
        if seat == state.actor:
            continue
        rival = state.seats[seat]
        if verb == Deed.RIVALS_LOSE:
            after.gained += harm(state, me, min(deed.amount, rival.goods[kind]) * prices[kind].use)
        elif verb == Deed.TRIBUTE:
            paid = int(rival.goods[Goods.SILVER] < rival.goods[Goods.PROVISIONS])  # what they have more of
            after.goods[paid] += min(deed.amount, rival.goods[paid])
            after.gained += harm(state, me, min(deed.amount, rival.goods[paid]) * prices[paid].use)
        elif verb == Deed.DISARM:
            top = max(top, min(deed.amount, rival.armour) * (me.survey.armour_top + me.survey.strength))
        elif verb == Deed.STEAL:
            stolen = max(stolen, min(deed.amount, rival.goods[kind]))
            top = stolen * prices[kind].next
        else:
            for goods in PLUNDER:
                if min(deed.amount, rival.goods[goods]) * prices[goods].next > top:
                    stolen, kind = min(deed.amount, rival.goods[goods]), goods
                    top = stolen * prices[goods].next
    after.goods[kind] += stolen
    after.gained += harm(state, me, top)


@not_inlined
def _imagine_best_of(
    state: State, rules: Rules, me: Planner, after: Outlook, deed: Effect, worker: int
) -> None:
    """A deed that leads to a further choice."""
    visit = me.visit
    visit.worth = HOPELESS
    if deed.verb == Deed.OFFER:
        try_offerings(state, rules, me, after, deed.amount, visit)
    elif deed.verb == Deed.ANY_BUILDING:
        for building in range(BUILDINGS):
            if building != Building.TOWN_HALL and admits(building, worker) and not has_acted(state, building):
                try_building(state, rules, me, after, building, worker, visit)
    else:
        try_hires(state, rules, me, after, deed.amount if deed.verb == Deed.HIRE else BY_SWAPPING, visit)
    if visit.worth > HOPELESS:
        copy(after, visit.outlook)
