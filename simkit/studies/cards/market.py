"""Cards that are bought or drafted: how often good players take each, and what it does for them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from simkit.engine.match import Contender, Match
from simkit.engine.tally import Tally
from simkit.engine.training.self_play import Handicap
from simkit.engine.watch.games import WHOLE_GAME
from simkit.inputs.cards import Card, deck_name
from simkit.stats.intervals import ALPHA, Estimate, gap_of
from simkit.stats.moments import ratio_of
from simkit.studies.cards.summary import SELDOM, Market, MarketRow, Standing
from simkit.studies.common import card_effects, duels, good_play
from simkit.studies.common.session import Session
from simkit.studies.common.summary import as_measure

# docs/guides/cards.md gives the reasons for these.
BROKEN_KEEPS, MUST_HAVE_KEEPS = 0.2, 2 / 3  # of its wins, for a seat that goes without
TRAP_KEEPS = 0.8  # likewise, for a seat that is made to take it
DEAD_KEEPS = 1.1  # and the most that it may then reach, for the card to be of no use
EARLY, LATE = 0.25, 0.4  # how far into the game it is first taken
EAGERLY = 0.5  # of its offers

_SCREENING, _CONFIRMING, _AFRESH = range(3)  # each has deals of its own
_FEWEST_TO_SCREEN = 2000
_FREE = Handicap()


class Budget(NamedTuple):
    games: int  # for each figure
    decisions: int  # for each learner
    most_adapted: int | None = None  # handicaps that players get used to
    most_afresh: int | None = None  # bans under which a player learns from nothing

    @property
    def games_to_screen(self) -> int:
        """For a figure that no verdict rests on, unless it is far from the threshold."""
        return max(self.games // 4, min(self.games, _FEWEST_TO_SCREEN))


class Rates(NamedTuple):
    """A seat's win rate with a handicap, and with none."""

    handicapped: Estimate
    free: Estimate
    has_adapted: bool

    @property
    def change(self) -> Estimate:
        return gap_of(self.handicapped, self.free)

    def keeps_under(self, part: float) -> bool | None:
        """Whether it keeps less than that part of its wins, if that is known."""
        if self.handicapped.bounds is None or self.free.bounds is None:
            return None
        (low, high), (free_low, free_high) = self.handicapped.bounds, self.free.bounds
        if high < part * free_low:
            return True
        return False if low > part * free_high else None


def is_bought(card: Card) -> bool:
    return card.deck.dealt is None and bool(card.deck.uses)


def without(card: Card) -> Handicap:
    return Handicap(bans=tuple((int(kind), card.row) for kind in card.deck.uses))


def made_to_take(card: Card) -> Handicap:
    return Handicap(musts=without(card).bans)


def win_rates(
    session: Session,
    match: Match,
    players: Sequence[Contender],
    table: Contender,
    games: int,
    deals: int,
    alpha: float,
) -> list[Estimate]:
    """Of each, alone at the table and on deals of its own."""
    tasks = [
        good_play.alone_at(match, each, table, games, deals, place) for place, each in enumerate(players)
    ]
    return [
        duels.win_rate(task.match, tally, each, alpha).widened(tally.cut_off)
        for each, task, tally in zip(players, tasks, session.play(tasks), strict=True)
    ]


def measure(
    session: Session, match: Match, cards: Sequence[Card], budget: Budget, tolerance: float
) -> Market:
    """At a table of good players, who have been trained."""
    (offers,) = session.play([card_effects.offers_task(match, budget.games)])
    offered = [
        card for card in cards if card_effects.of_offers(offers, card, "takings", ALPHA).value is not None
    ]
    handicaps = [each(card) for card in offered for each in (without, made_to_take)]
    unwanted = [made_to_take(card) for card in offered if _is_seldom_taken(card, offers)]
    rates = _rates(session, match, handicaps, unwanted, budget, tolerance)
    in_doubt = [without(card) for card in offered if _seems_a_must_have(card, offers, rates[without(card)])]
    in_doubt.sort(key=lambda ban: rates[ban].change.number)
    rates |= _started_afresh(
        session, match, {ban: rates[ban] for ban in in_doubt[: budget.most_afresh]}, budget
    )
    is_foregone = duels.is_foregone(match, offers, tolerance)
    return {
        "policy": match.lineup[0].label,
        "cards": [_row(card, offers, rates, is_foregone) for card in cards],
    }


def _rates(
    session: Session,
    match: Match,
    handicaps: Sequence[Handicap],
    unwanted: Sequence[Handicap],
    budget: Budget,
    tolerance: float,
) -> dict[Handicap, Rates]:
    """Getting used to a handicap can only lessen it, so one that costs nothing at once needs no practice.

    But `unwanted` are musts of cards that the players pass over, and may only not know how to use.
    """
    good = match.lineup[0]
    at_once = [good_play.handicapped(good, each) for each in (_FREE, *handicaps)]
    free, *screened = win_rates(session, match, at_once, good, budget.games_to_screen, _SCREENING, ALPHA)
    rates = {each: Rates(rate, free, False) for each, rate in zip(handicaps, screened, strict=True)}
    costly = [each for each in handicaps if rates[each].change.number < -tolerance or each in unwanted]
    # Bans come first, since the gravest verdicts rest on them. Only an unwanted card's rests on its must.
    costly.sort(key=lambda each: (not each.bans, each not in unwanted, rates[each].change.number))
    costly = costly[: budget.most_adapted]
    if costly:
        players = good_play.adapted(session, match, good, [_FREE, *costly], budget.decisions)
        table = replace(players[0], label=good.label)
        free, *confirmed = win_rates(
            session, match, players, table, budget.games, _CONFIRMING, ALPHA / len(players)
        )
        rates |= {each: Rates(rate, free, True) for each, rate in zip(costly, confirmed, strict=True)}
    return rates


def _is_seldom_taken(card: Card, offers: Tally) -> bool:
    takers = card_effects.of_offers(offers, card, "takers", ALPHA)
    return takers.value is not None and takers.value < SELDOM


def _first_taken(card: Card, offers: Tally) -> float | None:
    return ratio_of(offers, f"first taken {card.deck_number} {card.row}", "amount", WHOLE_GAME, ALPHA).value


def _seems_a_must_have(card: Card, offers: Tally, going_without: Rates) -> bool:
    first_taken = _first_taken(card, offers)
    is_early = first_taken is not None and first_taken < LATE
    seems_needed = going_without.handicapped.number < MUST_HAVE_KEEPS * going_without.free.number
    return is_early and going_without.has_adapted and seems_needed


def _started_afresh(
    session: Session, match: Match, rates: dict[Handicap, Rates], budget: Budget
) -> dict[Handicap, Rates]:
    """Players who built their game on a card may not find the way without it, where a new one would."""
    good = match.lineup[0]
    players = good_play.afresh(session, match, list(rates), budget.decisions)
    found = win_rates(session, match, players, good, budget.games, _AFRESH, ALPHA / max(1, len(players)))
    return {
        ban: before._replace(handicapped=rate)
        for (ban, before), rate in zip(rates.items(), found, strict=True)
        if rate.number > before.handicapped.number
    }


def _row(card: Card, offers: Tally, rates: dict[Handicap, Rates], is_foregone: bool) -> MarketRow:
    takings, takers = (card_effects.of_offers(offers, card, name, ALPHA) for name in ("takings", "takers"))
    first_taken = _first_taken(card, offers)
    going_without, taking = rates.get(without(card)), rates.get(made_to_take(card))
    standing: Standing = "never offered"
    if going_without and taking:
        standing = (
            "undecided" if is_foregone else _standing(going_without, taking, takings, takers, first_taken)
        )
    unknown = Estimate(None)
    return {
        "card": card.name,
        "deck": deck_name(card.deck.cards),
        "standing": standing,
        "take_rate": as_measure(takings),
        "takers": as_measure(takers),
        "first_taken": first_taken,
        "without": as_measure(_within_one(going_without.change) if going_without else unknown),
        "made_to_take": as_measure(_within_one(taking.change) if taking else unknown),
        "win_rate_without": going_without.handicapped.value if going_without else None,
        "usual_win_rate": going_without.free.value if going_without else None,
        "has_adapted_without": bool(going_without and going_without.has_adapted),
        "has_adapted_to_take": bool(taking and taking.has_adapted),
    }


def _within_one(change: Estimate) -> Estimate:
    return replace(change, bounds=change.bounds and (max(-1.0, change.bounds[0]), min(1.0, change.bounds[1])))


def _standing(
    going_without: Rates, taking: Rates, takings: Estimate, takers: Estimate, first_taken: float | None
) -> Standing:
    is_needed = going_without.keeps_under(MUST_HAVE_KEEPS)
    if is_needed and going_without.has_adapted and first_taken is not None:
        if first_taken >= LATE:
            return "staple"
        is_snapped_up = first_taken < EARLY and takings.number >= EAGERLY
        return "broken" if is_snapped_up and going_without.keeps_under(BROKEN_KEEPS) else "must-have"
    if is_needed is not False or takers.bounds is None:
        return "undecided"
    if takers.number >= SELDOM:
        return "choice"
    if not taking.has_adapted or (taking.change.low or 0) > 0:
        return "undecided"
    if taking.keeps_under(TRAP_KEEPS):
        return "trap"
    return "dead" if taking.keeps_under(DEAD_KEEPS) else "undecided"
