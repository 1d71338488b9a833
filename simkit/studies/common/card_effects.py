"""A card's two effects on winning, and how often it is taken, as metrics for any command.

docs/guides/cards.md explains them.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from simkit.engine.columns import Columns
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.inputs.cards import Card, CardMetric, card_metrics
from simkit.inputs.policies import with_bans
from simkit.stats.conditions import Effects
from simkit.stats.differences import difference
from simkit.stats.intervals import Estimate
from simkit.stats.moments import deal_effect, ratio_of, watched
from simkit.studies.common import duels
from simkit.studies.common.planning import divided_up, read_blocks
from simkit.studies.common.session import Session, reseeded


class Wanted(NamedTuple):
    match: Match
    games: int  # for each effect
    metrics: Sequence[str]  # those that are no card's effect are passed over


def deal_task(match: Match, games: int) -> Task:
    return Task(match, (read_blocks(games, match),), watch="cards")


def offers_task(match: Match, games: int) -> Task:
    return Task(match, (read_blocks(games, match),), watch="offers")


def of_offers(tally: Tally, card: Card, name: str, alpha: float) -> Estimate:
    """The share of its offers that are "takings", or of the players offered it who are "takers"."""
    return ratio_of(tally, f"{name} {card.deck_number} {card.row}", "rate", 1, alpha)


def ban_task(match: Match, card: Card, games: int) -> Task:
    """Beside the usual game, one in which each seat in turn never uses the card."""
    usual, apart = match.lineup[0], reseeded(match, card.deck_number, card.row)
    banned = with_bans(usual, [(kind, card.row) for kind in card.deck.uses], match.ruleset)
    before, after = (duels.duel(apart, each, usual) for each in (usual, banned))
    return Task(before, (divided_up(games, len(before.seatings) + len(after.seatings)),), after)


def of_deal(task: Task, tally: Tally, card: Card, alpha: float) -> Estimate:
    name = f"deal {card.deck_number} {card.row}"
    if name not in tally.moments:
        return Estimate(None)
    return watched(tally, name, partial(deal_effect, task.match, alpha=alpha), alpha).widened(tally.cut_off)


def of_ban(task: Task, tally: Tally, alpha: float) -> Estimate:
    usual, banned = (
        Columns(each).by_name[f"policy.{each.lineup[0].label}.win_rate"] for each in task.matches
    )
    change = difference(tally, usual, banned, is_exact=False)
    assert change is not None
    bounds = change.bounds(alpha)
    return Estimate(0 - change.value, bounds and (-bounds[1], -bounds[0])).widened(tally.most_cut_off)


def _task_for(metric: CardMetric, wanted: Wanted) -> Task:
    if metric.effect == "deal_effect":
        return deal_task(wanted.match, wanted.games)
    if metric.effect == "take_rate":
        return offers_task(wanted.match, wanted.games)
    return ban_task(wanted.match, metric.card, wanted.games)


def _effects_among(wanted: Wanted) -> dict[str, CardMetric]:
    if not any(name.startswith("cards.") for name in wanted.metrics):
        return {}  # a sweep has thousands of cells, and listing each one's cards is slow
    known = card_metrics(wanted.match)
    return {name: known[name] for name in wanted.metrics if name in known}


def _effect(metric: CardMetric, task: Task, tally: Tally) -> Callable[[float], Estimate]:
    if metric.effect == "deal_effect":
        return partial(of_deal, task, tally, metric.card)
    if metric.effect == "take_rate":
        return partial(of_offers, tally, metric.card, "takings")
    return partial(of_ban, task, tally)


def measure(wanted: Sequence[Wanted], session: Session) -> list[Effects]:
    """The effects for each of `wanted`. One whose games Ctrl-C prevented is left out."""
    needed = [
        (number, name, metric, _task_for(metric, each))
        for number, each in enumerate(wanted)
        for name, metric in _effects_among(each).items()
    ]
    tallies = session.play_some([task for _, _, _, task in needed])
    effects: list[dict[str, Callable[[float], Estimate]]] = [{} for _ in wanted]
    for (number, name, metric, task), tally in zip(needed, tallies, strict=True):
        if tally:
            effects[number][name] = _effect(metric, task, tally)
    return list(effects)
