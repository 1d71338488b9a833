"""The cards of a match, and the names of their effects."""

from typing import NamedTuple

from simkit.engine.match import Match
from simkit.engine.watch.cards import decks_of
from simkit.kit import Deck
from simkit.kit.kinds import Names

EFFECTS = {
    "deal_effect": "win rate gained by being dealt this card at the start",
    "ban_effect": "win rate lost by never using this card",
    "take_rate": "share of the chances to use or buy this card that are taken",
}


class Card(NamedTuple):
    name: str
    deck: Deck
    deck_number: int
    row: int


class CardMetric(NamedTuple):
    card: Card
    effect: str


def deck_name(cards: Names) -> str:
    return cards if isinstance(cards, str) else "cards"


def cards_of(match: Match) -> list[Card]:
    """In the designer's order. A name that two decks share gets its deck's before it."""
    rows = [
        Card(name, deck, number, row)
        for number, deck in enumerate(decks_of(match.game))
        for row, name in enumerate(match.ruleset.names(deck.cards))
    ]
    names = [card.name for card in rows]
    return [
        card._replace(name=f"{deck_name(card.deck.cards)}.{card.name}")
        if names.count(card.name) > 1
        else card
        for card in rows
    ]


def card_metrics(match: Match) -> dict[str, CardMetric]:
    """A ban is of one policy at a table of itself, so a mixed line-up has none."""
    can_ban = len(match.contenders) == 1 and not match.fixed_seats
    return {
        f"cards.{card.name}.{effect}": CardMetric(card, effect)
        for card in cards_of(match)
        for effect, applies in (
            ("deal_effect", card.deck.dealt is not None),
            ("ban_effect", can_ban and card.deck.uses),
            ("take_rate", card.deck.uses),
        )
        if applies
    }
