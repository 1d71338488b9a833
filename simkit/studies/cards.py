"""`cards`: which cards are too strong, too weak or never used?"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import hypot, log, sqrt
from statistics import fmean
from typing import Any

from simkit.engine.builtin_policies import contender_of
from simkit.engine.columns import WHOLE_WIN
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.errors import InputError
from simkit.inputs.cards import Card, cards_of, deck_name
from simkit.inputs.matches import Paths, Policies, Settings, Texts, read_contenders
from simkit.inputs.values import lookup, read_tolerance, several, whole_number
from simkit.kit import Game
from simkit.render.cards_page import cards_page, flat_rows
from simkit.stats.intervals import ALPHA, Estimate, mean_of
from simkit.studies import card_effects, duels, event_cards, playing, saving
from simkit.studies.result import Summary
from simkit.studies.session import Session, open_session

DEFAULT_GAMES = 10_000
DEALS_PER_GAME = 5  # one run of deals serves every card, so it can be longer
_RANDOM_GAMES = 2000  # enough to see which cards can be used, and how often they come up


class CardsResult(saving.Charted):
    """Holds the DataFrames `cards` and `events`, in the order of the game's own tables."""

    def __init__(self, summary: Summary) -> None:
        super().__init__(summary, flat_rows(summary), cards_page)


def cards(
    game: str | Game,
    *,
    card: Texts = None,
    players: int | str | None = None,
    games: int | float | str | None = None,
    seed: int | str = 0,
    policy: Policies = None,
    set: Settings = None,
    rules: Paths = None,
    add: Paths = None,
    plugin: Paths = None,
    role: Texts = None,
    tolerance: float | str = 2,
    threads: int | str | None = None,
    cluster: Any = None,
    out: saving.Out = None,
) -> CardsResult:
    """Measure what each card does to winning, with `games` games for each; or only those named in `card`."""
    match, named = read_contenders(
        game, players, policy, set, seed, rules=rules, add=add, plugin=plugin, role=role
    )
    if len(named) > 1:
        raise InputError("cards takes one --policy, which every seat plays")
    if not match.game.decks:
        raise InputError(f"{match.game.name} declares no cards: a game lists them as `decks`")
    names = [*(each.name for each in cards_of(match)), *(name for _, name in event_cards.events_of(match))]
    only = [lookup("card", each, names) for each in several(card, "card")]
    usual = DEFAULT_GAMES * (DEALS_PER_GAME if only else 1)
    count = usual if games is None else whole_number(games, "--games", 1, playing.MAX_GAMES // DEALS_PER_GAME)
    margin, path = read_tolerance(tolerance), saving.read_out(out)
    plan = playing.make_plan(planned(match, count, only), threads, cluster)
    with open_session(
        plan, path, "cards", saving.names_of(["cards", "events"], ["cards", "events"])
    ) as session:
        return session.finish(CardsResult(study(session, match, count, margin, only)))


def _chosen(match: Match, only: Sequence[str]) -> list[Card]:
    return [card for card in cards_of(match) if not only or card.name in only]


def planned(match: Match, games: int, only: Sequence[str] = ()) -> list[Task]:
    """All that the study may play. It leaves out the ban of a card that is never used."""
    bans = [card_effects.ban_task(match, card, games) for card in _chosen(match, only) if card.deck.uses]
    removals = event_cards.removals(match, games, only).values()
    return [card_effects.deal_task(match, DEALS_PER_GAME * games), *bans, *filter(None, removals)]


def study(session: Session, match: Match, games: int, tolerance: float, only: Sequence[str] = ()) -> Summary:
    chosen, dealing = _chosen(match, only), card_effects.deal_task(match, DEALS_PER_GAME * games)
    at_random = replace(match, lineup=(contender_of(match.game, "random"),) * match.players)
    seen, possible = session.play([dealing, card_effects.deal_task(at_random, min(games, _RANDOM_GAMES))])
    bans = {
        card: card_effects.ban_task(match, card, games) for card in chosen if any(_uses(seen, card).values())
    }
    banned = dict(zip(bans, session.play(list(bans.values())), strict=True))
    alpha = ALPHA / max(1, len(bans) + sum(card.deck.dealt is not None for card in chosen))
    deals = {card: card_effects.of_deal(dealing, seen, card, alpha) for card in chosen}
    losses = {card: card_effects.of_ban(task, banned[card], alpha) for card, task in bans.items()}
    rows, is_foregone = [], duels.is_foregone(match, seen, tolerance)
    for card in chosen:
        uses, deal, loss = _uses(seen, card), deals[card], losses.get(card, Estimate(None))
        users, wins = (
            seen.moments[f"{name} {card.deck_number}"][card.row] for name in ("users", "users' wins")
        )
        others = {other: each for other, each in losses.items() if other != card and other.deck is card.deck}
        edge = deal if deal.value is not None or only else _against(card, loss, others, possible, alpha)
        verdict = _verdict(edge, tolerance)
        rows.append(
            {
                "card": card.name,
                "deck": deck_name(card.deck.cards),
                "deal_effect": None if deal.value is None else deal.fields(),
                "ban_effect": None if loss.value is None else loss.fields(),
                "edge": None if edge.value is None else edge.fields(),
                "verdict": "undecided" if verdict == "fair" and is_foregone else verdict,
                "is_misused": bool(loss.bounds and loss.bounds[1] < -tolerance),
                "uses": {kind: count / seen.games for kind, count in uses.items()},
                "never": [kind for kind, count in _uses(possible, card).items() if count and not uses[kind]],
                "win_rate_when_used": wins / WHOLE_WIN / users if users else None,
            }
        )
    found = {"cards": rows, "events": event_cards.study(session, match, games, tolerance, only)}
    return (
        session.summary("cards", match)
        | {"tolerance": tolerance, "cut_off": seen.cut_off, "is_foregone": is_foregone}
        | found
    )


def _uses(tally: Tally, card: Card) -> dict[str, int]:
    return {
        kind.name: tally.moments[f"uses {card.deck_number} {kind.name}"][card.row] for kind in card.deck.uses
    }


def _against(
    card: Card, loss: Estimate, others: Mapping[Card, Estimate], at_random: Tally, alpha: float
) -> Estimate:
    """Where a card is never dealt, its ban is set against that of an average card that comes up as often.

    Random play tells how often. Each ban had deals of its own.
    """
    own, *usual = (sum(_uses(at_random, each).values()) for each in (card, *others))
    rest = mean_of(list(others.values())) if own and any(usual) else Estimate(None)
    if loss.value is None or rest.value is None:
        return Estimate(None)
    times = own / fmean(usual)
    miscount = sqrt(-2 * log(alpha) * (1 / own + 1 / sum(usual)))
    gap, reach = (
        loss.value - times * rest.value,
        hypot(loss.reach, times * rest.reach, times * rest.value * miscount),
    )
    return Estimate(gap, (gap - reach, gap + reach) if loss.bounds and rest.bounds else None)


def _verdict(edge: Estimate, tolerance: float) -> str | None:
    if edge.value is None:
        return None
    low, high = edge.bounds or (-1, 1)
    if low > tolerance or high < -tolerance:
        return "strong" if low > 0 else "weak"
    return "fair" if -tolerance <= low and high <= tolerance else "undecided"
