"""The planner's parameters and memory. Values are in victory points unless they say otherwise."""

from typing import Any

from simkit.games.raiders.components import MAX_CREW, MAX_KINDS, MAX_SETTLEMENTS
from simkit.games.raiders.terms import BUILDINGS, GOODS, NO_WORKER, SITES
from simkit.kit import Array, Int64, List, Me, Record, field, parameter

HOPELESS = -1e9


class Outlook(Record):
    """The planner's own position, as it would be after some moves."""

    gained: float  # the value of all that changed and has no field here
    spent: Int64  # a bit for each place in the hand whose card has gone
    offered: int  # a bit for each offering on show that it has made
    goods: Array[int] = field(GOODS)
    crew: int
    strength: int
    armour: int
    cards: int
    worker: int
    has_hero: bool


class Choice(Record):
    """The best move tried so far, and where it leads."""

    worth: float
    move: Int64
    outlook: Outlook


class Raid(Record):
    """One to work towards."""

    crew: float
    provisions: float
    gold: float
    gain: float  # net of its cost, and as if the crew had no strength
    per_strength: float
    promise: float
    worker_delay: Array[float] = field(NO_WORKER + 1)


class Gift(Record):
    """The offering to work towards."""

    slot: int
    cost: Array[int] = field(GOODS)
    gain: float


class Price(Record):
    """n goods are worth n * final + m * (use - m * glut), where m is n, up to `most`."""

    final: float
    use: float
    glut: float
    most: int
    next: float  # of one more


class Card(Record):
    as_crew: float
    in_hand: float  # on top of what any card is worth
    to_lose: float  # as crew, less what its death gives


class Survey(Record):
    turn: int  # when it was made
    turns_left: float  # of its own, after this one
    time: float  # the longest delay after which a raid could still be made
    horizon: float  # 1 while the end is far off, and 0 on the last turn
    more: float  # 1 while it has a few turns to come, and 0 on the last
    raiding: float  # these four weights all come to 1 at the end, where a point is a point
    offering: float
    armouring: float
    dying: float
    offering_hope: float
    crew: float
    crew_glut: float
    strength_glut: float
    card: float
    card_glut: float
    most_cards: int
    strength: float
    armour_top: float  # the track's points for each place, if they rose evenly
    valkyrie_top: float
    appraised: Int64  # a bit for each kind of card whose values are up to date
    now: Outlook
    prices: Array[Price] = field(GOODS)
    workers: Array[float] = field(NO_WORKER + 1)
    raids_ahead: Array[float] = field(SITES)
    raids: Array[Raid] = field(2)  # the two that it works towards
    has_second_raid: bool
    gift: Gift
    best_space: Array[int] = field(MAX_SETTLEMENTS)
    weakest: List[int] = field(MAX_CREW)  # the crew, in the order that it would let them die
    deaths: Array[float] = field(MAX_CREW + 1)  # what so many valkyries would gain, or cost
    cards: Array[Card] = field(MAX_KINDS)


class Plan(Record):
    turn: int
    placed: int
    first_use: Int64
    take: Int64
    second_use: Int64


def _value(default: float, help: str) -> Any:
    return parameter(default, help, high=50)


def _extra(default: float, what: str, most: float = 1) -> Any:
    return parameter(default, f"added to {what} until its last few turns", low=-most, high=most)


class Planner(Me):
    raiding: float = _value(1.2, "weight of battle points")
    offering: float = _value(0.919, "weight of offerings' points")
    armouring: float = _value(1.25, "weight of the armour track")
    dying: float = _value(1.8, "weight of the valkyrie track")
    lag: float = parameter(0.8, "a placement this far behind the best is not looked into", low=0.01, high=50)
    breadth: int = parameter(2, "placements for which it tries every taking", low=1, high=BUILDINGS)

    silver: float = _value(1.54, "a first silver")
    provisions: float = _value(2.4, "a first provision")
    gold: float = _value(1.22, "a first gold, beyond its final point")
    iron: float = _value(0.307, "a first iron, beyond its final point")
    livestock: float = _value(0.116, "a first livestock, beyond its final half point")
    enough_silver: float = _value(11.4, "the stock at which more silver is of no use")
    enough_provisions: float = _value(18.5, "the same for provisions")
    enough_plunder: float = _value(5.5, "the same for each kind of plunder")
    card: float = _value(1.4, "a first card in hand")
    enough_cards: float = _value(5.63, "the hand size at which more cards are of no use")
    fresh_card: float = _value(0.73, "what an unseen card is expected to add to that")
    hire_hope: float = _value(0.117, "the part of a hire's profit that a card has while in hand")
    play_hope: float = _value(0.0688, "the same for its Town Hall action")
    grey: float = _value(0.705, "holding a grey worker")
    white: float = _value(0.601, "holding a white worker")

    crew: float = _value(5.27, "a crew member")
    strength: float = _value(0.988, "a point of strength")
    crew_glut: float = _value(0.0401, "how fast further crew lose value")
    strength_glut: float = _value(0.00158, "the same for strength")
    raid_points: float = _value(2.14, "weight of abilities that score in raids")
    raid_savings: float = _value(1.27, "weight of abilities that make raids cheaper")
    returning: float = _value(0.27, "weight of a return to the hand on death")
    raid_perks: float = _value(0.662, "weight of abilities that act in raids")
    village_perks: float = _value(1.15, "times that it expects to use an ability in the village")
    village_cards: float = _value(0.687, "weight of those that bring cards")
    village_provisions: float = _value(1.4, "weight of those that bring provisions")
    end_perks: float = _value(0.283, "the chance that a crew member hired early lives to score")
    death_perks: float = _value(1.65, "the chance that a death effect will fire")
    armour_hope: float = _value(1.78, "how far it counts on reaching the armour track's next reward")
    valkyrie_hope: float = _value(1.74, "the same for the valkyrie track")
    spite: float = _value(0.444, "weight of a rival's loss, with two players; it is shared among more")

    raid_hope: float = _value(0.692, "the part of a raid's gain that it counts once ready for it")
    focus: float = _value(0.8, "a second raid is kept in mind if it promises this part of the first")
    tempo: float = _value(1.22, "added to the gain of any raid that it works towards")
    eagerness: float = _value(0.312, "added to raiding now, before a rival does")
    unready: float = _value(0.147, "delay for lacking anything for a raid; a delay of 1 halves its worth")
    provision_delay: float = _value(0.155, "delay for each provision lacking")
    gold_delay: float = _value(0.558, "delay for each gold lacking")
    crew_delay: float = _value(0.184, "delay for each crew member lacking")
    silver_delay: float = _value(0.105, "delay for each silver lacking to hire them")
    worker_delay: float = _value(0.0928, "delay for the wrong worker")
    delay_per_turn: float = _value(2.22, "the delay that one turn makes up")
    wage: float = _value(4.02, "silver that it expects a hire to cost")
    recruit: float = _value(1.7, "strength that it expects a hire to add")
    offering_hope: float = _value(0.198, "the part of an offering's gain that it counts once it can pay")
    trifle: float = _value(1.0, "the least that an offering must promise to be kept in mind")
    offering_delay: float = _value(1.65, "delay for each of the goods lacking for it")

    late_silver: float = _extra(0.161, "a silver")
    late_provisions: float = _extra(0.00445, "a provision")
    late_gold: float = _extra(0.252, "a gold")
    late_iron: float = _extra(0.161, "an iron")
    late_livestock: float = _extra(0.12, "a livestock")
    late_card: float = _extra(0.264, "a card")
    late_crew: float = _extra(0.0404, "a crew member", 2)
    late_strength: float = _extra(0.112, "a point of strength")
    late_grey: float = _extra(0.0805, "a grey worker", 2)
    late_white: float = _extra(-0.895, "a white worker", 2)
    late_eagerness: float = _extra(0.414, "raiding now", 2)
    late_offering_hope: float = _extra(-0.33, "`offering_hope`")
    few_turns: float = parameter(0.242, "its own turns left at which those have halved", low=0.01, high=100)

    stocked: float = parameter(0.0285, "turns sooner that the game ends for each provision held", high=10)
    fortress_pace: float = _value(8.64, "turns that it expects the game to last for each fortress space")
    raid_pace: float = _value(2.24, "the same for each other raiding space")
    far_off: float = parameter(21.6, "its own turns left at which prices have halved", low=0.01, high=100)
    closing: float = _value(0.115, "weight of its lead, in judging a move that triggers the end")
    patience: int = parameter(45, "its own turns before it starts to force raids", high=2000)

    plan: Plan
    survey: Survey
    candidates: Array[Raid] = field(MAX_SETTLEMENTS + 1)  # the last stays blank, for when there is none
    trial: Outlook
    deed: Outlook
    choice: Choice
    visit: Choice
    placements: Array[Choice] = field(BUILDINGS)
