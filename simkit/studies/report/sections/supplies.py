"""What runs out?"""

from collections.abc import Iterator

from simkit.studies.report import remedies, topics
from simkit.studies.report.section import Finding, Section, plays_nothing
from simkit.studies.report.summary import ReportSummary

OFTEN = 0.25  # of games


def findings(_: object, summary: ReportSummary) -> Iterator[Finding]:
    sentences, rates = [], []
    for rows in topics.of_topic(summary, "supplies"):
        if often := [row for row in rows if row["is_rate"] and (row["low"] or 0) > OFTEN]:
            sentences.append(topics.in_words(often))
            rates += [row["value"] for row in often]
    if sentences:
        yield Finding(
            0.02 * max(rates),
            "Supplies often run out",
            " ".join(sentences),
            remedies.advice("Add pieces, unless running out is meant to be part of the game."),
        )


SECTION = Section(
    name="supplies",
    title="What runs out?",
    lacking="the game has no metric with the topic `supplies`",
    plan=plays_nothing,
    write=lambda found, summary: topics.tables(summary, "supplies"),
    findings=findings,
)
