"""The state of a game of Survival Scandinavia."""

from enum import IntEnum

from simkit.games.survival.components import MAX_CARDS, MAX_KINDS, MAX_PLAYERS, Rules
from simkit.kit import Array, GameState, Int16, Int64, List, Record, field

# A card on the move is its row of the table, plus this if it belongs to the bank and not to the deck.
BANKED = MAX_KINDS
MAX_OFFER = 2


class Source(IntEnum):
    DECK = 0
    EVENTS = 1
    THEFTS = 2


class Step(IntEnum):
    """The label of each question. Where one repeats, `about` has the times left and the verb."""

    TURN = 0
    DISCARD = 1
    TOPPLE = 2
    DROP = 3
    MEND = 4
    TARGET = 5
    DEFEND = 6
    DISRUPT = 7
    ASK = 8
    GIVE = 9
    ANSWER = 10


class Player(Record):
    hand_size: int
    banked_size: int  # how many of those are the bank's
    besieged: bool
    upright: Int64 = field(set_of=Rules.resources)
    sideways: Int64 = field(set_of=Rules.resources)
    in_hand: Int64 = field(seen_by="owner", set_of=Rules.resources)
    hand: Array[Int16] = field(MAX_KINDS, seen_by="owner", per=Rules.resources)  # the deck's cards
    banked: Array[int] = field(MAX_KINDS, per=Rules.resources)  # the rest of the hand, which all saw arrive
    table: Array[int] = field(2 * BANKED)


class Assault(Record):
    """The active player's attack, while it is being answered."""

    verb: int
    item: int  # the card aimed at, if any
    amount: int
    target: int = field(holds="seat")
    disrupted: bool


class Trade(Record):
    neighbour: int = field(holds="seat")
    wanted: int
    offered: List[int] = field(MAX_OFFER)  # out of the hand, and face up


class State(GameState):
    round: int
    starter: int = field(holds="seat")
    active: int = field(holds="seat")  # whose turn it is
    alive: int = field(set_of="seat")
    waiting: int = field(set_of="seat")  # those whose turn in this round is still to come
    offers: int  # made this turn
    has_exchanged: bool
    has_felt_lucky: bool
    has_resolved: bool  # an event, this turn
    used: Int64 = field(set_of=Rules.resources)  # those whose ability was used this turn
    pending: Int64 = field(set_of=Rules.events)  # those with copies still to resolve
    unresolved: Array[Int16] = field(MAX_KINDS, per=Rules.events)
    on_show: Array[Int16] = field(MAX_KINDS, per=Rules.events)
    event_deck: Array[Int16] = field(MAX_KINDS, per=Rules.events)  # public, since the others are face up
    old_events: Array[Int16] = field(MAX_KINDS, per=Rules.events)
    deck_size: int
    deck: Array[Int16] = field(MAX_KINDS, seen_by="nobody")
    discards: Array[Int16] = field(MAX_KINDS, per=Rules.resources)
    played: List[Int16] = field(MAX_CARDS)  # cleaned up at the end of the turn
    assault: Assault
    trade: Trade
    seats: Array[Player] = field(MAX_PLAYERS, per="seat")


def is_alive(state: State, seat: int) -> bool:
    return state.alive >> seat & 1 == 1


def next_living(state: State, seat: int, direction: int = 1) -> int:
    """Clockwise, or with -1 the other way. The seat itself, if nobody else lives."""
    other = seat
    for _ in range(state.players):
        other += direction
        other += state.players * ((other < 0) - (other == state.players))
        if is_alive(state, other):
            break
    return other
