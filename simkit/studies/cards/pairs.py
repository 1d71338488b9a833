"""Pairs of cards that are worth more together than apart. All are screened, and the best confirmed afresh."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple, TypeAlias

from simkit.engine.match import Match
from simkit.engine.training.self_play import Handicap
from simkit.inputs.cards import Card
from simkit.stats.intervals import ALPHA, Estimate, gap_of
from simkit.stats.synergy import log_odds, synergy
from simkit.studies.cards.market import MUST_HAVE_KEEPS, Budget, made_to_take, win_rates, without
from simkit.studies.cards.summary import ConfirmedPair, Market, Pairs, ScreenedPair
from simkit.studies.common import good_play
from simkit.studies.common.session import Session
from simkit.studies.common.summary import as_measure

Pair: TypeAlias = tuple[Card, Card]
MAX_CARDS = 60
LEAST_SYNERGY = 0.7  # in log-odds: together they double the odds that their parts would give
_SCREENING_SHARE = 0.1  # of the games for one figure
_FEWEST_GAMES = 300
_SHORTLIST, _MOST_NEEDED, _FINALISTS = 5, 4, 2
_SCREENING, _SHORTLISTED, _CONFIRMING = 10, 20, 40  # the first number of the deals of each round


class Square(NamedTuple):
    """The win rates of a seat that takes both cards of a pair, one and not the other, or neither."""

    both: Estimate
    first: Estimate
    second: Estimate
    neither: Estimate

    @property
    def gain(self) -> Estimate:
        """Over the best that the seat does without both."""
        return gap_of(self.both, max(self[1:], key=lambda rate: rate.number))


def measure(
    session: Session,
    match: Match,
    cards: Sequence[Card],
    market: Market | None,
    budget: Budget,
    tolerance: float,
) -> Pairs:
    """At a table of good players, who have been trained."""
    rows = {row["card"]: row for row in market["cards"]} if market else {}
    # Every way of winning goes through a staple, so it would seem to combine with everything.
    left_out = [name for name, row in rows.items() if row["standing"] in ("staple", "never offered")]
    cards = [card for card in cards if card.name not in left_out]
    scores, promise = _screen(session, match, cards, budget.games)

    # Players who have found a combination take both anyway, and it shows as two cards that they need.
    kept = {card: _kept_without(card, market) for card in cards}
    needed = sorted((card for card in cards if kept[card] < MUST_HAVE_KEEPS), key=kept.__getitem__)
    found = [pair for pair in scores if set(pair) <= set(needed[:_MOST_NEEDED])]
    shortlist = list(dict.fromkeys([*found, *sorted(scores, key=lambda pair: -promise[pair])[:_SHORTLIST]]))
    games, gains = max(_FEWEST_GAMES, budget.games // 2), {}
    for number, pair in enumerate(shortlist):
        square = _square(session, match, pair, games, None, _SHORTLISTED + number, ALPHA)
        scores[pair] = synergy(*square, games).number
        if scores[pair] > LEAST_SYNERGY and (square.gain.low or 0) > tolerance:
            gains[pair] = square.gain.number

    finalists = sorted(gains, key=lambda pair: -gains[pair])[:_FINALISTS]
    confirmed = []
    for number, pair in enumerate(finalists):
        alpha = ALPHA / len(finalists)
        square = _square(session, match, pair, budget.games, budget.decisions, _CONFIRMING + number, alpha)
        confirmed.append(_as_row(pair, square, budget.games, tolerance))
    screened: list[ScreenedPair] = [
        {"card": one.name, "other": other.name, "synergy": score} for (one, other), score in scores.items()
    ]
    return {
        "policy": match.lineup[0].label,
        "screened": screened,
        "confirmed": confirmed,
        "left_out": left_out,
    }


def _kept_without(card: Card, market: Market | None) -> float:
    """The part of its wins that a seat keeps."""
    for row in market["cards"] if market else ():
        if row["card"] == card.name and row["win_rate_without"] is not None and row["usual_win_rate"]:
            return row["win_rate_without"] / row["usual_win_rate"]
    return 1.0


def _screen(
    session: Session, match: Match, cards: Sequence[Card], games: int
) -> tuple[dict[Pair, float], dict[Pair, float]]:
    """Each pair's synergy for a seat that is made to take both, and how promising that makes it."""
    good, pairs = match.lineup[0], list(combinations(cards, 2))
    few = max(_FEWEST_GAMES, int(_SCREENING_SHARE * games))

    def odds(handicaps: Sequence[Handicap], games: int, deals: int) -> list[float]:
        players = [good_play.handicapped(good, each) for each in handicaps]
        rates = win_rates(session, match, players, good, games, deals, ALPHA)
        return [log_odds(rate.number, games) for rate in rates]

    free, *singly = odds([Handicap(), *map(made_to_take, cards)], 4 * few, _SCREENING)
    alone = dict(zip(cards, singly, strict=True))
    together = odds(
        [made_to_take(one).plus(made_to_take(other)) for one, other in pairs], few, _SCREENING + 1
    )
    scores, promise = {}, {}
    for (one, other), both in zip(pairs, together, strict=True):
        scores[one, other] = both - alone[one] - alone[other] + free
        # Two bad cards that are less bad together are of no use to anyone.
        promise[one, other] = min(scores[one, other], both - max(alone[one], alone[other], free))
    return scores, promise


def _square(
    session: Session, match: Match, pair: Pair, games: int, decisions: int | None, deals: int, alpha: float
) -> Square:
    """The table goes without both, so that a seat which does too has room to gain or lose.

    With `decisions`, all first get used to that.
    """
    good, (one, other) = match.lineup[0], pair
    neither = without(one).plus(without(other))
    handicaps = [
        made_to_take(one).plus(made_to_take(other)),
        made_to_take(one).plus(without(other)),
        without(one).plus(made_to_take(other)),
        neither,
    ]
    table = good_play.handicapped(good, neither, "table")
    if decisions is None:
        players = [good_play.handicapped(good, each) for each in handicaps]
    else:
        players = good_play.adapted(session, match, good, handicaps[::-1], decisions)[::-1]
        table = replace(players[-1], label=table.label)
    return Square(*win_rates(session, match, players, table, games, deals, alpha))


def _as_row(pair: Pair, square: Square, games: int, tolerance: float) -> ConfirmedPair:
    together = synergy(*square, games)
    return {
        "card": pair[0].name,
        "other": pair[1].name,
        "with_both": square.both.number,
        "with_card": square.first.number,
        "with_other": square.second.number,
        "with_neither": square.neither.number,
        "gain": as_measure(square.gain),
        "synergy": as_measure(together),
        "is_confirmed": (together.low or 0) > LEAST_SYNERGY and (square.gain.low or 0) > tolerance,
    }
