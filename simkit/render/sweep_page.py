"""What `sweep` prints."""

import re
from collections import Counter

from simkit.render import run_page, words
from simkit.render.page import Line, Page, Table
from simkit.render.words import Summary, counted, percent, with_interval, written

MAX_CELLS_SHOWN = 60


def describe_cell(settings: Summary) -> str:
    return ", ".join(f"{key}={written(value)}" for key, value in settings.items())


def in_common(summary: Summary) -> list[str]:
    """What all the cells share."""
    runs = sorted((cell["result"] for cell in summary["cells"]), key=lambda run: -run["players"])
    facts = [[counted(run["players"], "players"), words.lineup(run), *words.changes(run)] for run in runs]
    shared = [
        fact
        for fact in facts[0]
        if all(fact in each or _is_absent(fact, run) for each, run in zip(facts, runs, strict=True))
    ]
    games = sorted({run["games"] for run in runs})
    size = " to ".join(f"{count:,}" for count in dict.fromkeys((games[0], games[-1])))
    return [*shared, f"{size} games in each of {counted(len(runs), 'cells')}", f"seed {runs[0]['seed']}"]


def _is_absent(fact: str, run: Summary) -> bool:
    """Whether it sets something for a seat that this table lacks."""
    seat = re.match(r"\w+\.seat(\d)=", fact)
    return bool(seat and int(seat[1]) > run["players"])


def judged(cell: Summary) -> dict[str, str]:
    return {on: word for on, word, _ in words.verdicts(cell["result"])}


def _count_of(cells: list[Summary], topic: str) -> str:
    counts = Counter(judged(cell)[topic] for cell in cells).most_common()
    return f"Verdicts on the {topic}: {', '.join(f'{count:,} {word}' for word, count in counts)}."


def _figure(found: Summary | None) -> str:
    if found is None:
        return "-"
    if found["low"] is None:
        return with_interval(found["value"], None, None, found["is_rate"])[0]
    value = with_interval(found["value"], found["low"], found["high"], found["is_rate"])[0]
    reach = max(found["high"] - found["value"], found["value"] - found["low"]) * (
        100 if found["is_rate"] else 1
    )
    return f"{value} ±{reach:.{len(value.removesuffix('%').partition('.')[2])}f}"


def sweep_page(summary: Summary) -> Page:
    cells = summary["cells"]
    names = list(
        dict.fromkeys(
            each["metric"]
            for cell in sorted(cells, key=lambda cell: -len(cell["metrics"]))
            for each in cell["metrics"]
        )
    )
    rows, topics = [], list(judged(cells[0]))
    for cell in cells[:MAX_CELLS_SHOWN]:
        found = {each["metric"]: each for each in cell["metrics"]}
        figures = (_figure(found.get(name)) for name in names)
        rows.append([*map(written, cell["settings"].values()), *figures, *judged(cell).values()])
    headings = [
        *summary["vary"],
        *(f">{name.removesuffix('.win_rate').removeprefix('role.')}" for name in names),
        *map(str.capitalize, topics),
    ]
    page: Page = [
        Line(f"{cells[0]['result']['title']}: a sweep of {words.listed(list(summary['vary']))}", "strong"),
        Line(f"Play: {'; '.join(in_common(summary))}"),
        *words.stand_in_warning(summary),
        *words.file_notes(
            {"file_notes": dict.fromkeys(note for cell in cells for note in cell["result"]["file_notes"])}
        ),
        *run_page.partial_warning(summary),
        Line(),
        Table(headings, rows),
        *[Line(f"--json and --out have all {len(cells):,} cells.", "quiet")] * (len(cells) > MAX_CELLS_SHOWN),
        Line(),
        *(Line(_count_of(cells, topic), "strong") for topic in topics),
        Line(
            "Each 95% interval and verdict holds for its own cell, so confirm the best with another --seed."
        ),
    ]
    if cut := max(cell["result"]["outcomes"]["truncated"] for cell in cells):
        page.append(
            Line(
                f"Up to {percent(cut)} of a cell's games were cut off, and count as far as they got.",
                "unsure",
            )
        )
    unmet = [each for each in summary["requirements"] if each["status"] != "met"]
    named = [
        each | {"condition": f"{each['condition']} with {describe_cell(each['cell'])}"} for each in unmet
    ]
    page += run_page.requirements(named[:MAX_CELLS_SHOWN])
    page += [Line("Every requirement is met in every cell.", "good")] * bool(
        summary["requirements"] and not unmet
    )
    return [*page, Line(), *run_page.footer(summary)]
