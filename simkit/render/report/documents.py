"""A report as one HTML file that needs nothing else, and as Markdown."""

import base64
import re
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from jinja2 import Environment, StrictUndefined

from simkit.render import run_page
from simkit.render.markdown import as_markdown, escaped
from simkit.render.page import Line, printable
from simkit.render.report import opening
from simkit.render.report.sections import LACKING, SECTIONS, Fold, Part, Picture
from simkit.render.words import Summary


class Drawn(NamedTuple):
    wide: bytes  # SVG
    narrow: bytes


class Section(NamedTuple):
    name: str
    title: str
    parts: list[Part]


def _sections(summary: Summary, figures: Collection[str]) -> list[Section]:
    sections, lacking = [], []
    for name, found in summary["sections"].items():
        title, write = SECTIONS[name]
        parts = [
            part
            for part in ([] if found is None else write(found, summary))
            if part != Line() and (not isinstance(part, Picture) or part.kind in figures)
        ]
        more = [each for each in summary["findings"][opening.MAX_FINDINGS :] if each["section"] == name]
        lead: list[Part] = [Line(f"{each['headline']}. {each['detail']}", "strong") for each in more]
        sections += [Section(name, title, lead + parts)] * bool(parts)
        lacking += [] if parts else [f"Left out: {name}, as {LACKING[name]}."]
    versions = summary["versions"]
    closing: list[Part] = [
        Line(
            f"With simkit {versions['simkit']} and version {versions['rules']} of the rules,"
            " this plays the same games:"
        ),
        Line(summary["repeat"], verbatim=True),
        *(Line(each, "quiet") for each in lacking),
    ]
    return [*sections, Section("repeat", "To repeat this report", closing)]


def _as_uri(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"


def html(summary: Summary, pictures: Mapping[str, Drawn]) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {
        "uri": _as_uri,
        "printable": printable,
        "spans": lambda text: re.split(r"`([^`]+)`", printable(text)),
    }
    template = environment.from_string(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    sections = _sections(summary, pictures)
    return template.render(
        title=summary["title"],
        scope=opening.scope(summary),
        caveats=run_page.caveats(summary),
        findings=summary["findings"][: opening.MAX_FINDINGS],
        nothing=opening.nothing(summary),
        cautions=[*summary["cautions"], opening.TERMS],
        sections=sections,
        present={section.name for section in sections},
        pictures=pictures,
        kind_of=lambda part: type(part).__name__,
    )


def _part(part: Part) -> str:
    if isinstance(part, Picture):
        return f"![{escaped(part.kind)}]({quote(part.kind)}.png)"
    if isinstance(part, Fold):
        text = as_markdown(Line(part.text, verbatim=True))
        return f"<details><summary>{part.title}</summary>\n\n{text}\n\n</details>"
    return as_markdown(part)


def markdown(summary: Summary, figures: Collection[str]) -> str:
    findings = [
        f"{place}. **{escaped(each['headline'])}.** {escaped(each['detail'])}"
        for place, each in enumerate(summary["findings"][: opening.MAX_FINDINGS], 1)
    ]
    parts = [f"# {escaped(summary['title'])}: balance report", escaped(opening.scope(summary))]
    parts += [
        *map(as_markdown, run_page.caveats(summary)),
        "## What stands out",
        "\n".join(findings) or opening.nothing(summary),
    ]
    parts += [
        "How far to trust it:",
        "\n".join(f"- {escaped(each)}" for each in (*summary["cautions"], opening.TERMS)),
    ]
    for section in _sections(summary, figures):
        parts += [f"## {section.title}", *map(_part, section.parts)]
    return "\n\n".join(parts) + "\n"
