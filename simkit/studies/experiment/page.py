"""What `experiment` prints, and its summary in Markdown."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from simkit.render.markdown import as_markdown, escaped
from simkit.render.page import Line, Page, Table
from simkit.render.words import duration
from simkit.studies.common import notices
from simkit.studies.experiment.summary import ExperimentSummary


class StepSection(NamedTuple):
    name: str
    page: Page
    files: Sequence[str]  # the figures or documents in its folder


def experiment_page(summary: ExperimentSummary) -> Page:
    page: Page = [Line(summary["title"], "strong"), *notices.stand_in_warning(summary)]
    page += [Line(), _steps(summary), Line()]
    if summary["dry_run"]:
        note = (
            "Every step is valid. The times are for this machine, without figures, checkpoints or learning."
        )
        return [*page, Line(note)]
    page += map(notices.requirement, summary["requirements"])
    if summary["repeats_manifest"]:
        page.append(Line("Every step gave the same games as in the manifest.", "good"))
    elif summary["repeats_manifest"] is not None:
        page.append(Line("The games differ from the manifest's: install the versions that it lists.", "bad"))
    elif not summary["passed"]:
        page.append(Line("A check failed; summary.md says which.", "bad"))
    return page


def _steps(summary: ExperimentSummary) -> Table:
    steps = summary["steps"]
    rows = [
        [each["step"], each["command"], f"{each['cells']:,}", f"{each['games']:,}", duration(each["seconds"])]
        for each in steps
    ]
    cells = sum(each["cells"] for each in steps)
    games = sum(each["games"] for each in steps)
    seconds = sum(each["seconds"] or 0 for each in steps)
    rows.append(["All", "", f"{cells:,}", f"{games:,}", duration(seconds)])
    time = ">Estimated time" if summary["dry_run"] else ">Played in"
    return Table(["Step", "Command", ">Cells", ">Games", time], rows)


def markdown(summary: ExperimentSummary, sections: Sequence[StepSection], out: Path) -> str:
    """It lies in `out`, and names each step's files from there, so that the folder can be moved."""
    _title, *body = experiment_page(summary)
    parts = [f"# {escaped(summary['title'])}", *map(as_markdown, body)]
    for name, page, files in sections:
        parts += [f"## {escaped(name)}", *(as_markdown(_from_here(each, out, name)) for each in page)]
        for file in files:
            link = f"[{escaped(file)}]({quote(f'{name}/{file}')})"
            parts.append(f"!{link}" if file.endswith(".png") else link)
    return "\n\n".join(part for part in parts if part) + "\n"


def _from_here(part: Line | Table, out: Path, step: str) -> Line | Table:
    return replace(part, text=part.text.replace(str(out / step), step)) if isinstance(part, Line) else part
