"""Tells a fault from its symptoms, by playing again without the cards that are too strong."""

from collections.abc import Callable, Collection
from dataclasses import replace

from simkit.inputs.cards import cards_of
from simkit.render.words import listed
from simkit.studies.cards.market import without
from simkit.studies.report import sections
from simkit.studies.report.brief import Brief
from simkit.studies.report.findings import Raised, raised_in
from simkit.studies.report.summary import ReportSummary

_MOST_CARDS = 3

LookAgain = Callable[[Brief, Collection[str]], ReportSummary]  # plays those sections under another brief


def with_symptoms_joined(summary: ReportSummary, brief: Brief, look_again: LookAgain) -> list[Raised]:
    """A finding that goes when nobody may use those cards becomes part of the largest finding about them."""
    raised = raised_in(summary)
    causes = [each for each in raised if each.finding.cards]
    others = [each for each in raised if each.section != "cards"]
    names = list(dict.fromkeys(name for each in causes for name in each.finding.cards))[:_MOST_CARDS]
    bans = tuple(ban for card in cards_of(brief.match) if card.name in names for ban in without(card).bans)
    if not bans or not others:
        return raised
    sizes = {brief.match.players, *(each.finding.players for each in others if each.finding.players)}
    again = brief._replace(match=replace(brief.match, bans=bans), sizes=sizes)
    second = look_again(again, {each.section for each in others})
    remaining = {each.subject for each in raised_in(second)}
    symptoms = [
        each for each in others if each.subject not in remaining and _has_shrunk(each, summary, second)
    ]
    if not symptoms:
        return raised

    cause = causes[0]
    told = [f"{each.finding.headline}. {each.finding.detail}" for each in symptoms]
    these = "This goes" if len(symptoms) == 1 else "These go"
    detail = f"{cause.finding.detail} {these} too when nobody may use {listed(names, 'or')}: {' '.join(told)}"
    size = max(each.finding.size for each in (cause, *symptoms))
    joined = cause._replace(finding=cause.finding._replace(detail=detail, size=size))
    kept = [joined if each is cause else each for each in raised if each not in symptoms]
    return sorted(kept, key=lambda each: -each.finding.size)


def _has_shrunk(raised: Raised, before: ReportSummary, after: ReportSummary) -> bool:
    section = sections.named(raised.section)
    if section.stake is None:
        return True
    return section.stake(section.found_in(after)) < section.stake(section.found_in(before)) / 2
