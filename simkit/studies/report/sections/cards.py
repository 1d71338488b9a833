"""Which cards are off? It is the study `cards`."""

from collections.abc import Iterator

from simkit.render.page import Line
from simkit.render.words import capitalised, counted, listed
from simkit.studies.cards import page
from simkit.studies.cards.result import FIGURES, CardsResult
from simkit.studies.cards.study import study_cards, tasks_at_most
from simkit.studies.cards.summary import CardsSummary, edge_of, outliers
from simkit.studies.report.brief import Brief
from simkit.studies.report.figures import of_a_study
from simkit.studies.report.section import Caution, Finding, Part, Picture, Section, Work
from simkit.studies.report.summary import ReportSummary


def plan(brief: Brief) -> Work[CardsSummary] | None:
    match, games, tolerance = brief.match, brief.games, brief.criteria.tolerance
    if not match.game.decks:
        return None
    return Work(
        tasks_at_most(match, games), lambda session: study_cards(session.part(), match, games, tolerance)
    )


def write(studied: CardsSummary, summary: ReportSummary) -> Iterator[Part]:
    if studied["cards"]:
        yield Line(f"{page.finding(studied, page.MAX_NAMED_IN_FULL)}.", "strong")
        yield Picture("cards")
        yield from page.held_cards(studied)
    if studied["events"]:
        yield Picture("events")
        yield from page.event_cards(studied)


def findings(studied: CardsSummary, summary: ReportSummary) -> Iterator[Finding]:
    for verdict, comparative in (("strong", "stronger"), ("weak", "weaker")):
        cards = outliers(studied, verdict)
        if not cards:
            continue
        if len(cards) == 1:
            subject, pronoun = f"{capitalised(cards[0]['card'])} is", "it"
        else:
            subject, pronoun = f"{len(cards)} cards are", "one"
        how = "being dealt" if cards[0]["deal_effect"] else "being free to use"
        detail = f"Points of win rate from {how} {pronoun}, against an average card: {page.named(cards)}."
        yield Finding(abs(edge_of(cards[0])), f"{subject} {comparative} than the rest", detail)


def cautions(studied: CardsSummary, summary: ReportSummary) -> Iterator[Caution]:
    if unused := [card["card"] for card in studied["cards"] if card["never"]]:
        them = "that card" if len(unused) == 1 else "those cards"
        text = f"It passes up some use of {listed(unused)}, so it may undervalue {them}."
        yield Caution(text, is_about_the_policy=True)
    if undecided := sum(card["verdict"] == "undecided" for card in studied["cards"]):
        doubt = "these games are too few to say whether the effect is within the tolerance"
        yield Caution(f"For {counted(undecided, 'cards')}, {doubt}.")


SECTION = Section(
    name="cards",
    title="Which cards are off?",
    lacking="the game declares no decks",
    plan=plan,
    write=write,
    figures=lambda studied, summary: of_a_study(CardsResult(studied)),
    figure_names=lambda game: FIGURES,
    findings=findings,
    cautions=cautions,
)
