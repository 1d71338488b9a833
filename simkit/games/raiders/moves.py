"""The moves and events of Raiders, as replays tell them."""

from enum import IntEnum

from simkit.games.raiders.terms import BUILDING_NAMES, PIECES, Goods, Worker
from simkit.kit import Kinds, kind


class Points(IntEnum):
    RAIDS = 0
    RAID_BONUSES = 1
    DEATHS = 2
    OFFERINGS = 3
    VALKYRIES = 4
    ARMOUR = 5
    CREW = 6
    PLUNDER = 7


class Trigger(IntEnum):
    FORTRESSES = 0
    OFFERINGS = 1
    VALKYRIES = 2


POINT_NAMES = tuple(source.name.lower().replace("_", " ") for source in Points)


class Action(Kinds):
    SKIP = kind("")
    PLACE = kind("{seat} places a {amount} worker at the {item}", item=BUILDING_NAMES, amount=Worker)
    TAKE = kind("{seat} takes a {amount} worker from the {item}", item=BUILDING_NAMES, amount=Worker)
    RAID = kind("{seat} raids {item}", item="settlements")
    DRAW = kind("")
    COLLECT = kind("", item=Goods)
    PLAY = kind("{seat} plays {item} for its action", item="townsfolk")
    SELL = kind("{seat} discards {item} for silver", item="townsfolk")
    PAWN = kind("{seat} discards {item} towards a gold", item="townsfolk")
    HIRE = kind("{seat} hires {item}", item="townsfolk")
    DISMISS = kind("{seat} takes {item} out of the crew to make room", item="townsfolk")
    BUY_ARMOUR = kind("", item=Goods)
    SLAUGHTER = kind("")
    OFFER = kind("{seat} makes offering {item}", item="offerings")  # amount: the goods of a discount
    REROLL = kind("{seat} rerolls a {amount}")
    LOOT = kind("{seat} takes raiding space {amount}")
    LOSE = kind("{seat} loses {item} from the crew", item="townsfolk")
    DISCARD = kind("{seat} discards {item}", item="townsfolk")
    RETURN = kind(
        "{seat} puts {item} under the deck",
        item="townsfolk",
        seen_by="owner",
        for_others="{seat} puts a card under the deck",
    )
    TARGET = kind("{seat} picks on {amount}", amount="seat")
    STEAL = kind("{seat} steals {item} from {amount}", item=Goods, amount="seat")
    PAY = kind("", item=Goods)
    VISIT = kind("{seat} uses the {item} from afar", item=BUILDING_NAMES)
    SWAP_WORKER = kind(
        "{seat} swaps the worker at the {item} with that of {amount}", item=BUILDING_NAMES, amount="seat"
    )
    TRADE = kind("{seat} trades {item:card} with {amount}", amount="seat", seen_by="everyone")
    PICK = kind(
        "{seat} hands over {item}", item="townsfolk", seen_by="owner", for_others="{seat} hands over a card"
    )


class Event(Kinds):
    SPACE = kind("{item} has a space with a {amount} worker", item="settlements", amount=Worker)
    STOCKED = kind("it holds {items}", item=PIECES)
    REVEALED = kind("offering {item} is turned up", item="offerings")
    DEALT = kind("{seat} is dealt {names}", item="townsfolk", seen_by="owner")
    KEPT = kind("", item="townsfolk")
    DREW = kind(
        "{seat} draws {names}", item="townsfolk", seen_by="owner", for_others="{seat} draws {count:card}"
    )
    HELD = kind("", item="townsfolk")
    RESHUFFLED = kind("the discards become a new deck")
    TURN = kind("")
    USED = kind("", item=BUILDING_NAMES)
    PLAYED = kind("", item="townsfolk")
    HIRED = kind("", item="townsfolk")
    OFFERED = kind("", item="offerings")
    RAIDED = kind("", item="settlements")
    GAINED = kind("{seat} gains {items}", item=Goods)
    PAID = kind("{seat} pays {items}", item=Goods)
    LOST = kind("{seat} loses {items}", item=Goods)
    EMPTIED = kind("", item=Goods)
    SHORT = kind("the supply is {amount} {item} short", item=Goods)
    ARMOUR = kind("{seat} now has {amount} armour")
    ROLLED = kind("{seat} rolls {names}")
    FOUGHT = kind("{seat} has a strength of {amount}")
    SCORED = kind("{seat} scores {amount} VP for {item}", item=POINT_NAMES)
    LOOTED = kind("{seat} finds {items}", item=PIECES)
    NEW_WORKER = kind("{seat} now holds a {item} worker", item=Worker)
    VALKYRIE = kind("{seat} is now at {amount} on the valkyrie track")
    RETURNED = kind("{item} returns to the hand", item="townsfolk")
    TRIGGERED = kind("the {item} trigger the end: everyone takes one more turn", item=Trigger)
