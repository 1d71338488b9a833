"""The cards, the table, and the words for what happens."""

from pathlib import Path

from simkit import kit

HERE = Path(__file__).parent


class Verb(kit.Kinds):
    STRIKE = kit.phrase("deal {amount} damage to an enemy unit")
    SWEEP = kit.phrase("deal {amount} damage to all enemy units")
    BURN = kit.phrase("deal {amount} damage to your rival")
    HEAL = kit.phrase("gain {amount} life")
    DRAW = kit.phrase("draw {amount} cards")
    SUMMON = kit.phrase("summon {amount} {item}", item="cards")
    RALLY = kit.phrase("give your units +{amount} attack")


class Card(kit.Record):
    type: str = kit.column(
        "unit", "a token is a unit that no deck may hold", choices=("unit", "spell", "token")
    )
    cost: int = kit.column(0, "mana", high=20)
    attack: int = kit.column(0, "the damage that a unit deals", high=50)
    health: int = kit.column(0, "the damage that kills a unit", high=50)
    keywords: list[str] = kit.column(
        [], "guard must be attacked first, and rush can attack at once", choices=("guard", "rush")
    )
    on_play: list[kit.Effect] = kit.effects(Verb, "what it does when it is played")


def has_no_tokens(cards: list[Card], side: str) -> bool:
    return all(card.type != "token" for card in cards)


class Rules(kit.Record):
    life: int = kit.setting(25, "life at the start", low=1, high=99)
    hand: int = kit.setting(4, "cards in the first hand", high=10)
    boosts: int = kit.setting(3, "first turns in which the second player has one more mana", high=10)
    most_units: int = kit.setting(6, "units that a player can have in play", low=1, high=8)
    cards: list[Card] = kit.table(HERE / "cards.csv", "the card pool")
    decks: kit.DeckLists = kit.deck_lists(
        HERE / "decks.csv", "the decks", size=20, copies=2, legal=has_no_tokens
    )


class Fighter(kit.Unit):
    attack: int
    health: int
    is_ready: bool


class Player(kit.Record):
    deck: kit.Zone = kit.zone(Rules.cards, seen_by="nobody")
    hand: kit.Zone = kit.zone(Rules.cards, seen_by="owner")
    played: kit.Zone = kit.zone(Rules.cards)
    life: int
    mana: int
    fatigue: int


class State(kit.GameState):
    seats: list[Player] = kit.field(per="seat")
    units: kit.Units[Fighter] = kit.units(Rules.cards, room=16)


class Action(kit.Kinds):
    PLAY = kit.kind("{seat} plays {item}", item="cards")
    AIM = kit.kind("{seat} deals {amount} damage to {item}", item="units")
    FIGHT = kit.kind("{item} attacks {amount}", item="units", amount="units")
    RAID = kit.kind("{item} attacks {amount}", item="units", amount="seat")
    END = kit.kind("{seat} ends the turn")


class Event(kit.Kinds):
    DREW = kit.kind("{seat} draws {names}", item="cards")
    PAID = kit.kind("")
    HURT = kit.kind("{seat} loses {amount} life")
    DIED = kit.kind("{seat} loses {item}", item="cards")
