"""A simple player of Raiders: it takes whatever gains most right now, at fixed prices."""

from simkit.games.raiders.components import MAX_STRENGTH, Rules, Townsfolk
from simkit.games.raiders.moves import Action
from simkit.games.raiders.raids import strength_at
from simkit.games.raiders.state import Player, State, Step
from simkit.games.raiders.terms import PLUNDER, Building, Deed, Goods, Worker
from simkit.games.raiders.village import can_offer, yield_of
from simkit.kit import Me, Moves, amount_of, below, item_of, kind_of, question

_RAID, _HIRE, _CARD = 1000, 50, 4  # gains are in tenths of a point
_PRICES = (6, 9, 12, 10, 6)  # by Goods


def greedy(state: State, rules: Rules, moves: Moves, me: Me) -> int:
    player = state.seats[state.actor]
    choice, top, ties = 0, -(2**40), 0
    for move in moves:
        gain = _gain(state, rules, player, move)
        ties = 1 if gain > top else ties + (gain == top)
        if gain > top or (gain == top and below(me.stream, ties) == 0):
            choice, top = move, gain
    return choice


def _goods(state: State, rules: Rules, player: Player, goods: int, amount: int) -> int:
    """Only what the supply has, and what can be kept, counts."""
    limit = rules.silver_limit if goods == Goods.SILVER else rules.provisions_limit
    room = amount if goods >= Goods.GOLD else max(0, limit - player.goods[goods])
    return _PRICES[goods] * min(amount, room, state.supply[goods])


def _action(state: State, rules: Rules, player: Player, card: Townsfolk) -> int:
    gain = -2 * _CARD
    for deed in card.action:
        if deed.verb == Deed.GAIN:
            gain += _goods(state, rules, player, deed.item, deed.amount)
        elif deed.verb == Deed.EXCHANGE:
            gain += (
                _goods(state, rules, player, deed.other, deed.other_amount) - _PRICES[deed.item] * deed.amount
            )
        else:
            gain += _PRICES[Goods.IRON]  # it does not look further
    return gain


def _building(state: State, rules: Rules, player: Player, building: int, worker: int) -> int:
    """Roughly, the gain of the building's best use."""
    if building == Building.MILL:
        provisions = _goods(
            state, rules, player, Goods.PROVISIONS, yield_of(player, rules, Goods.PROVISIONS, worker)
        )
        return max(provisions, _goods(state, rules, player, Goods.GOLD, 1) if worker == Worker.WHITE else 0)
    if building == Building.SILVERSMITH:
        return _goods(state, rules, player, Goods.SILVER, yield_of(player, rules, Goods.SILVER, worker))
    if building == Building.GATE_HOUSE:
        return _CARD * rules.gate_house_cards * (2 if player.hand_size < 3 else player.hand_size < 7)
    if building == Building.BARRACKS:
        affordable = False
        for card in player.hand:
            affordable |= rules.townsfolk[card].cost - player.perks.cheaper_crew <= player.goods[Goods.SILVER]
        return _HIRE * (affordable & (len(player.crew) < rules.crew_limit))
    if building == Building.ARMOURY:
        return 10 * ((player.goods[Goods.IRON] > 0) & (player.armour < len(rules.armour_track) - 1))
    if building == Building.LONG_HOUSE:
        points = 0
        for tile in state.on_show:
            points = max(
                points,
                rules.offerings[tile].points if can_offer(rules.offerings[tile], player.goods, 0, 0) else 0,
            )
        return max(6 * points, 5 if player.goods[Goods.LIVESTOCK] > 0 else 0)
    return 5 if player.hand_size > 2 else 0


def _gain(state: State, rules: Rules, player: Player, move: int) -> int:
    action, item, amount = kind_of(move), item_of(move), amount_of(move)
    if action in (Action.PLACE, Action.TAKE):
        return _building(state, rules, player, item, amount) + (3 * amount if action == Action.TAKE else 0)
    if action == Action.SKIP:
        return 0
    if action == Action.RAID:
        settlement = rules.settlements[item]
        return _RAID + int(10 * settlement.expected[min(strength_at(player, settlement), MAX_STRENGTH)])
    if action == Action.COLLECT:
        asked = question(state)
        return _goods(
            state,
            rules,
            player,
            item,
            yield_of(player, rules, item, asked.about[1]) if asked.label == Step.USE else 1,
        )
    if action == Action.HIRE:
        return (10 + rules.townsfolk[item].strength) * (1 if len(player.crew) < rules.crew_limit else -1)
    if action == Action.PLAY:
        return _action(state, rules, player, rules.townsfolk[item])
    if action in (Action.SELL, Action.PAWN):
        takings = _goods(state, rules, player, Goods.SILVER, rules.treasury_silver)
        takings = takings if action == Action.SELL else _goods(state, rules, player, Goods.GOLD, 1) - _CARD
        return takings - _CARD - rules.townsfolk[item].strength - (20 if player.hand_size <= 2 else 0)
    if action in (Action.DISMISS, Action.LOSE, Action.DISCARD, Action.RETURN, Action.PICK):
        return -1 - rules.townsfolk[item].strength
    if action == Action.OFFER:
        return 10 * rules.offerings[item].points
    if action == Action.BUY_ARMOUR:
        if player.armour >= len(rules.armour_track) - 1:
            return -1
        return 1 if item == Goods.IRON else player.goods[item] - 7
    if action == Action.SLAUGHTER:
        return (
            _goods(state, rules, player, Goods.PROVISIONS, rules.long_house_provisions)
            - _PRICES[Goods.LIVESTOCK]
        )
    if action == Action.LOOT:
        space, plunder = state.board[question(state).about[0]][amount - 1], 0
        for goods in PLUNDER:
            plunder += _PRICES[goods] * space.pieces[goods]
        return plunder + space.worker
    if action == Action.REROLL:
        return sum(rules.die) - len(rules.die) * amount
    if action in (Action.STEAL, Action.PAY):
        return _PRICES[item] if action == Action.STEAL else -_PRICES[item]
    if action == Action.VISIT:
        return _building(state, rules, player, item, state.hall_worker)
    return 1
