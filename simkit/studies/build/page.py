"""What `build` prints."""

from simkit.render.page import Line, Page, Table, Tone, paragraphs
from simkit.render.words import counted, with_interval
from simkit.studies.build.summary import BuildSummary, Built, size_of
from simkit.studies.common import notices, phrases
from simkit.studies.common.summary import has_rivals

_TONES: dict[str, Tone] = {"broken": "bad", "strong": "unsure", "sound": "good", "undecided": "unsure"}


def build_page(summary: BuildSummary) -> Page:
    size = f"{counted(summary['candidates'], 'decks')} tried in {counted(summary['games'], 'games')}"
    return paragraphs(
        [
            Line(f"{summary['title']}: the best deck, {size}, seed {summary['seed']}", "strong"),
            Line(f"Play: {phrases.lineup(summary)}"),
            *notices.caveats(summary),
        ],
        [Line(f"{finding(summary)}.", "strong")],
        the_deck(summary),
        meetings(summary),
        the_answer(summary),
        [Line(f"Verdict: {summary['verdict']}", _TONES[summary["verdict"]]), Line(summary["verdict_reason"])],
        notices.footer(summary, summary["timing"]),
    )


def finding(summary: BuildSummary) -> str:
    found = summary["best"]["share"]
    share, interval = with_interval(found["value"], found["low"], found["high"], rate=True)
    level = (
        f"{summary['fair']:.1%} is fair"
        if has_rivals(summary)
        else f"the best of the game's own wins {summary['fair']:.1%}"
    )
    return f"The best deck found wins {share} of fresh games ({interval}), where {level}"


def cards_in(built: Built) -> str:
    return ", ".join(f"{line['copies']} {line['card']}" for line in built["lines"])


def the_deck(summary: BuildSummary) -> Page:
    best = summary["best"]
    shared = f"{best['in_common']} of its {size_of(best)} cards with {best['closest']}"
    return [
        Line(f"{cards_in(best)}."),
        Line(f"It was built from {best['side']}, and shares {shared}.", "quiet"),
    ]


def meetings(summary: BuildSummary) -> Page:
    rows = [
        [each["against"], *with_interval(each["share"], each["share_low"], each["share_high"], rate=True)]
        for each in summary["best"]["meetings"]
    ]
    headings = ["Against" if has_rivals(summary) else "With", ">Wins", ">95% interval, jointly"]
    return [Table(headings, rows)] if rows else []


def the_answer(summary: BuildSummary) -> Page:
    if (answer := summary["answer"]) is None:
        return []
    found = answer["share"]
    share, interval = with_interval(found["value"], found["low"], found["high"], rate=True)
    return [Line(f"The best answer found wins {share} against it ({interval}): {cards_in(answer)}.")]
