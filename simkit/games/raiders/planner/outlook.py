"""What an imagined position is worth, and the simple ways in which it changes."""

from simkit.games.raiders.components import Rules
from simkit.games.raiders.planner.mind import Choice, Outlook, Planner, Raid
from simkit.games.raiders.state import State
from simkit.games.raiders.terms import GOODS, Goods
from simkit.kit import Array, copy, not_inlined


@not_inlined
def worth(me: Planner, outlook: Outlook) -> float:
    survey = me.survey
    value = outlook.gained + survey.workers[outlook.worker] + survey.strength * outlook.strength
    value -= survey.crew_glut * outlook.crew * outlook.crew
    value -= survey.strength_glut * outlook.strength * outlook.strength
    for goods in range(GOODS):
        price, held = survey.prices[goods], outlook.goods[goods]
        useful = min(held, price.most)
        value += held * price.final + useful * (price.use - useful * price.glut)
    value -= 0.5 * (outlook.goods[Goods.LIVESTOCK] & 1) * (1 - survey.horizon)  # only pairs score
    cards = min(outlook.cards, survey.most_cards)
    value += cards * (survey.card - cards * survey.card_glut)
    raid, gift = max(0.0, raid_promise(me, outlook, survey.raids[0])), survey.gift
    if survey.has_second_raid:
        raid = max(raid, raid_promise(me, outlook, survey.raids[1]))
    if gift.gain > 0:
        gain = gift.gain if outlook.offered >> gift.slot & 1 == 0 else 0
        value += survey.offering_hope * offering_promise(me, outlook, gift.cost, gain)
    return value + me.raid_hope * raid


def raid_promise(me: Planner, outlook: Outlook, raid: Raid) -> float:
    """A raid's gain, shrunk by how long it would take to get ready."""
    goods, hires = outlook.goods, max(0.0, raid.crew - outlook.crew)
    delay = (
        me.provision_delay * max(0.0, raid.provisions - goods[Goods.PROVISIONS])
        + me.gold_delay * max(0.0, raid.gold - goods[Goods.GOLD])
        + me.crew_delay * (hires + max(0.0, hires - outlook.cards))
        + me.silver_delay * max(0.0, hires * me.wage - goods[Goods.SILVER])
        + raid.worker_delay[outlook.worker]
    )
    gain = raid.gain + raid.per_strength * (outlook.strength + hires * me.recruit)
    in_time = delay <= me.survey.time
    return in_time * gain / (1 + delay + (me.unready if delay > 0 else 0))


def offering_promise(me: Planner, outlook: Outlook, cost: Array[int], gain: float) -> float:
    lacking = 0
    for goods in range(GOODS):
        lacking += max(0, cost[goods] - outlook.goods[goods])
    return (gain if lacking < me.survey.turns_left else 0) / (1 + me.offering_delay * lacking)


def weigh(me: Planner, choice: Choice, move: int, outlook: Outlook) -> None:
    """Keep this move if it leads somewhere better than those tried before."""
    value = worth(me, outlook)
    if value > choice.worth:
        choice.worth, choice.move = value, move
        copy(choice.outlook, outlook)


def gain(state: State, outlook: Outlook, goods: int, amount: int) -> None:
    outlook.goods[goods] += min(amount, state.supply[goods])


def draw(me: Planner, outlook: Outlook, count: int) -> None:
    outlook.cards += count
    outlook.gained += count * me.fresh_card * me.survey.horizon


def holds(outlook: Outlook, place: int) -> bool:
    return outlook.spent >> min(place, 62) & 1 == 0


def part_with(me: Planner, outlook: Outlook, place: int, card: int) -> None:
    """The card at this place in the hand leaves it."""
    outlook.spent |= 1 << min(place, 62)
    outlook.cards -= 1
    outlook.gained -= me.survey.cards[card].in_hand


def enlist(rules: Rules, me: Planner, outlook: Outlook, card: int) -> None:
    outlook.crew += 1
    outlook.strength += rules.townsfolk[card].strength
    outlook.has_hero |= rules.townsfolk[card].hero
    outlook.gained += me.survey.cards[card].as_crew


def dismiss(rules: Rules, me: Planner, outlook: Outlook, card: int) -> None:
    outlook.crew -= 1
    outlook.strength = max(0, outlook.strength - rules.townsfolk[card].strength)
    outlook.has_hero &= not rules.townsfolk[card].hero
    outlook.gained -= me.survey.cards[card].as_crew


def arm(rules: Rules, me: Planner, outlook: Outlook, by: int) -> None:
    track = rules.armour_track
    by = min(by, len(track) - 1 - outlook.armour)
    points = track[outlook.armour + by].points - track[outlook.armour].points
    hope = min(1.0, me.armour_hope * me.survey.horizon)
    outlook.gained += me.survey.armouring * (points + hope * (by * me.survey.armour_top - points))
    outlook.armour += by
    outlook.strength += by


def closing(me: Planner, lead: float) -> float:
    """Ending the game is good for whoever is ahead."""
    return me.closing * max(-10.0, min(lead, 10.0))
