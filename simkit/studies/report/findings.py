"""Gathers what stands out in a report's sections, and why it might not hold for people."""

from simkit.render.words import percent, short
from simkit.stats.differences import FEW_CUT_OFF
from simkit.studies.report import sections
from simkit.studies.report.section import Caution, Finding
from simkit.studies.report.summary import FindingRow, ReportSummary


def findings_in(summary: ReportSummary) -> list[FindingRow]:
    """The largest first."""
    findings: list[tuple[str, Finding]] = []
    for name, found in summary["sections"].items():
        if found is not None:
            findings += [(name, finding) for finding in sections.named(name).findings(found, summary)]
    # This bears on every figure, so it is raised whichever sections were asked for.
    if (rate := summary["main"]["run"]["outcomes"]["truncated"]) > FEW_CUT_OFF:
        detail = f"{percent(rate)} of games were cut off at the cap,"
        detail += " and every figure counts them as far as they got."
        findings.append(("length", Finding(0.02 + rate, "Some games do not end", detail)))
    rows: list[FindingRow] = [
        {"section": name, "size": each.size, "headline": each.headline, "detail": each.detail}
        for name, each in findings
    ]
    return sorted(rows, key=lambda row: -row["size"])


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
