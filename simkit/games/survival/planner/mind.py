"""The planner's parameters and memory. Values are in artifact points unless they say otherwise."""

from typing import Any

from simkit.games.survival.components import MAX_KINDS, MAX_PLAYERS
from simkit.games.survival.state import MAX_OFFER
from simkit.kit import Array, Int64, List, Me, Record, field, parameter

MAX_MEANS = 8  # it weighs every combination of them
MAX_WAYS = 243  # likewise, of the options of this turn's events
DEPTH = 4  # further copies of a card are priced as this one
VITAL = 1000.0  # the price of a card that it needs to live through the turn


class Survey(Record):
    turn: int  # when it was made
    turns_left: int  # of its own, not yet begun
    card: float  # what any card is worth
    rivalry: float  # what one rival's loss of a point is worth
    fuel: Int64  # the cards that its abilities consume
    known: Int64  # the cards whose prices are up to date
    events: Array[float] = field(MAX_KINDS)  # how often it expects to meet each
    demand: Array[float] = field(MAX_KINDS)  # what later turns will take of each card
    supply: Array[float] = field(MAX_KINDS)  # and what they will bring, besides draws
    prices: Array[Array[float]] = field(MAX_KINDS, DEPTH + 1)  # of the nth copy of each card


class Means(Record):
    """A card that could help this turn: laid or repaired if need be, and with an option used or NONE."""

    card: int
    option: int


class Budget(Record):
    """One way through the turn."""

    cost: float
    chosen: int  # a bit for each of the means
    ways: int  # the option for each event in turn, as the digits of one number
    discards: int  # cards of any kind that it takes
    lacking: int  # cards
    missing: int  # one of those
    exchanges: bool  # whether the exchange makes up for it
    touched: Int64
    net: Array[int] = field(MAX_KINDS)  # what it adds to each touched card in hand


class Offer(Record):
    wanted: int
    cards: List[int] = field(MAX_OFFER)


def _value(default: float, help: str) -> Any:
    return parameter(default, help, high=50)


class Planner(Me):
    aggression: float = _value(1.0, "weight of its attacks")
    building: float = _value(1.0, "weight of equipment and strongholds")

    card: float = _value(0.267, "any card, as fodder for an exchange")
    surplus: float = _value(0.0175, "how fast that falls with each card in its hand")
    foresight: float = _value(0.0934, "how fast it rises with each turn to come")
    last_card: float = _value(0.0399, "any card on its last turn, for the tie-break")
    reserve: float = _value(1.2, "a card that a later turn is sure to need")
    buffer: float = _value(1.03, "copies that it likes to hold beyond what it expects to need")
    trust: float = _value(0.907, "how far it counts on drawing what it needs")
    doubt: float = _value(0.136, "how widely it expects needs and draws to vary")
    glut: float = _value(0.599, "how fast further copies of an action card lose value")
    guard: float = _value(0.463, "holding a defence")
    thief: float = _value(0.21, "holding a card that steals, for a later turn")
    weapon: float = _value(0.00886, "holding any other attack or disruption, for a later turn")
    fuel: float = _value(0.824, "holding a card that one of its abilities consumes")
    luck: float = _value(0.332, "an unseen card, beyond its chance of being an artifact")
    hunch: float = _value(0.0472, "added to the hope of feeling lucky")

    production: float = _value(0.448, "each card that an ability will give")
    immunity: float = _value(0.0376, "each event that it expects to ignore")
    stronghold: float = _value(0.0955, "a stronghold, for the tie-break")
    protection: float = _value(0.423, "immunity to a kind of attack")
    arms: float = _value(0.439, "an ability that attacks or defends")

    spite: float = _value(2.75, "weight of a rival's loss, with one rival; it is shared among more")
    envy: float = _value(0.481, "how much more for each point that the rival seems to be ahead")
    kill: float = _value(6.57, "a rival's death, as their loss")
    blockade: float = _value(0.133, "a trade ban, as their loss")
    resistance: float = _value(0.0774, "odds that an attack is stopped, for each unseen card of its target")
    defiance: float = _value(0.776, "weight of its own loss from an attack")

    haggling: float = _value(0.717, "the gain that makes an offer worth making")
    urgency: float = _value(0.9, "what it offers for a card that it lacks, against the exchange's price")
    generosity: float = _value(0.713, "weight of what an offered card may be worth to the neighbour")
    wariness: float = _value(0.485, "what it takes any trade to give a rival")
    last_wariness: float = _value(0.276, "the same, once it has no turn to come")
    ruthlessness: float = _value(0.141, "what it takes a trade to give a rival who needs the card now")

    survey: Survey
    means: List[Means] = field(MAX_MEANS)
    has_a_choice: bool  # of budgets; without one, nothing need be priced
    budget: Budget
    trial: Budget
    offer: Offer
    last_haggled: int  # the turn on which it found no more trades worth offering
    asked: Array[Int64] = field(MAX_PLAYERS)  # this turn, of each neighbour
    least: Array[float] = field(100)  # room to sort the prices of as many cards as an effect can name
