"""Cards that a seat holds or takes: what being dealt one is worth, and what never using it costs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from simkit.engine.builtin_policies import contender_of
from simkit.engine.columns import WHOLE_WIN
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.inputs.cards import Card, deck_name
from simkit.stats.intervals import ALPHA, Estimate
from simkit.studies.cards.summary import CardRow, CardVerdict
from simkit.studies.common import card_effects, duels
from simkit.studies.common.session import Session
from simkit.studies.common.summary import Effect

DEALS_PER_GAME = 5  # one run of deals serves every card, so it can be longer
_RANDOM_GAMES = 2000  # enough to see which cards can be used


class Measured(NamedTuple):
    rows: list[CardRow]
    cut_off: float
    is_foregone: bool
    as_played: Tally


def measure(session: Session, match: Match, cards: Sequence[Card], games: int, tolerance: float) -> Measured:
    is_any_dealt = any(card.deck.dealt is not None for card in cards)
    dealing = card_effects.deal_task(match, DEALS_PER_GAME * games if is_any_dealt else games)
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
        uses = _uses(as_played, card)
        rows.append(
            {
                "card": card.name,
                "deck": deck_name(card.deck.cards),
                "deal_effect": _as_effect(deal),
                "ban_effect": _as_effect(loss),
                "edge": _as_effect(deal),
                "verdict": _verdict(deal, tolerance, is_foregone),
                "is_misused": loss.high is not None and loss.high < -tolerance,
                "uses": {kind: count / as_played.games for kind, count in uses.items()},
                "never": [kind for kind, count in _uses(at_random, card).items() if count and not uses[kind]],
                "win_rate_when_used": _win_rate_when_used(as_played, card),
            }
        )
    return Measured(rows, as_played.cut_off, is_foregone, as_played)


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
