"""The top of a report, which is also what `report` prints."""

from simkit.render.page import Line, Page, paragraphs
from simkit.render.words import counted, listed
from simkit.studies.common import notices
from simkit.studies.report import sections
from simkit.studies.report.summary import FindingRow, ReportSummary

MAX_FINDINGS = 6
TERMS = "A point is a percentage point of win rate. An interval is where the true figure very likely lies."


def report_page(summary: ReportSummary) -> Page:
    findings: Page = []
    for place, each in enumerate(summary["findings"][:MAX_FINDINGS], 1):
        findings += [Line(f"{place}. {each['headline']}.", "strong"), Line(each["detail"])]
        findings += [Line(f"{question} {text}") for question, text in answers(each)]
        if command := each.get("command"):
            findings.append(Line(command, verbatim=True))
        findings.append(Line())
    unshown = len(summary["findings"]) - MAX_FINDINGS
    more = f"{counted(unshown, 'more findings')} and " if unshown > 0 else ""
    return paragraphs(
        [
            Line(f"{summary['title']}: balance report", "strong"),
            Line(scope(summary)),
            *notices.caveats(summary),
        ],
        findings[:-1] or [Line(nothing(summary), "strong")],
        [
            *(Line(each, "quiet") for each in summary["cautions"]),
            Line(f"The report has {more}the figures behind these, in report.html and report.md."),
        ],
        notices.footer(summary["main"]["run"], summary["timing"]),
    )


def answers(finding: FindingRow) -> list[tuple[str, str]]:
    """The two questions that follow what is wrong. Reports of the first release have no answers to them."""
    if "sureness" not in finding:
        return []
    return [("How sure?", finding["sureness"]), ("What to change?", finding["remedy"])]


def nothing(summary: ReportSummary) -> str:
    """What to say in place of findings."""
    if any(found is not None for found in summary["sections"].values()):
        return "Nothing stands out. No section found a problem that these games can settle."
    reasons = [sections.named(name).lacking for name in summary["sections"]]
    return f"Nothing was checked, since {listed(reasons)}."


def scope(summary: ReportSummary) -> str:
    size = f"{counted(summary['games'], 'games')} in all, {summary['effort']} effort, seed {summary['seed']}"
    return f"{counted(summary['players'], 'players')} unless stated; {size}."
