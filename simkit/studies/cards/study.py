from collections.abc import Sequence
from dataclasses import dataclass

from simkit.engine.match import Match
from simkit.engine.task import Task
from simkit.errors import InputError, blaming
from simkit.inputs.cards import Card, cards_of
from simkit.inputs.values import lookup, read_tolerance, several
from simkit.studies.cards import event_cards, held_cards
from simkit.studies.cards.held_cards import DEALS_PER_GAME
from simkit.studies.cards.options import Options
from simkit.studies.cards.result import FIGURES, TABLES, CardsResult
from simkit.studies.cards.summary import CardsSummary
from simkit.studies.common import card_effects, planning, saving
from simkit.studies.common.declaration import Study
from simkit.studies.common.session import Session, open_session

DEFAULT_GAMES = 10_000


@dataclass(frozen=True, kw_only=True)
class Plan(planning.PlayingPlan):
    match: Match
    games: int  # for each card
    tolerance: float
    only: list[str]  # the names of the cards to study; with none, all are


def plan(options: Options) -> Plan:
    match = planning.uniform_match_of(options, "cards")
    if not match.game.decks:
        raise InputError(f"{match.game.name} declares no cards: a game lists them as `decks`", key="game")
    names = [*(each.name for each in cards_of(match)), *(name for _, name in event_cards.events_of(match))]
    with blaming("card"):
        only = [lookup("card", each, names) for each in several(options.card, "card")]
    usual = DEFAULT_GAMES * DEALS_PER_GAME if only else DEFAULT_GAMES
    games = planning.read_games(options.games, usual, planning.MAX_GAMES // DEALS_PER_GAME)
    return Plan(
        match=match,
        games=games,
        tolerance=read_tolerance(options.tolerance),
        only=only,
        out=planning.read_out(options),
        workload=planning.workload_of(tasks_at_most(match, games, only), options),
    )


def execute(plan: Plan) -> CardsResult:
    with open_session(plan, "cards", lambda: saving.file_names(TABLES, FIGURES)) as session:
        summary = study_cards(session, plan.match, plan.games, plan.tolerance, plan.only)
        return session.finish(CardsResult(summary))


def tasks_at_most(match: Match, games: int, only: Sequence[str] = ()) -> list[Task]:
    """All that the study may play. It will leave out the ban of a card that is never used."""
    return [
        card_effects.deal_task(match, DEALS_PER_GAME * games),
        *(card_effects.ban_task(match, card, games) for card in _chosen(match, only) if card.deck.uses),
        *(removal.task for removal in event_cards.removals(match, games, only)),
    ]


def study_cards(
    session: Session, match: Match, games: int, tolerance: float, only: Sequence[str] = ()
) -> CardsSummary:
    held = held_cards.measure(session, match, _chosen(match, only), games, tolerance, are_all=not only)
    events = event_cards.measure(session, match, event_cards.removals(match, games, only), tolerance)
    return {
        **session.summary("cards", match),
        "tolerance": tolerance,
        "cut_off": held.cut_off,
        "is_foregone": held.is_foregone,
        "cards": held.rows,
        "events": events,
    }


def _chosen(match: Match, only: Sequence[str]) -> list[Card]:
    return [card for card in cards_of(match) if not only or card.name in only]


STUDY = Study(Options, plan, execute, CardsResult)
cards = STUDY.function
