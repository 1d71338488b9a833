"""A report as one HTML file that needs nothing else, and as Markdown."""

import base64
import re
import textwrap
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from simkit.render import templates
from simkit.render.markdown import as_markdown, escaped
from simkit.render.page import Line, printable
from simkit.studies.common import notices
from simkit.studies.common.charted import file_stems
from simkit.studies.report import page, sections
from simkit.studies.report.section import Fold, Part, Picture
from simkit.studies.report.summary import FindingRow, ReportSummary


class Drawn(NamedTuple):
    wide: bytes  # SVG
    narrow: bytes


class Chapter(NamedTuple):
    """A section as it is shown."""

    name: str
    title: str
    parts: list[Part]


def _chapters(summary: ReportSummary, figures: Collection[str]) -> list[Chapter]:
    chapters, left_out = [], []
    for name, found in summary["sections"].items():
        section = sections.named(name)
        written = [] if found is None else section.write(found, summary)
        parts = [part for part in written if _is_shown(part, figures)]
        if not parts:
            left_out.append(Line(f"Left out: {name}, as {section.lacking}.", "quiet"))
            continue
        lesser_findings = [
            Line(f"{each['headline']}. {each['detail']}", "strong")
            for each in summary["findings"][page.MAX_FINDINGS :]
            if each["section"] == name
        ]
        chapters.append(Chapter(name, section.title, [*lesser_findings, *parts]))
    versions = (
        f"simkit {summary['versions']['simkit']} and version {summary['versions']['rules']} of the rules"
    )
    closing: list[Part] = [
        Line(f"With {versions}, this plays the same games:"),
        Line(summary["repeat"], verbatim=True),
        *left_out,
    ]
    return [*chapters, Chapter("repeat", "To repeat this report", closing)]


def _is_shown(part: Part, figures: Collection[str]) -> bool:
    if isinstance(part, Picture):
        return part.name in figures
    return part != Line()  # a blank line is for a terminal


def _as_uri(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"


def html(summary: ReportSummary, pictures: Mapping[str, Drawn]) -> str:
    environment = templates.environment(Path(__file__).parent)
    environment.filters["uri"] = _as_uri
    # Only a policy's name or a flag is set as code. Any other backtick may be part of a card's name.
    ours = "|".join(
        [
            "random",
            "search",
            "learned",
            "noise",
            "default",
            "simkit ",
            "--",
            *(re.escape(name) for name in summary["versions"]["policies"]),
        ]
    )
    environment.filters["spans"] = lambda text: re.split(rf"(?<!\S)`((?:{ours})[^`]*)`", printable(text))
    chapters = _chapters(summary, pictures)
    return environment.get_template("page.html").render(
        title=summary["title"],
        scope=page.scope(summary),
        caveats=notices.caveats(summary),
        findings=summary["findings"][: page.MAX_FINDINGS],
        answers=page.answers,
        nothing=page.nothing(summary),
        cautions=[*summary["cautions"], page.TERMS],
        sections=chapters,
        present={chapter.name for chapter in chapters},
        pictures=pictures,
        kind_of=lambda part: type(part).__name__,
    )


def markdown(summary: ReportSummary, figures: Collection[str]) -> str:
    findings = [
        _finding(place, each) for place, each in enumerate(summary["findings"][: page.MAX_FINDINGS], 1)
    ]
    blocks = [
        f"# {escaped(summary['title'])}: balance report",
        escaped(page.scope(summary)),
        *map(as_markdown, notices.caveats(summary)),
        "## What is wrong?",
        "\n\n".join(findings) or page.nothing(summary),
        "How far to trust it:",
        "\n".join(f"- {escaped(each)}" for each in (*summary["cautions"], page.TERMS)),
    ]
    stems = dict(zip(figures, file_stems(figures), strict=True))
    for chapter in _chapters(summary, figures):
        blocks += [f"## {chapter.title}", *(_as_markdown(part, stems) for part in chapter.parts)]
    return "\n\n".join(blocks) + "\n"


def _finding(place: int, finding: FindingRow) -> str:
    blocks = [f"*{question}* {escaped(answer)}" for question, answer in page.answers(finding)]
    if command := finding.get("command"):
        blocks.append(as_markdown(Line(command, verbatim=True)))
    heading = f"{place}. **{escaped(finding['headline'])}.** {escaped(finding['detail'])}"
    return "\n\n".join([heading, *(textwrap.indent(block, "   ") for block in blocks)])


def _as_markdown(part: Part, stems: Mapping[str, str]) -> str:
    if isinstance(part, Picture):
        return f"![{escaped(part.name)}]({quote(stems[part.name])}.png)"
    if isinstance(part, Fold):
        text = as_markdown(Line(part.text, verbatim=True))
        return f"<details><summary>{part.title}</summary>\n\n{text}\n\n</details>"
    return as_markdown(part)
