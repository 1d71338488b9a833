"""Gathers what stands out in a report's sections, and why it might not hold for people."""

from collections.abc import Collection
from typing import NamedTuple

from simkit.engine.match import Match
from simkit.render.words import percent, short
from simkit.stats.differences import FEW_CUT_OFF
from simkit.studies.report import remedies, sections
from simkit.studies.report.section import Caution, Finding
from simkit.studies.report.summary import FindingRow, ReportSummary, UnderLearned


class Raised(NamedTuple):
    section: str
    finding: Finding

    @property
    def subject(self) -> tuple[str, str]:
        """The same for the same fault under another policy."""
        return self.section, self.finding.subject or self.finding.headline


class Recheck(NamedTuple):
    """What a second look under learned play raised, and which sections it looked at."""

    sections: Collection[str] = ()
    subjects: Collection[tuple[str, str]] = ()


def raised_in(summary: ReportSummary) -> list[Raised]:
    """The largest first."""
    raised = []
    for name, found in summary["sections"].items():
        if found is not None:
            raised += [Raised(name, finding) for finding in sections.named(name).findings(found, summary)]
    # This bears on every figure, so it is raised whichever sections were asked for.
    if (rate := summary["main"]["run"]["outcomes"]["truncated"]) > FEW_CUT_OFF:
        detail = f"{percent(rate)} of games were cut off at the cap,"
        detail += " and every figure counts them as far as they got."
        index = str(summary["main"]["run"]["notable_games"]["truncated"])
        remedy = remedies.with_command(
            "Add a rule that must end the game. This shows one that does not:", "replay", "--index", index
        )
        raised.append(Raised("length", Finding(0.02 + rate, "Some games do not end", detail, remedy)))
    return sorted(raised, key=lambda each: -each.finding.size)


def as_rows(raised: list[Raised], summary: ReportSummary, match: Match, recheck: Recheck) -> list[FindingRow]:
    rows: list[FindingRow] = []
    for each in raised:
        finding, remedy = each.finding, each.finding.remedy(match)
        under_learned: UnderLearned = "not checked"
        if finding.is_of_learned_play or (
            summary["played_by"][0]["kind"] == "learned" and not finding.is_of_bots
        ):
            under_learned = "found there"
        elif each.section in recheck.sections and not finding.is_of_bots:
            under_learned = "holds" if each.subject in recheck.subjects else "not raised"
        rows.append(
            {
                "section": each.section,
                "size": finding.size,
                "headline": finding.headline,
                "detail": finding.detail,
                "sureness": f"{finding.evidence} {_UNDER_LEARNED[under_learned]}",
                "under_learned": under_learned,
                "remedy": remedy.text,
                "command": remedy.command,
            }
        )
    return rows


_UNDER_LEARNED = {
    "found there": "It was found with players who learned the game.",
    "holds": "It also shows with players who learned the game.",
    "not raised": "It did not show clearly with players who learned the game, so it may be only the bot's.",
    "not checked": "It was not checked with players who learned the game.",
}


def cautions_in(summary: ReportSummary) -> list[str]:
    cautions: list[Caution] = []
    for name, found in summary["sections"].items():
        if found is not None:
            cautions += sections.named(name).cautions(found, summary)
    policy = short(summary["lineup"][0])
    who = f" It is {summary['played_by'][0]['text']}." if "played_by" in summary else ""
    return [
        f"Every game was played by a program, `{policy}` unless another is named.{who}"
        " People may play differently.",
        *(each.text for each in cautions if each.is_about_the_policy),
        *(each.text for each in cautions if not each.is_about_the_policy),
    ]
