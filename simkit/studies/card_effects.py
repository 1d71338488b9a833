"""A card's two effects on winning, as metrics that any command can ask for. docs/cards.md explains them."""

from collections.abc import Sequence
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
from simkit.stats.moments import deal_effect
from simkit.studies import duels, playing
from simkit.studies.session import Session, reseeded


class Wanted(NamedTuple):
    match: Match
    games: int  # for each effect
    metrics: Sequence[str]  # those that are no card's effect are passed over


def deal_task(match: Match, games: int) -> Task:
    return Task(match, (playing.read_blocks(games, match),), watch="cards")


def ban_task(match: Match, card: Card, games: int) -> Task:
    """Beside the usual game, one in which each seat in turn never uses the card."""
    usual, apart = match.lineup[0], reseeded(match, card.deck_number, card.row)
    banned = with_bans(usual, [(kind, card.row) for kind in card.deck.uses], match.ruleset)
    before, after = (duels.duel(apart, each, usual) for each in (usual, banned))
    return Task(before, (-(-games // (len(before.seatings) + len(after.seatings))),), after)


def of_deal(task: Task, tally: Tally, card: Card, alpha: float) -> Estimate:
    moments = tally.moments.get(f"deal {card.deck_number} {card.row}")
    return deal_effect(task.match, moments, alpha).widened(tally.cut_off) if moments else Estimate(None)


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
    return ban_task(wanted.match, metric.card, wanted.games)


def measure(wanted: Sequence[Wanted], session: Session) -> list[Effects]:
    """An effect whose games Ctrl-C prevented is left out."""
    asked = [
        {name: (known[name], _task_for(known[name], each)) for name in each.metrics if name in known}
        for each in wanted
        for known in [
            card_metrics(each.match) if any(name.startswith("cards.") for name in each.metrics) else {}
        ]
    ]
    tasks = list(dict.fromkeys(task for each in asked for _, task in each.values()))
    tallies = dict(zip(tasks, session.play_some(tasks), strict=True))
    return [
        {
            name: partial(of_deal, task, tally, metric.card) if task.watch else partial(of_ban, task, tally)
            for name, (metric, task) in each.items()
            if (tally := tallies[task])
        }
        for each in asked
    ]
