"""The settings and tables of Survival Scandinavia. options.py fills in the fields that follow from them."""

from pathlib import Path

from simkit.games.survival.terms import (
    CardKind,
    Grant,
    Keeping,
    LastSurvivor,
    Peril,
    Power,
    Scope,
    Shots,
    Siege,
)
from simkit.kit import Array, Effect, Int16, Int64, List, Record, column, effects, field, setting, table

MAX_PLAYERS = 6
MAX_KINDS = 60  # of resources or of events: a set of them must fit the bits of one integer
MAX_CARDS = 1000
MAX_PHRASES = 8
MAX_OPTIONS = 4
NONE = -1
_DATA = Path(__file__).with_name("data")


class Amount(Record):
    card: int
    count: int


class Option(Record):
    """One way to play a card or to resolve an event: the phrases between two `or`s."""

    needs: Int64  # a bit for each card that must be in play
    conflict: int  # its attack, DEFEND or DISRUPT, or else NONE
    is_fatal: bool
    # Where a loss is the price of something, these are what the player must have to lose.
    cards: int
    strongholds: int
    equipment: int
    cost: List[Amount] = field(MAX_PHRASES)
    results: List[Effect] = field(MAX_PHRASES)


class Resource(Record):
    kind: CardKind = column(
        CardKind.OTHER, "an exchange buys only basics; the last two are laid on the table"
    )
    copies: int = column(1, "cards in the deck", high=500)
    points: int = column(0, "what an artifact scores", high=99, optional=True)
    start: int = column(0, "how many each player starts with, from the bank", high=50, optional=True)
    meal: int = column(0, "how many a meal takes", high=20, optional=True)
    repair: int = column(0, "how many a repair takes", high=20, optional=True)
    effect: List[Effect] = effects(
        Power, MAX_PHRASES, "what it does when played, or once a turn if it is laid", options=True
    )

    ignores: Int64  # a bit for each event
    options: List[Option] = field(MAX_OPTIONS)


class EventCard(Record):
    copies: int = column(1, "cards in the deck", high=500)
    effect: List[Effect] = effects(
        Peril, MAX_PHRASES, "what each player must do; whoever cannot pay dies", options=True
    )

    helpers: Int64  # a bit for each card that, in play, ignores it or opens an option
    takes: Int64  # a bit for each card that some option pays
    most: Array[Int16] = field(MAX_KINDS)  # of each, in any one option
    options: List[Option] = field(MAX_OPTIONS)


class HeadStart(Record):
    cards: List[Effect] = effects(Grant, MAX_PHRASES, "more cards from the bank")


class Rules(Record):
    rounds: int = setting(5, "rounds before the artifacts are counted", low=1, high=30)
    draws: int = setting(3, "cards drawn at the start of a turn", high=20)
    exchange_rate: int = setting(5, "cards discarded for a missing resource", high=50)
    lucky_rate: int = setting(3, "cards discarded to draw one", high=50)
    event_scope: Scope = setting(
        Scope.SHARED, "whether a round's events are the same for everyone", provenance="assumed"
    )
    artifacts: Keeping = setting(
        Keeping.HAND, "hidden hand cards, or public and safe from trades and discards", provenance="assumed"
    )
    siege: Siege = setting(Siege.STEAL, "whether a siege steals as well as bans trade", provenance="assumed")
    rifle: Shots = setting(Shots.KILLS, "whether players can be shot", provenance="assumed")
    cards_between_events: bool = setting(
        False, "cards can still be laid and played once an event is resolved"
    )
    rifle_after_disrupt: bool = setting(False, "equipment can still defend once a defence is cancelled")
    first_attack_round: int = setting(1, "no attack comes earlier", low=1, high=99, provenance="assumed")
    trade_offers: int = setting(2, "offers that a player may make in a turn", high=10, provenance="assumed")
    last_survivor: LastSurvivor = setting(
        LastSurvivor.PLAYS_ON, "whether the last one alive must still survive", provenance="assumed"
    )
    max_extra_rounds: int = setting(
        3, "rounds to break a tie, before it is shared", high=20, provenance="assumed"
    )

    resources: List[Resource] = table(
        _DATA / "resources.csv", MAX_KINDS, "the resource deck", provenance="assumed"
    )
    events: List[EventCard] = table(_DATA / "events.csv", MAX_KINDS, "the event deck", provenance="assumed")
    head_starts: List[HeadStart] = table(
        _DATA / "head_starts.csv", MAX_PLAYERS, "what each seat, in order, adds to the starting hand"
    )

    deck_size: int
    meal: Option
    repair: Option
    # Sets of cards, as bits.
    basics: Int64
    eaten: Int64
    artifact_cards: Int64
    equipment: Int64
    strongholds: Int64
    playable: Int64  # those with an option for one's own turn
    productive: Int64  # those with one that gains a card and is no attack
    bulletproof: Int64
    fortified: Int64
    _ignoring: Int64  # those that ignore some event
    # Sets of events.
    idle: Int64  # they do nothing
    forked: Int64  # they have several options
    spoiling: Int64  # they can take from the meal, though not by a price
    deadly: Int64  # each option has a price
