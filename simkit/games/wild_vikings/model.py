"""The components of Wild Vikings: its settings, its state, and its moves and events."""

from enum import IntEnum

from simkit.kit import Array, GameState, InputError, Kinds, Record, field, kind, setting

MAX_PLAYERS = 5
SHIPS = 3
MAX_FACES = 20  # of each sort


class Colour(IntEnum):
    RED = 0
    YELLOW = 1
    BLUE = 2


class Card(IntEnum):
    RED = 0
    YELLOW = 1
    BLUE = 2
    JOKER = 3


class Face(IntEnum):
    RED = 0
    YELLOW = 1
    BLUE = 2
    BLACK = 3
    CARD = 4
    VILLAGE = 5


class EmptyShip(IntEnum):
    ROTATE = 0
    STAY = 1


class Source(IntEnum):
    DIE = 0
    PILE = 1
    SHIPS = 2


class Rules(Record):
    jewels: int = setting(40, "jewels in the game", high=1000)
    starting_cargo: int = setting(1, "jewels on each ship at the start", high=300)
    hand_size: Array[int] = setting(6, "cards dealt", high=500, per="seat")
    cards: Array[int] = setting(
        15, "equipment cards of this kind", high=250, provenance="published", per=Card
    )
    die: Array[int] = setting(
        1, "faces of the die that show this", high=MAX_FACES, provenance="published", per=Face
    )
    empty_ship: EmptyShip = setting(
        EmptyShip.ROTATE, "an empty ship that comes home goes to the tail, or stays", provenance="assumed"
    )
    final_auctions: bool = setting(False, "house rule: cargo still aboard at the end is sold, ship by ship")

    # Worked out by prepare().
    sides: int
    faces: Array[int] = field(len(Face) * MAX_FACES)
    returns_per_jewel: float  # village rolls for each ship face
    draws_per_jewel: float


def prepare(rules: Rules, players: int) -> None:
    ship_faces = sum(rules.die[face] for face in range(Face.BLACK + 1))
    if ship_faces == 0:
        raise InputError("the die has no ship face, so the game cannot end: raise die.red or die.black")
    dealt = sum(rules.hand_size[seat] for seat in range(players))
    if dealt > sum(rules.cards):
        raise InputError(
            f"hand_size deals {dealt} cards to {players} players, but cards has {sum(rules.cards)}"
        )
    if rules.jewels < SHIPS * rules.starting_cargo:
        needed = SHIPS * rules.starting_cargo
        raise InputError(f"starting_cargo puts {needed} jewels on the ships, but jewels is {rules.jewels}")
    for face in Face:
        for _ in range(rules.die[face]):
            rules.faces[rules.sides] = face
            rules.sides += 1
    rules.returns_per_jewel = rules.die[Face.VILLAGE] / ship_faces
    rules.draws_per_jewel = rules.die[Face.CARD] / ship_faces


class Player(Record):
    hand: Array[int] = field(per=Card, seen_by="owner")
    hand_size: int
    jewels: int
    laid_colour: int  # the bid on the table, which is not in the hand
    laid_jokers: int


class State(GameState):
    roller: int = field(holds="seat")
    supply: int  # the provision of jewels
    row: Array[int] = field(SHIPS, holds=Colour)  # the ship next to the village first
    cargo: Array[int] = field(per=Colour)
    in_auction: bool  # for the ship next to the village; otherwise the roller is to load a ship
    bid: int
    high_bidder: int = field(holds="seat")
    selling_off: bool  # in the final auctions
    ships_to_sell: int
    pile_size: int
    pile: Array[int] = field(per=Card, seen_by="nobody")
    discards: Array[int] = field(per=Card)
    seats: Array[Player] = field(MAX_PLAYERS, per="seat")


class Action(Kinds):
    LOAD = kind("{seat} chooses the {item} ship", item=Colour)
    PASS = kind("{seat} passes")
    BID = kind("{seat} bids {amount:card} for the {item} ship", item=Colour)


class Event(Kinds):
    SHIP_PLACED = kind("from the village outwards, the ships are {names}", item=Colour)
    DEALT = kind("{seat} is dealt {items}", item=Card, seen_by="owner")
    ROLLED = kind(
        "{seat} rolls {item}",
        item=(
            "the red ship",
            "the yellow ship",
            "the blue ship",
            "the black ship",
            "the card",
            "the village",
        ),
    )
    LOADED = kind("the {item} ship now carries {amount:jewel}", item=Colour)
    DREW = kind("{seat} draws a {item} card", item=Card, seen_by="owner", for_others="{seat} draws a card")
    RESHUFFLED = kind("the discards become a new pile of {amount:card}")
    NO_CARD = kind("{seat} draws nothing, as no card is left")
    RETURNED = kind("the {item} ship comes home with {amount:jewel}", item=Colour)
    RETURNED_EMPTY = kind("the {item} ship comes home empty", item=Colour)
    PAID = kind("{seat} discards the bid of {amount:card}")
    WON_LOT = kind("{seat} takes {amount:jewel}", item=Colour)
    UNSOLD = kind("nobody bids, and the {item} ship goes to the tail loaded", item=Colour)
    NO_JEWEL = kind("no jewel is left in the provisions")
    LEFT_ABOARD = kind("the game ends with {amount:jewel} still aboard")
