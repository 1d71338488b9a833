"""The state of a game of Raiders."""

from enum import IntEnum

from simkit.games.raiders.components import (
    MAX_CARDS,
    MAX_CREW,
    MAX_DICE,
    MAX_KINDS,
    MAX_ON_SHOW,
    MAX_PLAYERS,
    MAX_SETTLEMENTS,
    MAX_SPACES,
    Rules,
)
from simkit.games.raiders.terms import BUILDINGS, GOODS, SITES, Building, Worker
from simkit.kit import Array, GameState, Int8, Int16, List, Record, field


class Source(IntEnum):
    DICE = 0
    DECK = 1
    BAG = 2
    OFFERINGS = 3


class Step(IntEnum):
    """The label of each question. The comments say what its first two numbers of `about` are.

    The third is how many times it is still to be asked, where it repeats.
    """

    TURN = 0
    TAKE = 1
    USE = 2  # building, worker
    RETURN_CARD = 3
    DISCARD = 4
    HIRE = 5  # -, terms
    MAKE_ROOM = 6  # card, terms
    REROLL = 7  # settlement
    LOOT = 8  # settlement
    DIE = 9
    AVENGE = 10  # -, crew
    LOSE_CREW = 11
    STEAL = 12  # goods or ANY_PLUNDER, amount
    STEAL_MORE = 13  # goods, rival
    DISARM = 14  # -, armour
    TRIBUTE = 15  # -, amount
    SACRIFICE = 16  # -, plunder
    CLAIM = 17
    OFFER = 18  # -, discount
    CHOOSE_BUILDING = 19
    SWAP_WORKER = 20
    TRADE = 21
    PICK = 22
    SWAP_HANDS = 23


ANY_PLUNDER = -1
# The terms of a hire are one of these, or else a flat price.
AT_THE_BARRACKS = -1
BY_SWAPPING = -2


class Perks(Record):
    """What a crew's abilities add up to. crew.muster() keeps it up to date."""

    strength: int  # the crew's and the armour's
    has_hero: bool
    rerolls: Int16
    more_cards: Int16
    more_provisions: Int16
    more_silver: Int16
    cheaper_crew: Int16
    more_actions: Int16
    end_points: Int16
    per_offering: Int16
    per_goods: Array[Int16] = field(GOODS)
    raid_points: Array[Int16] = field(SITES)
    raid_strength: Array[Int16] = field(SITES)
    fewer_provisions: Array[Int16] = field(SITES)
    less_gold: Array[Int16] = field(SITES)


class Player(Record):
    worker: int
    goods: Array[int] = field(GOODS)
    armour: int
    valkyries: int
    points: int  # on the victory point track
    offerings: int
    offering_points: int
    perks: Perks
    crew: List[Int8] = field(MAX_CREW, holds=Rules.townsfolk)  # like a hand, in the order of the rows
    hand_size: int
    picked_size: int
    hand: List[Int8] = field(MAX_CARDS, seen_by="owner", holds=Rules.townsfolk)
    picked: List[Int8] = field(MAX_CARDS, seen_by="owner", holds=Rules.townsfolk)  # set aside for a trade


class Pile(Record):
    """Face down: a shuffled part, and beneath it those put under, in order."""

    size: int  # of both parts
    under_size: int
    shuffled: Array[Int16] = field(MAX_KINDS, seen_by="nobody")
    under: List[Int8] = field(MAX_CARDS, seen_by="nobody")


class Space(Record):
    worker: Int16  # NO_WORKER once it is raided
    pieces: Array[Int16] = field(GOODS + 1)


class State(GameState):
    active: int = field(holds="seat")  # whose turn it is
    placed: int  # the building that got a worker this turn
    hall_worker: int  # the colour that the Town Hall is acting for
    acted: int = field(set_of=Building)  # those that have acted this turn
    last_turn: int  # 0 until the end is triggered
    village: Array[Int8] = field(BUILDINGS)  # the worker at each building
    supply: Array[int] = field(GOODS + 1)
    valkyries_on_board: int
    unraided: Array[Int8] = field(MAX_SETTLEMENTS)
    unraided_sites: Array[int] = field(SITES)
    raiders: Array[int] = field(len(Worker))  # workers that stay on the board
    dice: List[Int8] = field(MAX_DICE)
    on_show: List[Int8] = field(MAX_ON_SHOW, holds=Rules.offerings)
    in_play: List[Int8] = field(2, holds=Rules.townsfolk)  # a card at the Town Hall, and one being hired
    seats: Array[Player] = field(MAX_PLAYERS, per="seat")
    board: Array[Array[Space]] = field(MAX_SETTLEMENTS, MAX_SPACES)
    deck: Pile
    discards: Array[Int16] = field(MAX_KINDS, per=Rules.townsfolk)
    stack: Pile  # of offerings
    offered: Array[Int16] = field(MAX_KINDS, per=Rules.offerings)
