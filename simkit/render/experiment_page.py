"""What `experiment` prints, and its summary in Markdown."""

from collections.abc import Sequence
from urllib.parse import quote

from simkit.render import run_page, words
from simkit.render.markdown import as_markdown, escaped
from simkit.render.page import Line, Page, Table
from simkit.render.sweep_page import describe_cell
from simkit.render.words import Summary


def experiment_page(summary: Summary) -> Page:
    steps, is_dry = summary["steps"], summary["dry_run"]
    rows = [
        [
            each["step"],
            each["command"],
            f"{each['cells']:,}",
            f"{each['games']:,}",
            words.duration(each["seconds"]),
        ]
        for each in steps
    ]
    total = words.duration(sum(each["seconds"] or 0 for each in steps))
    rows.append(["All", "", *(f"{sum(each[key] for each in steps):,}" for key in ("cells", "games")), total])
    page: Page = [
        Line(summary["title"], "strong"),
        *words.stand_in_warning(summary),
        Line(),
        Table(["Step", "Command", ">Cells", ">Games", ">Estimated time" if is_dry else ">Played in"], rows),
        Line(),
    ]
    if is_dry:
        return [
            *page,
            Line("Every step is valid. The times are for this machine, without figures or checkpoints."),
        ]
    named = [
        each
        | {
            "condition": f"{each['condition']} in {each['step']}"
            + (f" with {describe_cell(each['cell'])}" if "cell" in each else "")
        }
        for each in summary["requirements"]
    ]
    page += run_page.requirements(named)
    if summary["repeats_manifest"]:
        page.append(Line("Every step gave the same games as in the manifest.", "good"))
    elif summary["repeats_manifest"] is not None:
        page.append(Line("The games differ from the manifest's: install the versions that it lists.", "bad"))
    elif not summary["passed"]:
        page.append(Line("A check failed; summary.md says which.", "bad"))
    return page


def markdown(summary: Summary, sections: Sequence[tuple[str, Page, Sequence[str]]]) -> str:
    """Each section is a step's name, its page, and the figures or documents in its folder."""
    parts = [f"# {escaped(summary['title'])}", *map(as_markdown, experiment_page(summary)[1:])]
    for name, page, files in sections:
        parts += [f"## {escaped(name)}", *map(as_markdown, page)]
        parts += [
            f"{'!' * file.endswith('.png')}[{escaped(file)}]({quote(f'{name}/{file}')})" for file in files
        ]
    return "\n\n".join(filter(None, parts)) + "\n"
