"""Cards in decks that the sides bring: what each is worth to each deck, over the whole game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.inputs.cards import Card
from simkit.inputs.deck_lists import Lists, has_lists
from simkit.inputs.policies import with_bans
from simkit.kit.tables import tables_of
from simkit.stats.intervals import ALPHA, Estimate, mean_of
from simkit.studies.cards.summary import CardVerdict, Constructed, WorthRow
from simkit.studies.common import card_effects, challengers
from simkit.studies.common.planning import divided_up
from simkit.studies.common.session import Session, reseeded
from simkit.studies.common.summary import as_measure

# docs/guides/cards.md gives the reasons for these. Each is a multiple of a typical card's worth.
STRONG, USELESS = 2, 0.2
_FOR_COMPARISON = 10_000  # games at most, for a card that was not asked about
_CLOSER_LOOK = 5  # times the games, for a card that the first ones leave undecided
_SURELY_DEALT = 50  # times to one side and never to another, which shows that their decks differ


class Holding(NamedTuple):
    """One card in one side's deck."""

    card: Card
    side: int
    copies: float  # where no list gives them, in proportion to how often it is dealt


class Typical(NamedTuple):
    """The medians of one deck's cards."""

    worth: float  # of one copy
    cost: float


def is_listed(match: Match, card: Card) -> bool:
    """Whether it is one of those that the game's deck lists are made from."""
    return has_lists(match.game) and Lists(match.ruleset).declared.cards == card.deck.cards


def holdings(match: Match, cards: Sequence[Card], as_played: Tally) -> list[Holding]:
    """None where all the sides draw on the same cards. `as_played` has the watch "cards"."""
    if not challengers.can_be_challenged(match):
        return []
    found = []
    for number in dict.fromkeys(card.deck_number for card in cards):
        of_deck = [card for card in cards if card.deck_number == number]
        copies = _copies(match, of_deck[0], as_played)
        found += [
            Holding(card, side, held[card.row])
            for card in of_deck
            for side, held in copies.items()
            if held[card.row]
        ]
    return found


def _copies(match: Match, example: Card, as_played: Tally) -> dict[int, Sequence[float] | Counter[int]]:
    """By side, and then by row."""
    sides = list(dict.fromkeys(match.cast))
    if is_listed(match, example):
        lists = Lists(match.ruleset).by_side
        return {side: Counter(lists[match.role_names[side]]) for side in sides}
    counts = as_played.moments.get(f"dealt to roles {example.deck_number}")
    if counts is None or not example.deck.uses:
        return {}
    dealt = np.reshape(counts, (len(match.role_names), -1))[sides]
    if not ((dealt.max(axis=0) >= _SURELY_DEALT) & (dealt.min(axis=0) == 0)).any():
        return {}
    return {
        side: (row / np.median(row[row > 0])).tolist()
        for side, row in zip(sides, dealt, strict=True)
        if row.any()
    }


def _task(match: Match, holding: Holding, games: int, look: int) -> Task:
    """The side as it is, beside the same with a blank in the card's place."""
    card, side, usual = holding.card, holding.side, match.lineup[0]
    apart, rest = reseeded(match, look, card.deck_number, card.row, side), challengers.the_rest(match, side)
    if card.deck.uses:
        banned = with_bans(usual, [(kind, card.row) for kind in card.deck.uses], match.ruleset)
        blank = challengers.challenge(apart, side, rest, banned)
    else:
        blank = challengers.challenge(_without(apart, holding), side, rest)
    return Task(challengers.challenge(apart, side, rest), (divided_up(games, 2 * match.players),), blank)


def _without(match: Match, holding: Holding) -> Match:
    """For a card that no move uses, such as a unit of a team. Its place stays empty."""
    ruleset, table = match.ruleset, Lists(match.ruleset).table
    lines = zip(ruleset.rows(table), getattr(ruleset.record(), table), strict=True)
    rows = [
        row | {"copies": 0} if (line._side, line.card) == (holding.side, holding.card.row) else row
        for row, line in lines
    ]
    return replace(match, ruleset=ruleset.with_rows(table, rows))


def measure(
    session: Session,
    match: Match,
    held: Sequence[Holding],
    only: Sequence[Card],
    games: int,
    tolerance: float,
) -> Constructed:
    """Every card is measured, since they are judged against each other. It gives the rows of `only`."""
    match, alpha = session.workload.players.ready_match(match, session.ctrl_c), ALPHA / (2 * len(held))
    first_look = {each: games if each.card in only else min(games, _FOR_COMPARISON) for each in held}
    worths = _worths(session, match, first_look, 0, alpha)
    typical = _typical_cards(match, worths)
    cards = [card for card in only if any(each.card == card for each in held)]
    undecided = [
        card for card in cards if _row(match, card, worths, typical, tolerance)["verdict"] == "undecided"
    ]
    closer_look = {each: _CLOSER_LOOK * games for each in held if each.card in undecided}
    worths |= _worths(session, match, closer_look, 1, alpha)
    return {
        "cards": [_row(match, card, worths, typical, tolerance) for card in cards],
        "in_decks": [
            {"card": each.card.name, "side": match.role_names[each.side], **as_measure(worth)}
            for each, worth in worths.items()
            if each.card in cards
        ],
    }


def _worths(
    session: Session, match: Match, games: dict[Holding, int], look: int, alpha: float
) -> dict[Holding, Estimate]:
    tasks = [_task(match, each, count, look) for each, count in games.items()]
    played = zip(games, tasks, session.play(tasks), strict=True)
    return {each: card_effects.of_ban(task, tally, alpha) for each, task, tally in played}


def _cost_of(match: Match, card: Card) -> float:
    """It is 1 for every card of a game that has no costs."""
    is_a_table = isinstance(card.deck.cards, str) and card.deck.cards in tables_of(match.game.rules)
    cost = match.ruleset.rows(str(card.deck.cards))[card.row].get(card.deck.cost) if is_a_table else None
    return max(cost, 1) if isinstance(cost, int | float) else 1


def _typical_cards(match: Match, worths: dict[Holding, Estimate]) -> dict[int, Typical]:
    """By side. A deck that nearly always wins or loses has little to gain from any card."""
    found = {}
    for side in {each.side for each in worths}:
        own = [each for each in worths if each.side == side]
        worth = median(worths[each].number / each.copies for each in own)
        found[side] = Typical(worth, median(_cost_of(match, each.card) for each in own))
    return found


def _row(
    match: Match, card: Card, worths: dict[Holding, Estimate], typical: dict[int, Typical], tolerance: float
) -> WorthRow:
    own, cost = [each for each in worths if each.card == card], _cost_of(match, card)
    worth = mean_of([worths[each] for each in own])
    usual = fmean(each.copies * typical[each.side].worth for each in own)
    # Even a free card takes a place in the deck, so a cheap one is not held to less.
    for_its_cost = fmean(
        each.copies * typical[each.side].worth * max(1, cost / typical[each.side].cost) for each in own
    )
    verdict: CardVerdict = "undecided"
    if worth.bounds and usual > 0:
        least, most = min(USELESS * usual, tolerance), max(STRONG * for_its_cost, tolerance)
        low, high = worth.bounds
        if low > most:
            verdict = "strong"
        elif high < least:
            verdict = "useless"
        elif least <= low and high <= most:
            verdict = "fair"
    times_typical = worth.number / for_its_cost if for_its_cost > 0 else None
    return {"card": card.name, **as_measure(worth), "times_typical": times_typical, "verdict": verdict}
