"""Hiring and losing crew, and what their abilities add up to."""

from collections.abc import Iterator

from simkit.games.raiders.cards import from_hand, insert, is_repeat, remove, to_hand
from simkit.games.raiders.components import Rules
from simkit.games.raiders.goods import gain, pay
from simkit.games.raiders.moves import Action, Event, Points
from simkit.games.raiders.state import AT_THE_BARRACKS, BY_SWAPPING, Player, State, Step
from simkit.games.raiders.terms import Ability, Goods
from simkit.kit import (
    NONE,
    Context,
    Effect,
    amount_of,
    ask,
    ask_move,
    clear,
    item_of,
    move_of,
    not_inlined,
    note,
)

NOBODY = -1


@not_inlined
def muster(player: Player, rules: Rules) -> None:
    """Work out the perks again, after any change to the crew or to a track."""
    perks = player.perks
    clear(perks)
    perks.strength = player.armour
    for place in range(len(player.crew)):
        card = rules.townsfolk[player.crew[place]]
        perks.strength += card.strength
        perks.has_hero |= card.hero
        if rules.abilities_stack or not is_repeat(player.crew, place):
            for ability in card.ability:
                _add_ability(player, ability)


def _add_ability(player: Player, ability: Effect) -> None:
    perks, verb, amount = player.perks, ability.verb, ability.amount
    if verb == Ability.RAID_POINTS:
        perks.raid_points[ability.item] += amount
    elif verb == Ability.RAID_STRENGTH:
        perks.raid_strength[ability.item] += amount
    elif verb == Ability.FEWER_PROVISIONS:
        perks.fewer_provisions[ability.item] += amount
    elif verb == Ability.LESS_GOLD:
        perks.less_gold[ability.item] += amount
    elif verb == Ability.REROLL:
        perks.rerolls += amount
    elif verb == Ability.STRENGTH_BY_ARMOUR:
        perks.strength += amount * (player.armour // ability.other_amount)
    elif verb == Ability.STRENGTH_BY_CREW:
        perks.strength += amount * ((len(player.crew) - 1) // ability.other_amount)
    elif verb == Ability.STRENGTH_BY_VALKYRIES:
        perks.strength += amount * (player.valkyries // ability.other_amount)
    elif verb == Ability.END_POINTS:
        perks.end_points += amount
    elif verb == Ability.END_BY_GOODS:
        perks.per_goods[ability.item] += amount
    elif verb == Ability.END_BY_OFFERINGS:
        perks.per_offering += amount
    elif verb == Ability.MORE_CARDS:
        perks.more_cards += amount
    elif verb == Ability.MORE_PROVISIONS:
        perks.more_provisions += amount
    elif verb == Ability.MORE_SILVER:
        perks.more_silver += amount
    elif verb == Ability.CHEAPER_CREW:
        perks.cheaper_crew += amount
    elif verb == Ability.MORE_ACTIONS:
        perks.more_actions += amount


def change_armour(state: State, rules: Rules, seat: int, by: int, ctx: Context) -> None:
    player = state.seats[seat]
    player.armour = max(0, min(player.armour + by, len(rules.armour_track) - 1))
    muster(player, rules)
    note(ctx, Event.ARMOUR, seat, 0, player.armour)


def price(player: Player, rules: Rules, card: int, terms: int, leaving: int) -> int:
    """The silver for a hire. Whoever leaves does so first, and takes any discount along."""
    if terms != AT_THE_BARRACKS:
        return max(0, terms)
    discount = player.perks.cheaper_crew
    if discount > 0 and leaving != NOBODY:
        copies = 0
        for member in player.crew:
            copies += member == leaving
        if rules.abilities_stack or copies == 1:
            for ability in rules.townsfolk[leaving].ability:
                if ability.verb == Ability.CHEAPER_CREW:
                    discount -= ability.amount
    return max(0, rules.townsfolk[card].cost - discount)


def can_join(player: Player, rules: Rules, card: int, terms: int, leaving: int) -> bool:
    if leaving == NOBODY and (terms == BY_SWAPPING or len(player.crew) == rules.crew_limit):
        return False
    hero_stays = player.perks.has_hero and (leaving == NOBODY or not rules.townsfolk[leaving].hero)
    if hero_stays and rules.townsfolk[card].hero:
        return False
    return player.goods[Goods.SILVER] >= price(player, rules, card, terms, leaving)


@not_inlined
def hires(player: Player, rules: Rules, terms: int) -> Iterator[int]:
    for place in range(len(player.hand)):
        card = player.hand[place]
        if is_repeat(player.hand, place) or player.goods[Goods.SILVER] < price(
            player, rules, card, terms, NOBODY
        ):
            continue
        possible = can_join(player, rules, card, terms, NOBODY)
        if not possible:
            for member in player.crew:
                possible |= can_join(player, rules, card, terms, member)
        if possible:
            yield move_of(Action.HIRE, card)


@not_inlined
def _dismissals(player: Player, rules: Rules, card: int, terms: int) -> Iterator[int]:
    if can_join(player, rules, card, terms, NOBODY):
        yield Action.SKIP
    for place in range(len(player.crew)):
        if not is_repeat(player.crew, place) and can_join(player, rules, card, terms, player.crew[place]):
            yield move_of(Action.DISMISS, player.crew[place])


def hire(state: State, rules: Rules, seat: int, card: int, terms: int, ctx: Context) -> None:
    player = state.seats[seat]
    from_hand(player, card)
    state.in_play.append(card)
    move = ask_move(seat, _dismissals(player, rules, card, terms), label=Step.MAKE_ROOM, about=(card, terms))
    _join(state, rules, seat, terms, NOBODY if move == Action.SKIP else item_of(move), ctx)


@not_inlined
def _join(state: State, rules: Rules, seat: int, terms: int, leaving: int, ctx: Context) -> None:
    player, card = state.seats[seat], state.in_play.pop()
    pay(state, seat, Goods.SILVER, price(player, rules, card, terms, leaving), ctx)
    if leaving != NOBODY:
        remove(player.crew, leaving)
        if terms == BY_SWAPPING:
            to_hand(player, leaving)
            note(ctx, Event.RETURNED, seat, leaving)
        else:
            state.discards[leaving] += 1
    insert(player.crew, card)
    muster(player, rules)
    note(ctx, Event.HIRED, seat, card)


def lose_crew(state: State, rules: Rules, seat: int, card: int) -> None:
    """By any cause but a valkyrie: no track moves, and no ability fires."""
    remove(state.seats[seat].crew, card)
    state.discards[card] += 1
    muster(state.seats[seat], rules)


def die(state: State, rules: Rules, seat: int, card: int, ctx: Context) -> None:
    """A crew member falls to one of the player's own valkyries."""
    _fall(state, rules, seat, card, ctx)
    abilities = rules.townsfolk[card].ability
    for place in range(len(abilities) - 1, -1, -1):
        if abilities[place].verb == Ability.DEATH_AVENGED:
            _avenge(state, rules, seat, abilities[place].amount)


def _avenge(state: State, rules: Rules, seat: int, count: int) -> None:
    move = ask_move(
        seat, _rivals_with_crew(state, seat), if_none=Action.SKIP, label=Step.AVENGE, about=(0, count)
    )
    if move == Action.SKIP:
        return
    rival = amount_of(move)
    for left in range(count, 0, -1):
        crew = state.seats[rival].crew
        card = ask(rival, Action.LOSE, crew, if_none=Action.SKIP, label=Step.LOSE_CREW, about=(0, 0, left))
        if card == NONE:
            return
        lose_crew(state, rules, rival, card)


def _rivals_with_crew(state: State, seat: int) -> Iterator[int]:
    for rival in range(state.players):
        if rival != seat and len(state.seats[rival].crew) > 0:
            yield move_of(Action.TARGET, 0, rival)


@not_inlined
def _fall(state: State, rules: Rules, seat: int, card: int, ctx: Context) -> None:
    player = state.seats[seat]
    player.valkyries = min(player.valkyries + 1, len(rules.valkyrie_track) - 1)
    lose_crew(state, rules, seat, card)
    note(ctx, Event.VALKYRIE, seat, 0, player.valkyries)
    returns = False
    for ability in rules.townsfolk[card].ability:
        if ability.verb == Ability.DEATH_RETURNS:
            returns = True
        elif ability.verb == Ability.DEATH_GAINS:
            gain(state, seat, ability.item, ability.amount, ctx)
        elif ability.verb == Ability.DEATH_SCORES:
            player.points += ability.amount
            note(ctx, Event.SCORED, seat, Points.DEATHS, ability.amount)
    if returns:
        state.discards[card] -= 1
        to_hand(player, card)
        note(ctx, Event.RETURNED, seat, card)
