"""Cards that a seat holds or takes: what being dealt one is worth, and what never using it costs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import hypot, log, sqrt
from statistics import fmean
from typing import NamedTuple

from simkit.engine.builtin_policies import contender_of
from simkit.engine.columns import WHOLE_WIN
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.inputs.cards import Card, deck_name
from simkit.stats.intervals import ALPHA, Estimate, mean_of
from simkit.studies.cards.summary import CardRow, CardVerdict
from simkit.studies.common import card_effects, duels
from simkit.studies.common.session import Session
from simkit.studies.common.summary import Effect

DEALS_PER_GAME = 5  # one run of deals serves every card, so it can be longer
_RANDOM_GAMES = 2000  # enough to see which cards can be used, and how often they come up


class Measured(NamedTuple):
    rows: list[CardRow]
    cut_off: float
    is_foregone: bool


def measure(
    session: Session, match: Match, cards: Sequence[Card], games: int, tolerance: float, are_all: bool
) -> Measured:
    """Unless the cards `are_all` of the game's, there is no average card to set a ban against."""
    dealing = card_effects.deal_task(match, DEALS_PER_GAME * games)
    random_match = replace(match, lineup=(contender_of(match.game, "random"),) * match.players)
    as_played, at_random = session.play(
        [dealing, card_effects.deal_task(random_match, min(games, _RANDOM_GAMES))]
    )
    used = [card for card in cards if any(_uses(as_played, card).values())]
    bans = [card_effects.ban_task(match, card, games) for card in used]
    alpha = ALPHA / max(1, len(bans) + sum(card.deck.dealt is not None for card in cards))
    losses = {
        card: card_effects.of_ban(task, tally, alpha)
        for card, task, tally in zip(used, bans, session.play(bans), strict=True)
    }
    is_foregone = duels.is_foregone(match, as_played, tolerance)

    rows: list[CardRow] = []
    for card in cards:
        deal = card_effects.of_deal(dealing, as_played, card, alpha)
        loss = losses.get(card, Estimate(None))
        edge = deal
        if deal.value is None and are_all:
            edge = _against_an_average_ban(card, losses, at_random, alpha)
        uses = _uses(as_played, card)
        rows.append(
            {
                "card": card.name,
                "deck": deck_name(card.deck.cards),
                "deal_effect": _as_effect(deal),
                "ban_effect": _as_effect(loss),
                "edge": _as_effect(edge),
                "verdict": _verdict(edge, tolerance, is_foregone),
                "is_misused": loss.high is not None and loss.high < -tolerance,
                "uses": {kind: count / as_played.games for kind, count in uses.items()},
                "never": [kind for kind, count in _uses(at_random, card).items() if count and not uses[kind]],
                "win_rate_when_used": _win_rate_when_used(as_played, card),
            }
        )
    return Measured(rows, as_played.cut_off, is_foregone)


def _as_effect(found: Estimate) -> Effect | None:
    return None if found.value is None else {"value": found.value, "low": found.low, "high": found.high}


def _uses(tally: Tally, card: Card) -> dict[str, int]:
    return {
        kind.name: tally.moments[f"uses {card.deck_number} {kind.name}"][card.row] for kind in card.deck.uses
    }


def _win_rate_when_used(tally: Tally, card: Card) -> float | None:
    users = tally.moments[f"users {card.deck_number}"][card.row]
    wins = tally.moments[f"users' wins {card.deck_number}"][card.row]
    return wins / WHOLE_WIN / users if users else None


def _against_an_average_ban(
    card: Card, losses: Mapping[Card, Estimate], at_random: Tally, alpha: float
) -> Estimate:
    """Where a card is never dealt, its ban is set against that of an average card that comes up as often.

    Random play tells how often. Each ban had deals of its own.
    """
    others = [other for other in losses if other != card and other.deck is card.deck]
    own_uses = sum(_uses(at_random, card).values())
    others_uses = [sum(_uses(at_random, other).values()) for other in others]
    if card not in losses or not own_uses or not any(others_uses):
        return Estimate(None)
    loss, average = losses[card], mean_of([losses[other] for other in others])
    times_as_often = own_uses / fmean(others_uses)
    expected = times_as_often * average.number
    gap = loss.number - expected
    if not (loss.bounds and average.bounds):
        return Estimate(gap)
    miscount = sqrt(-2 * log(alpha) * (1 / own_uses + 1 / sum(others_uses)))
    reach = hypot(loss.reach, times_as_often * average.reach, expected * miscount)
    return Estimate(gap, (gap - reach, gap + reach))


def _verdict(edge: Estimate, tolerance: float, is_foregone: bool) -> CardVerdict | None:
    if edge.value is None:
        return None
    low, high = edge.bounds or (-1, 1)
    if low > tolerance:
        return "strong"
    if high < -tolerance:
        return "weak"
    if -tolerance <= low and high <= tolerance and not is_foregone:
        return "fair"
    return "undecided"
