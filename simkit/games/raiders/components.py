"""The settings and tables of Raiders, and what is worked out from them before play."""

from enum import IntEnum
from pathlib import Path

import numpy as np

from simkit.games.raiders.terms import GOODS, PLUNDER, Ability, Deed, Goods, Site, Stock, Tier, Worker
from simkit.kit import Array, Effect, InputError, List, Record, column, effects, field, setting, table

MAX_PLAYERS = 4
MAX_KINDS = 60  # of townsfolk or of offerings: a set of them must fit the bits of one integer
MAX_CARDS = 200
MAX_CREW = 8
MAX_SETTLEMENTS = 16
MAX_SPACES = 4  # in one settlement
MAX_DICE = 4
MAX_ON_SHOW = 5
MAX_STRENGTH = 99  # no tier lies higher
_DATA = Path(__file__).with_name("data")

Face = IntEnum("Face", [f"FACE{number}" for number in range(1, 7)], start=0)  # type: ignore[misc]


class Townsfolk(Record):
    copies: int = column(1, "cards in the deck", high=MAX_CARDS)
    cost: int = column(0, "silver to hire it", high=20)
    strength: int = column(0, "strength as crew", high=20)
    hero: bool = column(False, "a crew holds one hero at most", optional=True)
    ability: List[Effect] = effects(Ability, 4, "what it does as crew")
    action: List[Effect] = effects(Deed, 4, "what it does at the Town Hall")


class Settlement(Record):
    site: Site = column(Site.HARBOUR, "what abilities call it")
    black: bool = column(False, "a black worker may raid it")
    grey: bool = column(False, "a grey worker may raid it")
    white: bool = column(False, "a white worker may raid it")
    crew: int = column(0, "crew needed", high=MAX_CREW)
    provisions: int = column(0, "provisions paid", high=20)
    gold: int = column(0, "gold paid", high=20)
    dice: int = column(0, "dice rolled", high=MAX_DICE)
    tiers: List[Effect] = effects(Tier, 6, "points from each strength; only the best reached pays")
    spaces: List[Effect] = effects(
        Stock, MAX_SPACES, "each raiding space: pieces from the bag, and its worker"
    )

    admits: Array[bool] = field(len(Worker) + 1)
    expected: Array[float] = field(MAX_STRENGTH + 1)  # points, by strength before the dice


class Offering(Record):
    copies: int = column(1, "tiles in the stack", high=MAX_CARDS)
    silver: int = column(0, "silver paid", high=20)
    livestock: int = column(0, "livestock paid", high=20)
    iron: int = column(0, "iron paid", high=20)
    gold: int = column(0, "gold paid", high=20)
    points: int = column(0, "VP at the end", high=99)

    cost: Array[int] = field(GOODS)


class Notch(Record):
    points: int = column(0, "VP at the end", high=99)


class Rules(Record):
    start_silver: Array[int] = setting(2, "silver at the start", high=50, per="seat")
    start_provisions: Array[int] = setting(0, "provisions at the start", high=50, per="seat")
    start_gold: Array[int] = setting(0, "gold at the start, kept out of the bag", high=50, per="seat")
    start_iron: Array[int] = setting(0, "iron at the start, kept out of the bag", high=50, per="seat")
    start_livestock: Array[int] = setting(
        0, "livestock at the start, kept out of the bag", high=50, per="seat"
    )
    cards_dealt: int = setting(5, "cards dealt to each player", high=20)
    cards_kept: int = setting(3, "of those; the rest go under the deck", high=20)
    supply: Array[int] = setting(
        (32, 32, 18, 18, 26), "pieces in the box", high=500, provenance="published", per=Goods
    )
    valkyries: int = setting(18, "valkyries in the box", high=500, provenance="published")
    die: Array[int] = setting(
        (2, 3, 3, 4, 4, 5), "pips on this face of each die", high=20, provenance="published", per=Face
    )
    silver_limit: int = setting(8, "silver kept at the end of one's turn", high=500)
    provisions_limit: int = setting(8, "provisions kept at the end of one's turn", high=500)
    hand_limit: int = setting(8, "cards kept at the end of one's turn", high=30)
    crew_limit: int = setting(5, "the largest crew", low=1, high=MAX_CREW)
    offerings_on_show: int = setting(3, "offerings face up", low=1, high=MAX_ON_SHOW)
    fortress_spaces_left: int = setting(
        1, "the end comes when this few are unraided", high=64, provenance="published"
    )
    finish_the_round: bool = setting(False, "the last turns go on to the last seat, so that all have as many")
    gate_house_cards: int = setting(2, "cards drawn at the Gate House", high=10)
    treasury_silver: int = setting(2, "silver for a card at the Treasury", high=20)
    mill: Array[int] = setting((1, 2, 2), "provisions at the Mill, by worker", high=20, per=Worker)
    silversmith: Array[int] = setting((3, 2, 2), "silver at the Silversmith, by worker", high=20, per=Worker)
    armour_for_iron: int = setting(2, "armour for 1 iron at the Armoury", high=20)
    silver_for_armour: int = setting(2, "silver paid for 1 armour at the Armoury", high=20)
    long_house_provisions: int = setting(2, "provisions for 1 livestock at the Long House", high=20)
    abilities_stack: bool = setting(
        True, "two copies of a card in a crew give its ability twice", provenance="assumed"
    )

    townsfolk: List[Townsfolk] = table(_DATA / "townsfolk.csv", MAX_KINDS, "the deck", provenance="published")
    settlements: List[Settlement] = table(
        _DATA / "settlements.csv", MAX_SETTLEMENTS, "the board", provenance="published"
    )
    offerings: List[Offering] = table(
        _DATA / "offerings.csv", MAX_KINDS, "the offering tiles", provenance="published"
    )
    valkyrie_track: List[Notch] = table(
        _DATA / "valkyrie_track.csv", 32, "a row for each place, from the start", provenance="published"
    )
    armour_track: List[Notch] = table(
        _DATA / "armour_track.csv", 32, "a row for each place, from the start", provenance="published"
    )

    largest_space: int
    _smallest_raid: int  # the least crew that any settlement asks for
    starting_goods: Array[Array[int]] = field(MAX_PLAYERS, GOODS)


def battle_points(settlement: Settlement, strength: int) -> int:
    points = 0
    for tier in settlement.tiers:
        points = max(points, tier.amount if strength >= tier.other_amount else 0)
    return points


def prepare(rules: Rules, players: int) -> None:
    starts = (
        rules.start_silver,
        rules.start_provisions,
        rules.start_gold,
        rules.start_iron,
        rules.start_livestock,
    )
    for seat in range(players):
        for goods, start in enumerate(starts):
            rules.starting_goods[seat][goods] = start[seat]
    for tile in rules.offerings:
        for goods, amount in enumerate((tile.silver, 0, tile.gold, tile.iron, tile.livestock)):
            tile.cost[goods] = amount
    for settlement in rules.settlements:
        for worker, admitted in enumerate((settlement.black, settlement.grey, settlement.white)):
            settlement.admits[worker] = admitted
        _work_out_expected_points(settlement, list(rules.die))
        rules.largest_space = max([rules.largest_space, *(space.amount for space in settlement.spaces)])
    rules._smallest_raid = min((settlement.crew for settlement in rules.settlements), default=0)
    _refuse_unplayable(rules, players)


def _work_out_expected_points(settlement: Settlement, die: list[int]) -> None:
    ways = np.ones(1, np.int64)  # to roll each total; whole numbers, so that every machine agrees
    for _ in range(settlement.dice):
        ways = np.convolve(ways, np.bincount(die))
    points = np.zeros(MAX_STRENGTH + len(ways), np.int64)
    for tier in settlement.tiers:
        points[tier.other_amount :] = np.maximum(points[tier.other_amount :], tier.amount)
    for strength, total in enumerate(np.correlate(points, ways).tolist()):
        settlement.expected[strength] = total / len(die) ** settlement.dice


def _refuse_unplayable(rules: Rules, players: int) -> None:
    spare = [rules.supply[goods] - sum(start[goods] for start in rules.starting_goods) for goods in Goods]
    for goods in Goods:
        if spare[goods] < 0:
            name = goods.name.lower()
            raise InputError(
                f"start_{name} hands out {-spare[goods]} more than the {rules.supply[goods]} in supply.{name}"
            )
    in_bag = rules.valkyries + sum(spare[goods] for goods in PLUNDER)
    on_board = sum(space.amount for settlement in rules.settlements for space in settlement.spaces)
    cards, tiles = (sum(row.copies for row in rows) for rows in (rules.townsfolk, rules.offerings))
    dealt, kept, shown = rules.cards_dealt, rules.cards_kept, rules.offerings_on_show
    spaces = sum(len(each.spaces) for each in rules.settlements if each.site == Site.FORTRESS)
    smallest_crew = min((each.crew for each in rules.settlements), default=0)
    left, at_once = rules.fortress_spaces_left, ", so the game would end as it began"
    faults = {
        f"the raiding spaces take {on_board} pieces, but the bag has {in_bag}": on_board > in_bag,
        f"townsfolk has {cards} cards, and there is room for {MAX_CARDS}": cards > MAX_CARDS,
        f"offerings has {tiles} tiles, and there is room for {MAX_CARDS}": tiles > MAX_CARDS,
        f"cards_dealt deals {players * dealt} cards, but townsfolk has {cards}": players * dealt > cards,
        f"cards_kept is {kept}, but cards_dealt is {dealt}": kept > dealt,
        f"offerings_on_show is {shown}, but offerings has {tiles} tiles{at_once}": shown >= tiles,
        f"fortress_spaces_left is {left}, but the fortresses have {spaces} spaces{at_once}": left >= spaces,
        f"there are no valkyries{at_once}": rules.valkyries == 0,
        f"crew_limit is {rules.crew_limit}, but every raid needs more": rules.crew_limit < smallest_crew,
        "each track needs at least one row": not (len(rules.valkyrie_track) and len(rules.armour_track)),
    }
    for fault, found in faults.items():
        if found:
            raise InputError(fault)
