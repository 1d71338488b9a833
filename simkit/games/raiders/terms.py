"""The nouns of Raiders, and the phrases that its tables are written in."""

from enum import IntEnum

from simkit.kit import Kinds, phrase


class Goods(IntEnum):
    SILVER = 0
    PROVISIONS = 1
    GOLD = 2
    IRON = 3
    LIVESTOCK = 4


GOODS = len(Goods)
PLUNDER = (int(Goods.GOLD), int(Goods.IRON), int(Goods.LIVESTOCK))
VALKYRIE = GOODS  # it comes after the goods wherever both are counted
PIECES = (*(goods.name.lower() for goods in Goods), "valkyrie")


class Worker(IntEnum):
    BLACK = 0
    GREY = 1
    WHITE = 2


NO_WORKER = 3


class Building(IntEnum):
    GATE_HOUSE = 0
    TOWN_HALL = 1
    TREASURY = 2
    BARRACKS = 3
    MILL = 4
    SILVERSMITH = 5
    ARMOURY = 6
    LONG_HOUSE = 7


BUILDINGS = len(Building)
BUILDING_NAMES = tuple(building.name.replace("_", " ").title() for building in Building)


class Site(IntEnum):
    HARBOUR = 0
    OUTPOST = 1
    MONASTERY = 2
    FORTRESS = 3


SITES = len(Site)


class Ability(Kinds):
    """What a card does as crew."""

    RAID_POINTS = phrase("{amount} VP in {item} raids", item=Site)
    RAID_STRENGTH = phrase("{amount} strength in {item} raids", item=Site)
    FEWER_PROVISIONS = phrase("{item} raids cost {amount} less provision", item=Site)
    LESS_GOLD = phrase("{item} raids cost {amount} less gold", item=Site)
    REROLL = phrase("{amount} reroll in each raid")
    STRENGTH_BY_ARMOUR = phrase("{amount} strength for each {other_amount} armour")
    STRENGTH_BY_CREW = phrase("{amount} strength for each {other_amount} other crew")
    STRENGTH_BY_VALKYRIES = phrase("{amount} strength for each {other_amount} valkyries")
    DEATH_AVENGED = phrase("on death a rival loses {amount} crew")
    DEATH_RETURNS = phrase("on death return to hand")
    DEATH_GAINS = phrase("on death gain {amount} {item}", item=Goods)
    DEATH_SCORES = phrase("on death score {amount} VP")
    END_POINTS = phrase("{amount} VP at the end")
    END_BY_GOODS = phrase("{amount} VP at the end for each {item}", item=Goods)
    END_BY_OFFERINGS = phrase("{amount} VP at the end for each offering")
    MORE_CARDS = phrase("{amount} more card at the Gate House")
    MORE_PROVISIONS = phrase("{amount} more provision at the Mill")
    MORE_SILVER = phrase("{amount} more silver at the Silversmith")
    CHEAPER_CREW = phrase("{amount} less silver at the Barracks")
    MORE_ACTIONS = phrase("{amount} more action at the Long House")


class Deed(Kinds):
    """What a card does at the Town Hall."""

    GAIN = phrase("gain {amount} {item}", item=Goods)
    GAIN_ARMOUR = phrase("gain {amount} armour")
    DRAW = phrase("draw {amount} cards")
    EXCHANGE = phrase("pay {amount} {item} for {other_amount} {other}", item=Goods, other=Goods)
    STEAL = phrase("steal {amount} {item}", item=Goods)
    STEAL_PLUNDER = phrase("steal {amount} plunder")
    RIVALS_LOSE = phrase("each rival loses {amount} {item}", item=Goods)
    DISARM = phrase("a rival loses {amount} armour")
    TRIBUTE = phrase("each rival pays you {amount} silver or provision")
    SACRIFICE = phrase("give up a crew member for {amount} plunder")
    SWAP_CREW = phrase("swap a crew member with a card in hand")
    HIRE = phrase("hire for {amount} silver")
    OFFER = phrase("make an offering for {amount} less of one kind")
    NEW_OFFERINGS = phrase("replace the offerings")
    ANY_BUILDING = phrase("use any building")
    SWAP_WORKER = phrase("swap a rival's worker with one in the village")
    TRADE_CARDS = phrase("trade cards with a rival")
    SWAP_HANDS = phrase("swap hands with a rival")


class Tier(Kinds):
    FLAT = phrase("{amount} VP")
    FROM = phrase("{amount} VP from {other_amount}")


class Stock(Kinds):
    SPACE = phrase("{amount} with {item}", item=Worker)
