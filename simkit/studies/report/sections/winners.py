"""What do winners do that losers do not?"""

from collections.abc import Iterator

from simkit.studies.common.breakdown import differences_table
from simkit.studies.report.section import Part, Section, plays_nothing
from simkit.studies.report.summary import ReportSummary

_MAX_SHOWN = 12


def write(_: object, summary: ReportSummary) -> Iterator[Part]:
    yield from differences_table(summary["main"]["run"]["breakdown"], of_policies=False, most=_MAX_SHOWN)


SECTION = Section(
    name="winners",
    title="What do winners do?",
    lacking="no metric of the game's tells winners from losers",
    plan=plays_nothing,
    write=write,
)
