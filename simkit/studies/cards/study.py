from collections.abc import Sequence
from dataclasses import dataclass

from simkit.engine.match import Match
from simkit.engine.task import Task
from simkit.errors import InputError, blaming
from simkit.inputs.cards import Card, cards_of
from simkit.inputs.matches import uniform_match_of
from simkit.inputs.values import lookup, read_tolerance, several
from simkit.studies.cards import constructed, event_cards, held_cards, market, pairs
from simkit.studies.cards.held_cards import DEALS_PER_GAME
from simkit.studies.cards.options import Options
from simkit.studies.cards.result import CardsResult
from simkit.studies.cards.summary import CardsSummary
from simkit.studies.common import card_effects, good_play, planning
from simkit.studies.common.declaration import Study
from simkit.studies.common.session import Session, open_session

DEFAULT_GAMES = 10_000


@dataclass(frozen=True, kw_only=True)
class Question:
    match: Match
    budget: market.Budget
    tolerance: float
    only: Sequence[str] = ()  # the names of the cards to study; with none, all are
    of_pairs: bool = False

    @property
    def cards(self) -> list[Card]:
        return [card for card in cards_of(self.match) if not self.only or card.name in self.only]

    @property
    def bought(self) -> list[Card]:
        """Only a learned player can show what these are worth."""
        can_learn = good_play.has_good_players(self.match)
        bought = [card for card in self.cards if can_learn and market.is_bought(card)]
        return [card for card in bought if not constructed.is_listed(self.match, card)]

    @property
    def usable(self) -> list[Card]:
        return [card for card in self.cards if card.deck.uses]


@dataclass(frozen=True, kw_only=True)
class Plan(planning.PlayingPlan):
    question: Question


def plan(options: Options) -> Plan:
    match = uniform_match_of(planning.inputs_of(options), "cards")
    if not match.game.decks:
        raise InputError(f"{match.game.name} declares no cards: a game lists them as `decks`", key="game")
    names = [*(each.name for each in cards_of(match)), *(name for _, name in event_cards.events_of(match))]
    with blaming("card"):
        only = [lookup("card", each, names) for each in several(options.card, "card")]
    usual = DEFAULT_GAMES * DEALS_PER_GAME if only else DEFAULT_GAMES
    games = planning.read_games(options.games, usual, planning.MAX_GAMES // DEALS_PER_GAME)
    decisions = good_play.read_decisions(options.decisions)
    question = Question(
        match=good_play.with_practice(match, decisions, options.decisions is not None),
        budget=market.Budget(games, decisions),
        tolerance=read_tolerance(options.tolerance),
        only=only,
        of_pairs=options.pairs,
    )
    if options.pairs:
        _check_pairs(question)
    workload = planning.workload_of(tasks_at_most(question), options)
    return Plan(question=question, out=planning.read_out(options), workload=workload)


def _check_pairs(question: Question) -> None:
    count = len(question.usable)
    if count < 2:
        raise InputError("--pairs needs two cards that a move puts to use: see a deck's `uses`", key="pairs")
    if count > pairs.MAX_CARDS:
        message = f"--pairs takes up to {pairs.MAX_CARDS} cards, not {count}; choose some with --card"
        raise InputError(message, key="pairs")
    if not good_play.has_good_players(question.match):
        raise InputError("--pairs needs the policy `learned`, which this game cannot have", key="pairs")


def execute(plan: Plan) -> CardsResult:
    with open_session(plan, "cards", CardsResult) as session:
        return session.finish(CardsResult(study_cards(session, plan.question)))


def tasks_at_most(question: Question) -> list[Task]:
    """About all that the study may play. It will leave out the ban of a card that is never used."""
    match, games = question.match, question.budget.games
    tasks = [
        card_effects.deal_task(match, DEALS_PER_GAME * games),
        *(card_effects.ban_task(match, card, games) for card in question.usable),
        *(blank.task for blank in event_cards.blanks(match, games, question.only)),
    ]
    if question.bought or question.of_pairs:
        good = good_play.good_table(match, question.budget.decisions)
        tasks.append(card_effects.offers_task(good, 3 * games * len(question.usable)))
    return tasks


def study_cards(session: Session, question: Question) -> CardsSummary:
    match, budget, tolerance = question.match, question.budget, question.tolerance
    is_all_market = len(question.bought) == len(question.cards)  # which tries each ban again, with practice
    games = budget.games_to_screen if is_all_market else budget.games
    held = held_cards.measure(session, match, question.cards, games, tolerance)
    events = event_cards.measure(
        session, match, event_cards.blanks(match, budget.games, question.only), tolerance
    )
    in_decks = None
    if holdings := constructed.holdings(match, cards_of(match), held.as_played):
        in_decks = constructed.measure(session, match, holdings, question.cards, budget.games, tolerance)
        # The first hand says little of such a card, and makes every cheap one look strong.
        verdicts = {row["card"]: row["verdict"] for row in in_decks["cards"]}
        for row in held.rows:
            row["verdict"] = verdicts.get(row["card"], row["verdict"])
    of_market, of_pairs, others = None, None, []
    if question.bought or question.of_pairs:
        good = session.workload.players.ready_match(
            good_play.good_table(match, budget.decisions), session.ctrl_c
        )
        others.append(Task(good, ()))
        if question.bought:
            of_market = market.measure(session, good, question.bought, budget, tolerance)
        if question.of_pairs:
            of_pairs = pairs.measure(session, good, question.usable, of_market, budget, tolerance)
    return {
        **session.summary("cards", match, others),
        "tolerance": tolerance,
        "cut_off": held.cut_off,
        "is_foregone": held.is_foregone,
        "cards": held.rows,
        "events": events,
        "market": of_market,
        "pairs": of_pairs,
        "constructed": in_decks if in_decks and in_decks["cards"] else None,
    }


STUDY = Study(Options, plan, execute, CardsResult)
cards = STUDY.function
