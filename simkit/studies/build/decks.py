"""Decks that the game does not list: which are legal, and how one gets a seat."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from simkit.engine.match import Match
from simkit.inputs.deck_lists import Lists
from simkit.inputs.values import normal
from simkit.studies.common.challengers import challenge

_MOST_SWAPS = 4
_TRIES_FOR_EACH = 20


class Deck(NamedTuple):
    side: str  # whose rules it is built under
    cards: tuple[int, ...]  # sorted, with each as often as it has copies


def neighbours(lists: Lists, parents: Sequence[Deck], wanted: int, chooser: random.Random) -> Iterator[Deck]:
    """Legal decks that differ from one of the parents in a few cards. Strict rules may leave fewer."""
    assert lists.declared.size
    fewest, most = lists.declared.size
    found: set[Deck] = set()
    for _ in range(_TRIES_FOR_EACH * wanted):
        parent = chooser.choice(parents)
        size = min(max(len(parent.cards) + chooser.randint(-2, 2), fewest), most)
        cards = list(parent.cards)
        for _ in range(chooser.randint(1, _MOST_SWAPS)):
            gone = chooser.choice(cards) if cards else None
            for _ in range(chooser.randint(1, cards.count(gone)) if gone is not None else 0):
                cards.remove(gone)  # type: ignore[arg-type]
        chooser.shuffle(cards)
        del cards[size:]
        for card in chooser.sample(lists.cards_by_name, len(lists.cards_by_name)):
            room = min(size - len(cards), (lists.declared.copies or most) - cards.count(card))
            cards += [card] * (chooser.randint(1, room) if room > 0 else 0)
        deck = Deck(parent.side, tuple(sorted(cards)))
        if deck not in found and lists.fault_in(deck.cards, deck.side) is None:
            found.add(deck)
            yield deck
            if len(found) == wanted:
                return


def side_of(match: Match, deck: Deck, name: str) -> str:
    """A hero's deck stays that hero's, since other rows and the rules may refer to it. Any other is new."""
    if Lists(match.ruleset).declared.sides:
        return deck.side
    taken = set(map(normal, match.role_names))
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in names if normal(each) not in taken)


def with_deck(match: Match, deck: Deck, side: str) -> Match:
    """The same table, in a game where that side brings the deck."""
    lists, ruleset = Lists(match.ruleset), match.ruleset
    kept = [line for line in ruleset.rows(lists.table) if normal(str(line["deck"])) != normal(side)]
    lines = [{"name": f"{side} {line['card']}", **line} for line in lists.lines(deck.cards, side)]
    changed = replace(match, ruleset=ruleset.with_rows(lists.table, [*kept, *lines]))
    return replace(
        changed, cast=tuple(changed.role_names.index(match.role_names[role]) for role in match.cast)
    )


def challenge_by(match: Match, deck: Deck, name: str) -> Match:
    """Against the match's own cast, but for a hero whose list the deck replaces."""
    side = side_of(match, deck, name)
    seated = with_deck(match, deck, side)
    role = seated.role_names.index(side)
    return challenge(seated, role, [each for each in seated.cast if each != role])
