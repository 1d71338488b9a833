"""What was assumed, and would the verdict change under another reading of it?"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TypedDict

from matplotlib.axes import Axes

from simkit.engine.match import Match
from simkit.inputs.settings import apply_setting
from simkit.kit.settings import Value
from simkit.render.dots import draw_dots, draw_level, legend_above, name_rows
from simkit.render.page import Line, Table
from simkit.render.style import shading
from simkit.render.words import counted, listed, percent, written
from simkit.studies.common.charts import dot_of
from simkit.studies.common.nudges import other_values
from simkit.studies.common.session import Session
from simkit.studies.report import remedies
from simkit.studies.report.brief import Brief
from simkit.studies.report.fairness import disagree, gap_of, play_and_judge
from simkit.studies.report.figures import figure
from simkit.studies.report.phrases import SUBJECTS, verdict_cell
from simkit.studies.report.section import SYMPTOM, Figure, Finding, Part, Picture, Section, Work
from simkit.studies.report.summary import ReportSummary, TableVerdict

_AS_ASSUMED = "as assumed"


class Reading(TableVerdict):
    setting: str
    value: Value
    assumed: Value
    flips: bool  # whether the verdict disagrees with that of the rules as assumed


class Assumptions(TypedDict):
    readings: list[Reading]


def plan(brief: Brief) -> Work[Assumptions]:
    others = list(_other_readings(brief.match))
    tasks = [brief.task(brief.match, 2), *(brief.task(match, 2) for _, _, match in others)]

    def do(session: Session) -> Assumptions:
        usual, *judged = play_and_judge(session, tasks, brief.criteria)
        assumed = brief.match.ruleset.values
        readings: list[Reading] = [
            {
                "setting": key,
                "value": value,
                "assumed": assumed[key],
                **table,
                "flips": disagree(usual, table),
            }
            for (key, value, _), table in zip(others, judged, strict=True)
        ]
        return {"readings": readings}

    return Work(tasks, do)


def _other_readings(match: Match) -> Iterator[tuple[str, Value, Match]]:
    """Each assumed setting that the user has not given, with each other value that it might have."""
    ruleset = match.ruleset
    for key, knob in ruleset.knobs.items():
        if knob.provenance == "assumed" and key not in dict(ruleset.given):
            for value in other_values(knob, knob.default):
                if (changed := apply_setting(ruleset, key, value)).is_playable():
                    yield key, value, replace(match, ruleset=changed)


def _name_of(reading: Reading) -> str:
    return f"{reading['setting']}={written(reading['value'])}"


def _flips(found: Assumptions) -> list[Reading]:
    return [each for each in found["readings"] if each["flips"]]


def _what_changes(found: Assumptions, summary: ReportSummary) -> str:
    subject = SUBJECTS[summary["kind"]]
    if flips := _flips(found):
        return f"The verdict on the {subject} changes with {listed([_name_of(each) for each in flips])}."
    return f"{_what_was_varied(found, summary)}, and the verdict on the {subject} did not clearly change."


def _what_was_varied(found: Assumptions, summary: ReportSummary) -> str:
    varied, assumed = len({each["setting"] for each in found["readings"]}), len(summary["assumptions"])
    if varied >= assumed:
        return "Each assumption was varied"
    return f"Only {varied} of {counted(assumed, 'assumptions')} could be varied"


def write(found: Assumptions, summary: ReportSummary) -> Iterator[Part]:
    if found["readings"]:
        yield Line(_what_changes(found, summary), "strong")
        yield Picture("assumptions")
        rows = [_row(_AS_ASSUMED, summary["main"]["table"], False)]
        rows += [_row(_name_of(each), each, each["flips"]) for each in found["readings"]]
        unit = summary["main"]["run"]["length"]["unit"]
        yield Table(["Reading", "Verdict", f">Mean {unit}", ">No winner"], rows)
    varied = {each["setting"] for each in found["readings"]}
    rows = []
    for assumption in summary["assumptions"]:
        what, _, meaning = assumption.partition(": ")
        rows.append([what, meaning, "yes" if what.partition("=")[0] in varied else "no"])
    yield (
        Table(["Assumed", "Meaning", "Varied"], rows) if rows else Line("Nothing in these rules is assumed.")
    )


def _row(name: str, table: TableVerdict, flips: bool) -> list[str]:
    return [name, verdict_cell(table, flips), f"{table['length']:,.1f}", percent(table["no_winner"])]


def findings(found: Assumptions, summary: ReportSummary) -> Iterator[Finding]:
    if flips := _flips(found):
        usual = gap_of(summary["main"]["table"])
        size = max(abs(gap_of(each) - usual) for each in flips)
        detail = _what_changes(found, summary)
        yield Finding(
            SYMPTOM * size,
            "A verdict rests on an assumed rule",
            detail,
            remedies.advice("Check the real rule, and give it with `--set`."),
        )


def _tables(found: Assumptions, summary: ReportSummary) -> dict[str, TableVerdict]:
    return {_AS_ASSUMED: summary["main"]["table"], **{_name_of(each): each for each in found["readings"]}}


def figures(found: Assumptions, summary: ReportSummary) -> dict[str, Figure]:
    if not found["readings"]:
        return {}
    tables = _tables(found, summary)
    rows = [{"reading": name, "verdict": table["verdict"], **table["gap"]} for name, table in tables.items()]
    games = sum(table["games"] for table in tables.values())
    fill = partial(_draw, found, summary)
    return {"assumptions": figure(summary, fill, rows, lines=1.4 * len(rows), games=games)}


def _draw(found: Assumptions, summary: ReportSummary, ax: Axes) -> str:
    tables, limit = _tables(found, summary), 100 * summary["tolerance"]
    ax.axvspan(0, limit, **shading(), label=f"Fair, within {limit:g}")
    if (usual := tables[_AS_ASSUMED]["gap"]["value"]) is not None:
        draw_level(ax, usual, 0, "As assumed")
    draw_dots(ax, [dot_of(table["gap"]) for table in tables.values()], "95% interval")
    name_rows(ax, list(tables))
    ax.set_xlim(left=0)
    ax.set_xlabel("Largest gap from fair (points)")
    legend_above(ax)
    if flips := _flips(found):
        return (
            f"The verdict changes under {len(flips)} of {counted(len(found['readings']), 'other readings')}"
        )
    return f"{_what_was_varied(found, summary)}, and the verdict did not clearly change"


SECTION = Section(
    name="assumptions",
    title="What was assumed?",
    plan=plan,
    write=write,
    figures=figures,
    figure_names=lambda game: ("assumptions",),
    findings=findings,
    can_be_rechecked=False,
)
