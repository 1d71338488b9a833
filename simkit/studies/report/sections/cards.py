"""Which cards are off, alone or in pairs? It is the study `cards`."""

from collections.abc import Iterator
from dataclasses import replace

from simkit.render.page import Line
from simkit.render.words import capitalised, counted, in_points, listed, percent
from simkit.studies.cards import constructed_page, market_page, page
from simkit.studies.cards.market import BROKEN_KEEPS, Budget
from simkit.studies.cards.result import CardsResult
from simkit.studies.cards.study import Question, study_cards, tasks_at_most
from simkit.studies.cards.summary import (
    CardsSummary,
    Constructed,
    Market,
    Pairs,
    by_strength,
    edge_of,
    outliers,
    with_standing,
)
from simkit.studies.report import remedies
from simkit.studies.report.brief import Brief
from simkit.studies.report.figures import of_a_study
from simkit.studies.report.section import Caution, Finding, Part, Picture, Section, Work, interval_is
from simkit.studies.report.summary import ReportSummary

_MOST_CARDS_FOR_PAIRS = 30
_LARGE_GAIN = (
    0.4  # of the room between a fair share and winning every game. Smaller combinations are good design.
)
_DOMINATING_EDGE = 0.1  # for being dealt one copy
_WEIGHT_OF_A_DEAD_CARD = 0.003
_A_REAL_CHOICE = "take_rate=10%..50%"


def plan(brief: Brief) -> Work[CardsSummary] | None:
    if not brief.match.game.decks:
        return None
    budget = Budget(brief.games, brief.decisions, brief.effort.most_adapted, brief.effort.most_afresh)
    question = Question(match=brief.match, budget=budget, tolerance=brief.criteria.tolerance)
    if question.bought:
        # Each card then has several figures, and only large ones are raised.
        question = replace(question, budget=budget._replace(games=max(1, brief.games // 4)))
    if brief.is_a_recheck:
        question = replace(
            question, only=[card.name for card in question.cards if card not in question.bought]
        )
    elif 2 <= len(question.bought) == len(question.usable) <= _MOST_CARDS_FOR_PAIRS:
        question = replace(question, of_pairs=True)
    return Work(tasks_at_most(question), lambda session: study_cards(session.part(), question))


def write(studied: CardsSummary, summary: ReportSummary) -> Iterator[Part]:
    if constructed := studied.get("constructed"):
        yield Line(f"{constructed_page.finding(constructed)}.", "strong")
        yield Picture("worth")
        yield from constructed_page.table(constructed)
    if market := studied.get("market"):
        yield Line(f"{market_page.finding(market)}.", "strong")
        yield Picture("market")
        yield from market_page.market_table(market)
    if by_strength(studied):
        yield Line(f"{page.finding(studied, page.MAX_NAMED_IN_FULL)}.", "strong")
        yield Picture("cards")
        yield from page.held_cards(studied)
    if pairs := studied.get("pairs"):
        yield Line(f"{market_page.pairs_finding(pairs)}.", "strong")
        yield Picture("pairs")
        yield from market_page.pairs_table(pairs)
    if studied["events"]:
        yield Picture("events")
        yield from page.event_cards(studied)


def findings(studied: CardsSummary, summary: ReportSummary) -> Iterator[Finding]:
    if constructed := studied.get("constructed"):
        yield from _of_constructed_decks(constructed, studied["tolerance"])
    yield from _of_dealt_cards(studied)
    market, pairs = studied.get("market"), studied.get("pairs")
    combinations = list(_of_pairs(pairs, summary["players"])) if pairs else []
    yield from (finding for _, finding in combinations)
    if market:
        yield from _of_the_market(market, but_for={card for cards, _ in combinations for card in cards})


def _of_constructed_decks(constructed: Constructed, tolerance: float) -> Iterator[Finding]:
    for verdict, fault in (("strong", "too strong for the cost"), ("useless", "useless")):
        rows = constructed_page.with_verdict(constructed, verdict)
        if not rows:
            continue
        first, is_strong = rows[0], verdict == "strong"
        subject = f"{capitalised(first['card'])} is" if len(rows) == 1 else f"{len(rows)} cards are"
        worths = listed([f"{row['card']} ({constructed_page.in_points(row)})" for row in rows])
        worth = first["value"] or 0
        yield Finding(
            worth * (1 - 1 / (first["times_typical"] or 1)) if is_strong else tolerance,
            f"{subject} {fault}",
            f"Points of win rate that a deck gains, against a blank card in its place: {worths}.",
            remedies.advice(
                f"Make {first['card']} {'dearer or weaker' if is_strong else 'cheaper or stronger'}."
            ),
            interval_is(
                f"the worth of {first['card']}", f"{in_points(worth, first['low'], first['high'])[1]} points"
            ),
            subject=f"{verdict} in a deck",
        )


def _of_dealt_cards(studied: CardsSummary) -> Iterator[Finding]:
    for verdict, comparative in (("strong", "stronger"), ("weak", "weaker")):
        cards = outliers(studied, verdict)
        if not cards:
            continue
        name, edge = cards[0]["card"], cards[0]["edge"]
        assert edge is not None
        if len(cards) == 1:
            subject, pronoun = f"{capitalised(name)} is", "it"
        else:
            subject, pronoun = f"{len(cards)} cards are", "one"
        limit = f"{100 * studied['tolerance']:g}%"
        yield Finding(
            abs(edge_of(cards[0])),
            f"{subject} {comparative} than the rest",
            f"Points of win rate from being dealt {pronoun}, against an average card: {page.named(cards)}.",
            remedies.for_card(name, verdict == "strong", f"deal_effect=-{limit}..{limit}"),
            interval_is(
                f"the effect of {name}", f"{in_points(edge['value'], edge['low'], edge['high'])[1]} points"
            ),
            subject=verdict,
            cards=tuple(card["card"] for card in cards if edge_of(card) > _DOMINATING_EDGE),
        )


def _of_pairs(pairs: Pairs, players: int) -> Iterator[tuple[tuple[str, str], Finding]]:
    for pair in pairs["confirmed"]:
        gain = pair["gain"]
        if pair["is_confirmed"] and (gain["low"] or 0) > _LARGE_GAIN * (1 - 1 / max(2, players)):
            interval = in_points(gain["value"], gain["low"], gain["high"])[1]
            finding = Finding(
                gain["value"] or 0,
                f"{capitalised(market_page.names_of(pair))} are too strong together",
                market_page.in_words(pair),
                remedies.advice("Weaken what the two do together, or make it harder to hold both."),
                interval_is("what the second card adds, on fresh games,", f"{interval} points"),
                is_of_learned_play=True,
                cards=(pair["card"], pair["other"]),
            )
            yield (pair["card"], pair["other"]), finding


def _of_the_market(market: Market, but_for: set[str]) -> Iterator[Finding]:
    hardly_wins_without = [
        row
        for row in with_standing(market, "must-have")
        if (row["win_rate_without"] or 0) < BROKEN_KEEPS * (row["usual_win_rate"] or 0)
    ]
    for row in [*with_standing(market, "broken"), *hardly_wins_without]:
        name, loss = row["card"], row["without"]
        if name in but_for:
            continue  # it is needed only for its partner's sake
        detail = f"Good players take it at {row['take_rate']['value'] or 0:.0%} of their chances."
        detail += (
            f" A seat that goes without it wins {percent(row['win_rate_without'] or 0)},"
            " even after practising"
        )
        detail += f" that way, where it would win {percent(row['usual_win_rate'] or 0)}."
        standing = "broken" if row["standing"] == "broken" else "a must-have, and may be broken"
        interval = in_points(loss["value"], loss["low"], loss["high"])[1]
        yield Finding(
            -(loss["value"] or 0),
            f"{capitalised(name)} is {standing}",
            detail,
            remedies.for_card(name, True, _A_REAL_CHOICE, market["policy"]),
            interval_is("going without it, on fresh games,", f"{interval} points"),
            is_of_learned_play=True,
            cards=(name,),
        )
    if unwanted := [
        row["card"]
        for word in ("dead", "trap")
        for row in with_standing(market, word)
        if row["card"] not in but_for
    ]:
        excuse = "Some cards are meant to be unwanted"
        if but_for or with_standing(market, "broken"):
            excuse += ", and a card that is too strong crowds others out"
        subject = f"{capitalised(unwanted[0])} is" if len(unwanted) == 1 else f"{len(unwanted)} cards are"
        yield Finding(
            min(0.02, _WEIGHT_OF_A_DEAD_CARD * len(unwanted)),
            f"{subject} hardly ever taken",
            f"Fewer than one good player in ten takes {listed(unwanted, 'or')}. {excuse}.",
            remedies.for_card(unwanted[0], False, _A_REAL_CHOICE, market["policy"]),
            "Players with more practice might find a use for such a card.",
            is_of_learned_play=True,
        )


def cautions(studied: CardsSummary, summary: ReportSummary) -> Iterator[Caution]:
    if (market := studied.get("market")) and (names := market_page.overlooked(market)):
        text = f"The learned players pass over {listed(names)}, though a seat gains by taking it."
        yield Caution(text, is_about_the_policy=True)
    held = by_strength(studied)
    if unused := [card["card"] for card in held if card["never"]]:
        them = "that card" if len(unused) == 1 else "those cards"
        text = f"It passes up some use of {listed(unused)}, so it may undervalue {them}."
        yield Caution(text, is_about_the_policy=True)
    if undecided := sum(card["verdict"] == "undecided" for card in held):
        doubt = "these games are too few to say whether the effect is within the tolerance"
        yield Caution(f"For {counted(undecided, 'cards')}, {doubt}.")


SECTION = Section(
    name="cards",
    title="Which cards are off?",
    lacking="the game declares no decks",
    plan=plan,
    write=write,
    figures=lambda studied, summary: of_a_study(CardsResult(studied)),
    figure_names=lambda game: CardsResult._figure_names,
    findings=findings,
    cautions=cautions,
)
