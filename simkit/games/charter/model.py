"""What Charter is played with."""

from pathlib import Path

from simkit import kit


class Verb(kit.Kinds):
    CARDS = kit.phrase("+{amount} cards")
    ACTIONS = kit.phrase("+{amount} actions")
    COINS = kit.phrase("+{amount} coins")
    BUYS = kit.phrase("+{amount} buys")
    TRASH = kit.phrase("trash up to {amount} cards")
    GAIN = kit.phrase("gain a card costing up to {amount}")
    TRADE = kit.phrase("trade a card for one costing up to {amount} more")
    REPEAT = kit.phrase("play a card {amount} times")
    RIVALS_DISCARD = kit.phrase("rivals discard down to {amount}")
    RIVALS_GAIN = kit.phrase("rivals gain a {item}", item="cards")


class Card(kit.Record):
    cost: int = kit.column(0, "coins to buy it", high=99)
    pile: int = kit.column(10, "copies in the market", high=99, optional=True)
    start: int = kit.column(0, "copies in each starting deck", high=99, optional=True)
    coins: int = kit.column(0, "what it is worth in the hand, when buying", high=99, optional=True)
    points: int = kit.column(0, "what it is worth at the end", low=-99, high=99, optional=True)
    blocks: bool = kit.column(False, "its holder may show it, to be spared an attack", optional=True)
    ends_game: bool = kit.column(False, "the game ends when its pile is empty", optional=True)
    effect: list[kit.Effect] = kit.effects(Verb, 6, "what playing it does, for one action")


class Rules(kit.Record):
    hand_size: int = kit.setting(5, "cards drawn at the end of a turn", low=1, high=20)
    empty_piles: int = kit.setting(3, "the game ends when this many piles are empty", low=1, high=32)
    rounds: int = kit.setting(40, "the game ends after this many rounds at the latest", low=1, high=200)
    cards: kit.List[Card] = kit.table(Path(__file__).with_name("cards.csv"), 32, "the market")


class Player(kit.Record):
    deck: kit.Zone = kit.zone(Rules.cards, seen_by="nobody")
    hand: kit.Zone = kit.zone(Rules.cards, seen_by="owner")
    discard: kit.Zone = kit.zone(Rules.cards)
    owned: list[kit.Int16] = kit.field(per=Rules.cards)  # every gain and loss is public
    points: int


class State(kit.GameState):
    seats: list[Player] = kit.field(4, per="seat")
    market: kit.Zone = kit.zone(Rules.cards)
    in_play: kit.Zone = kit.zone(Rules.cards)
    trash: kit.Zone = kit.zone(Rules.cards)
    actions: int  # these three are what is left to spend in this turn
    coins: int
    buys: int


class Action(kit.Kinds):
    PLAY = kit.kind("{seat} plays {item}", item="cards")
    BUY = kit.kind("{seat} buys {item}", item="cards")
    GAIN = kit.kind("{seat} gains {item}", item="cards")
    TRASH = kit.kind("{seat} trashes {item}", item="cards")
    DISCARD = kit.kind("{seat} discards {item}", item="cards")
    BLOCK = kit.kind("{seat} shows {item}, and is spared", item="cards")
    PASS = kit.kind("")


class Event(kit.Kinds):
    DREW = kit.kind("{seat} draws {names}", item="cards")
    BOUGHT = kit.kind("", item="cards")
    BURDENED = kit.kind("{seat} must take {item}", item="cards")
