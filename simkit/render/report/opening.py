"""The top of a report, which is also what `report` prints."""

from simkit.render import run_page, words
from simkit.render.page import Line, Page
from simkit.render.report.sections import LACKING
from simkit.render.words import Summary, counted

MAX_FINDINGS = 6
TERMS = "A point is a percentage point of win rate. An interval is where the true figure very likely lies."


def nothing(summary: Summary) -> str:
    """What to say in place of findings."""
    if any(section is not None for section in summary["sections"].values()):
        return "Nothing stands out. No section found a problem that these games can settle."
    return f"Nothing was checked, since {words.listed([LACKING[name] for name in summary['sections']])}."


def scope(summary: Summary) -> str:
    size = f"{counted(summary['games'], 'games')} in all, {summary['effort']} effort, seed {summary['seed']}"
    return f"{counted(summary['players'], 'players')} unless stated; {size}."


def report_page(summary: Summary) -> Page:
    findings = summary["findings"]
    page: Page = [
        Line(f"{summary['title']}: balance report", "strong"),
        Line(scope(summary)),
        *run_page.caveats(summary),
        Line(),
    ]
    for place, each in enumerate(findings[:MAX_FINDINGS], 1):
        page += [Line(f"{place}. {each['headline']}.", "strong"), Line(each["detail"])]
    page += [Line(nothing(summary), "strong")] * (not findings)
    more = f"{words.counted(len(findings) - MAX_FINDINGS, 'more findings')} and " * (
        len(findings) > MAX_FINDINGS
    )
    return [
        *page,
        Line(),
        *(Line(each, "quiet") for each in summary["cautions"]),
        Line(f"The report has {more}the figures behind these, in report.html and report.md."),
        Line(),
        *run_page.footer(summary),
    ]
