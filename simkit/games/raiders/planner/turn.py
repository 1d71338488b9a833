"""Planning a turn: the best placement and taking together, against the best raid."""

from simkit.games.raiders.components import MAX_STRENGTH, Rules
from simkit.games.raiders.moves import Action
from simkit.games.raiders.planner.buildings import imagine, lead, try_building
from simkit.games.raiders.planner.deeds import try_town_hall
from simkit.games.raiders.planner.mind import HOPELESS, Choice, Outlook, Planner
from simkit.games.raiders.planner.outlook import closing, dismiss, worth
from simkit.games.raiders.planner.survey import impatience, valkyrie_gain
from simkit.games.raiders.raids import gold_due, provisions_due, strength_at
from simkit.games.raiders.state import Space, State
from simkit.games.raiders.terms import BUILDINGS, NO_WORKER, PLUNDER, VALKYRIE, Building, Goods, Site
from simkit.games.raiders.village import has_acted
from simkit.kit import Moves, avoids, best, consider, copy, is_among, item_of, kind_of, move_of, not_inlined


def best_use(
    state: State,
    rules: Rules,
    me: Planner,
    start: Outlook,
    if_skipped: float,
    building: int,
    worker: int,
    choice: Choice,
) -> None:
    choice.worth, choice.move = if_skipped, move_of(Action.SKIP)
    copy(choice.outlook, start)
    if has_acted(state, building):
        return
    if building == Building.TOWN_HALL:
        try_town_hall(state, rules, me, start, worker, choice)
    else:
        try_building(state, rules, me, start, building, worker, choice)


def plan_turn(state: State, rules: Rules, moves: Moves, me: Planner) -> int:
    now, placements = me.survey.now, me.placements
    idle = worth(me, now)
    for placement in placements:
        placement.worth = HOPELESS
    for move in moves:
        if kind_of(move) == Action.PLACE:
            best_use(state, rules, me, now, idle, item_of(move), now.worker, placements[item_of(move)])
        else:
            consider(me, move, _raid(state, rules, me, item_of(move)))
    top = least = HOPELESS
    for _ in range(me.breadth):
        building = 0
        for other in range(1, BUILDINGS):
            building = other if placements[other].worth > placements[building].worth else building
        least = max(least, placements[building].worth - me.lag)
        if placements[building].worth > least:
            top = _plan_taking(state, rules, me, building, top)
            placements[building].worth = HOPELESS
    if top > HOPELESS:
        consider(me, move_of(Action.PLACE, me.plan.placed, now.worker), top)
    me.plan.turn = state.turn
    return best(me)


def replan_taking(state: State, rules: Rules, me: Planner) -> int:
    placement = me.placements[state.placed]
    copy(placement.outlook, me.survey.now)
    placement.outlook.worker = state.village[state.placed]
    placement.worth = worth(me, placement.outlook)
    _plan_taking(state, rules, me, state.placed, HOPELESS)
    me.plan.turn = state.turn
    return me.plan.take


@not_inlined
def _plan_taking(state: State, rules: Rules, me: Planner, placed: int, top: float) -> float:
    """Try each taking after this placement. One that beats `top` becomes the plan."""
    placement, plan, choice = me.placements[placed], me.plan, me.choice
    start, workers = placement.outlook, me.survey.workers
    unmanned = placement.worth - workers[start.worker]
    for building in range(BUILDINGS):
        worker = state.village[building]
        if worker == NO_WORKER or building == placed:
            continue
        start.worker, take = worker, move_of(Action.TAKE, building, worker)
        idle = unmanned + workers[worker]  # roughly
        best_use(state, rules, me, start, idle, building, worker, choice)
        # A banned taking may be the only one, so it is put last and not left out.
        value = choice.worth - 1000 * avoids(me, take)
        if value > top:
            top, plan.placed, plan.first_use = value, placed, placement.move
            plan.take, plan.second_use = take, choice.move
    return top


@not_inlined
def _raid(state: State, rules: Rules, me: Planner, place: int) -> float:
    player, settlement = state.seats[state.actor], rules.settlements[place]
    after, space = imagine(me, me.survey.now), state.board[place][me.survey.best_space[place]]
    after.goods[Goods.PROVISIONS] -= provisions_due(player, settlement)
    after.goods[Goods.GOLD] -= gold_due(player, settlement)
    points = settlement.expected[min(strength_at(player, settlement), MAX_STRENGTH)]
    after.gained += me.survey.raiding * points + player.perks.raid_points[settlement.site]
    after.gained += me.eagerness * me.survey.horizon + me.late_eagerness * me.survey.more
    after.gained += impatience(state, me)
    take_spoils(state, rules, me, after, space)
    last_fortress = (
        settlement.site == Site.FORTRESS
        and state.unraided_sites[Site.FORTRESS] == rules.fortress_spaces_left + 1
    )
    if state.last_turn == 0 and (last_fortress or space.pieces[VALKYRIE] == state.valkyries_on_board):
        after.gained += closing(me, lead(state, rules) + points)
    return worth(me, after)


def take_spoils(state: State, rules: Rules, me: Planner, after: Outlook, space: Space) -> None:
    survey = me.survey
    for goods in PLUNDER:
        after.goods[goods] += space.pieces[goods]
    after.worker = space.worker
    deaths = min(space.pieces[VALKYRIE], len(survey.weakest))
    after.gained += valkyrie_gain(rules, me, state.seats[state.actor].valkyries, deaths)
    for rank in range(deaths):
        card = survey.weakest[rank]
        dismiss(rules, me, after, card)
        # What is left of to_lose, once the crew member's own worth is taken out, is the death effect.
        value = survey.cards[card]
        after.gained += value.as_crew + survey.strength * rules.townsfolk[card].strength - value.to_lose


def follow_plan(state: State, moves: Moves, me: Planner, step_is_take: bool, building: int) -> int:
    """The planned move, or -1 if there is none, or if the plan has met something new."""
    plan = me.plan
    if plan.turn != state.turn or plan.placed != state.placed:
        return -1
    if not step_is_take and building == plan.placed:
        planned = plan.first_use
        if kind_of(planned) in (Action.DRAW, Action.PLAY):
            plan.turn = 0
    elif step_is_take:
        planned = plan.take
    else:
        planned, plan.turn = plan.second_use, 0
    if not is_among(moves, planned):
        plan.turn = 0
        return -1
    if kind_of(planned) in (Action.OFFER, Action.SLAUGHTER):
        plan.turn = 0  # a new offering may be turned up, or a second action follow
    return planned
