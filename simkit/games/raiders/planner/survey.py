"""Sizing up the table: how long is left, what things are worth, and which raids to work towards."""

from simkit.games.raiders.components import MAX_CREW, MAX_SETTLEMENTS, MAX_STRENGTH, Rules, Settlement
from simkit.games.raiders.moves import Action
from simkit.games.raiders.planner.appraisal import appraise
from simkit.games.raiders.planner.mind import HOPELESS, Planner, Raid
from simkit.games.raiders.planner.outlook import offering_promise, raid_promise
from simkit.games.raiders.raids import gold_due, provisions_due, strength_at
from simkit.games.raiders.state import Player, Space, State
from simkit.games.raiders.terms import GOODS, NO_WORKER, PLUNDER, SITES, VALKYRIE, Goods, Site, Worker
from simkit.kit import avoids, copy, move_of, not_inlined


@not_inlined
def take_stock(state: State, rules: Rules, me: Planner) -> None:
    survey, player = me.survey, state.seats[state.actor]
    survey.turn, survey.turns_left, survey.appraised = state.turn, _turns_left(state, rules, me), 0
    survey.horizon = survey.turns_left / (survey.turns_left + me.far_off)
    survey.time = (survey.turns_left - 1) * me.delay_per_turn
    survey.more = survey.turns_left / (survey.turns_left + me.few_turns)
    _set_weights(me)
    _set_prices(state, rules, me, player)
    catch_up(state, rules, me)
    _price_deaths(rules, me, player)
    _survey_raids(state, rules, me, player)


@not_inlined
def catch_up(state: State, rules: Rules, me: Planner) -> None:
    """Later in the same turn the prices still serve, but it may hold other things."""
    player = state.seats[state.actor]
    _look_at_self(me, player)
    for card in player.hand:
        appraise(state, rules, me, player, card)
    _rank_crew(state, rules, me, player)
    _survey_offerings(state, rules, me, player)


def _look_at_self(me: Planner, player: Player) -> None:
    now = me.survey.now
    copy(now.goods, player.goods)
    now.crew, now.strength, now.armour = len(player.crew), player.perks.strength, player.armour
    now.cards, now.worker, now.has_hero = player.hand_size, player.worker, player.perks.has_hero


def _turns_left(state: State, rules: Rules, me: Planner) -> float:
    if state.last_turn > 0:
        wait = (state.actor - state.active - 1) % state.players + 1
        return float((state.last_turn - state.turn - wait) // state.players + 1)
    fortresses = state.unraided_sites[Site.FORTRESS]
    by_raids = me.fortress_pace * max(0, fortresses - rules.fortress_spaces_left)
    by_raids += me.raid_pace * (sum(state.unraided_sites) - fortresses)
    for seat in range(state.players):
        by_raids -= me.stocked * state.seats[seat].goods[Goods.PROVISIONS]
    # The other two triggers seldom come first, so they count only when they are close.
    by_others = 3 * me.raid_pace * min(state.stack.size, state.valkyries_on_board)
    return 1 + max(0.0, min(by_raids, by_others)) / state.players


def _set_weights(me: Planner) -> None:
    survey, more = me.survey, me.survey.more
    survey.raiding, survey.offering = 1 + (me.raiding - 1) * more, 1 + (me.offering - 1) * more
    survey.armouring, survey.dying = 1 + (me.armouring - 1) * more, 1 + (me.dying - 1) * more
    survey.offering_hope = max(0.0, me.offering_hope + me.late_offering_hope * (1 - survey.horizon))
    survey.crew, survey.crew_glut = now_worth(me, me.crew, me.late_crew), me.crew_glut * survey.horizon
    survey.strength = now_worth(me, me.strength, me.late_strength)
    survey.strength_glut = me.strength_glut * survey.horizon


def now_worth(me: Planner, early: float, late: float) -> float:
    return max(0.0, early * me.survey.horizon + late * me.survey.more)


def _set_prices(state: State, rules: Rules, me: Planner, player: Player) -> None:
    survey = me.survey
    lates = (me.late_silver, me.late_provisions, me.late_gold, me.late_iron, me.late_livestock)
    uses = (me.silver, me.provisions, me.gold, me.iron, me.livestock)
    for goods in range(GOODS):
        price = survey.prices[goods]
        enough = (me.enough_silver, me.enough_provisions, me.enough_plunder)[min(goods, 2)]
        price.most = int(min(enough, (rules.silver_limit, rules.provisions_limit, 99)[min(goods, 2)]))
        price.final = (0.0, 0.0, 1.0, 1.0, 0.5)[goods] + player.perks.per_goods[goods]
        price.use = now_worth(me, uses[goods], lates[goods])
        price.glut = price.use / (2 * enough + 1)
        price.next = price.final + price.use - 2 * price.glut * min(player.goods[goods], price.most)
    survey.card = now_worth(me, me.card, me.late_card)
    survey.most_cards = int(min(me.enough_cards, rules.hand_limit))
    survey.card_glut = survey.card / (2 * me.enough_cards + 1)
    survey.workers[Worker.GREY] = now_worth(me, me.grey, me.late_grey)
    survey.workers[Worker.WHITE] = now_worth(me, me.white, me.late_white)
    armour, valkyries = rules.armour_track, rules.valkyrie_track
    survey.armour_top = armour[len(armour) - 1].points / max(1, len(armour) - 1)
    survey.valkyrie_top = valkyries[len(valkyries) - 1].points / max(1, len(valkyries) - 1)
    # Crew seldom outlive the cheaper sites, so those further on count for less until they are gone.
    nearer = 0
    for site in range(SITES):
        share = min(state.unraided_sites[site] / state.players, survey.turns_left / 2)
        survey.raids_ahead[site] = me.raid_perks * share / (1 + nearer / (2 * state.players))
        nearer += state.unraided_sites[site]


def _rank_crew(state: State, rules: Rules, me: Planner, player: Player) -> None:
    survey, weakest = me.survey, me.survey.weakest
    weakest.clear()
    for card in player.crew:
        appraise(state, rules, me, player, card)
        weakest.append(card)
        for place in range(len(weakest) - 1, 0, -1):
            one, other = weakest[place - 1], weakest[place]
            swap = survey.cards[other].to_lose < survey.cards[one].to_lose
            weakest[place - 1], weakest[place] = (other, one) if swap else (one, other)


def _price_deaths(rules: Rules, me: Planner, player: Player) -> None:
    survey, weakest, lost = me.survey, me.survey.weakest, 0.0
    for count in range(1, 1 + min(rules.largest_space, MAX_CREW)):
        # Past its present crew, it counts on losing those whom it has yet to hire.
        unhired = survey.crew + me.recruit * survey.strength
        lost += survey.cards[weakest[count - 1]].to_lose if count <= len(weakest) else unhired
        survey.deaths[count] = valkyrie_gain(rules, me, player.valkyries, count) - lost


def valkyrie_gain(rules: Rules, me: Planner, start: int, count: int) -> float:
    track = rules.valkyrie_track
    count = min(count, len(track) - 1 - start)
    points = track[start + count].points - track[start].points
    hope = min(1.0, me.valkyrie_hope * me.survey.horizon)
    return me.survey.dying * (points + hope * (count * me.survey.valkyrie_top - points))


def spoils_of(me: Planner, space: Space, crew: int) -> float:
    survey = me.survey
    value = survey.deaths[min(space.pieces[VALKYRIE], crew)] + survey.workers[space.worker]
    for goods in PLUNDER:
        value += space.pieces[goods] * survey.prices[goods].next
    return value


def _survey_raids(state: State, rules: Rules, me: Planner, player: Player) -> None:
    survey = me.survey
    white_in_play = False
    for worker in state.village:
        white_in_play |= worker == Worker.WHITE
    for seat in range(state.players):
        white_in_play |= state.seats[seat].worker == Worker.WHITE
    first, top, second, runner_up = MAX_SETTLEMENTS, 0.0, MAX_SETTLEMENTS, 0.0
    for place in range(len(rules.settlements)):
        settlement = rules.settlements[place]
        if state.unraided[place] == 0 or not (white_in_play | settlement.black | settlement.grey):
            continue
        if settlement.crew > len(player.crew) + 1 and runner_up > 0:
            continue  # too far off to displace those that it has found
        spoils, crew = HOPELESS, max(settlement.crew, len(player.crew))
        for number in range(len(settlement.spaces)):
            space = state.board[place][number]
            value = spoils_of(me, space, crew) + (2 * HOPELESS if space.worker == NO_WORKER else 0)
            survey.best_space[place] = number if value > spoils else survey.best_space[place]
            spoils = max(spoils, value)
        raid = me.candidates[place]
        _aim_at(me, player, settlement, raid, spoils + impatience(state, me))
        promise = raid.promise if not avoids(me, move_of(Action.RAID, place)) else 0
        second, runner_up = (place, promise) if promise > runner_up else (second, runner_up)
        first, top, second, runner_up = (
            (second, runner_up, first, top) if runner_up > top else (first, top, second, runner_up)
        )
    copy(survey.raids[0], me.candidates[first])
    survey.has_second_raid = runner_up > me.focus * top
    copy(survey.raids[1], me.candidates[second])


def _aim_at(me: Planner, player: Player, settlement: Settlement, raid: Raid, spoils: float) -> None:
    survey = me.survey
    provisions, gold = provisions_due(player, settlement), gold_due(player, settlement)
    raid.crew, raid.provisions, raid.gold = settlement.crew, provisions, gold
    for worker in range(NO_WORKER):
        raid.worker_delay[worker] = me.worker_delay if not settlement.admits[worker] else 0
    # Battle points are taken as a straight line, through the strength that it expects to bring.
    hired = int(max(0, settlement.crew - len(player.crew)) * me.recruit)
    strength = min(strength_at(player, settlement) + hired, MAX_STRENGTH - 3)
    raid.per_strength = (
        survey.raiding * (settlement.expected[strength + 3] - settlement.expected[strength]) / 3
    )
    points = survey.raiding * settlement.expected[strength] + player.perks.raid_points[settlement.site]
    cost = provisions * survey.prices[Goods.PROVISIONS].next + gold * survey.prices[Goods.GOLD].next
    raid.gain = spoils + points - cost + me.tempo * survey.horizon
    raid.gain -= raid.per_strength * (player.perks.strength + hired)
    raid.promise = raid_promise(me, survey.now, raid)


def _survey_offerings(state: State, rules: Rules, me: Planner, player: Player) -> None:
    gift, top = me.survey.gift, me.trifle
    gift.gain = 0
    for slot in range(len(state.on_show)):
        tile = rules.offerings[state.on_show[slot]]
        gain = me.survey.offering * tile.points + player.perks.per_offering
        for goods in range(GOODS):
            gain -= tile.cost[goods] * me.survey.prices[goods].next
        promise = offering_promise(me, me.survey.now, tile.cost, gain)
        if promise > top and not avoids(me, move_of(Action.OFFER, state.on_show[slot])):
            top, gift.slot, gift.gain = promise, slot, gain
            copy(gift.cost, tile.cost)


def impatience(state: State, me: Planner) -> float:
    """Without it, a table that finds no raid worth making would play for ever."""
    return max(0.0, state.turn / state.players - me.patience)
