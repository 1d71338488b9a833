"""A card's two effects on winning, and how often it is taken, as metrics for any command.

docs/guides/cards.md explains them.
"""

from collections.abc import Callable
from functools import partial

from simkit.engine.columns import Columns
from simkit.engine.match import Match
from simkit.engine.tally import Tally
from simkit.engine.task import Task
from simkit.inputs.cards import Card, CardMetric
from simkit.inputs.policies import with_bans
from simkit.stats.differences import difference
from simkit.stats.intervals import Estimate
from simkit.stats.moments import deal_effect, ratio_of, watched
from simkit.studies.common import duels
from simkit.studies.common.planning import divided_up, read_blocks
from simkit.studies.common.session import reseeded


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


def way_to(metric: CardMetric, match: Match, games: int) -> tuple[Task, Callable[[Tally, float], Estimate]]:
    """The games that a card's metric needs, and how to read it from their tally and an alpha."""
    card = metric.card
    if metric.effect == "take_rate":
        return offers_task(match, games), lambda tally, alpha: of_offers(tally, card, "takings", alpha)
    if metric.effect == "deal_effect":
        dealing = deal_task(match, games)
        return dealing, lambda tally, alpha: of_deal(dealing, tally, card, alpha)
    banning = ban_task(match, card, games)
    return banning, partial(of_ban, banning)
