"""The results in the studio's folder, and the report that it can make."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any

from simkit.render.page import Line, Page
from simkit.runner.folder import SUMMARY
from simkit.studies.common.loading import load
from simkit.studies.report.study import report
from simkit.web.work import Work
from simkit.web.workshop import Workshop, within

_DEPTHS = ("*", "*/*")


def page_as_data(page: Page) -> list[dict[str, Any]]:
    return [
        asdict(part)
        if isinstance(part, Line)
        else {"titles": part.titles, "sides": part.sides, "rows": part.rows}
        for part in page
    ]


def listed(folder: Path) -> list[dict[str, Any]]:
    """The latest first."""
    found = []
    for path in (path for depth in _DEPTHS for path in folder.glob(f"{depth}/{SUMMARY}")):
        with suppress(OSError, ValueError, KeyError, TypeError):
            name = path.parent.relative_to(folder).as_posix()
            summary = json.loads(within(folder, f"{name}/{SUMMARY}").read_bytes())
            found.append(
                {
                    "name": name,
                    "command": summary["command"],
                    "title": summary.get("title", ""),
                    "saved_at": path.stat().st_mtime,
                }
            )
    return sorted(found, key=lambda each: -each["saved_at"])


def opened(folder: Path, name: str) -> Any:
    return load(within(folder, f"{name}/{SUMMARY}").parent)


def shown(folder: Path, name: str) -> dict[str, Any]:
    result = opened(folder, name)
    summary, has_a_page = result.to_dict(), (result.out / "report.html").exists()
    run = summary["main"]["run"] if summary["command"] == "report" else summary
    return {
        "page": page_as_data(result._page()),
        "report": f"{name}/report.html" if has_a_page else None,
        "pictures": []
        if has_a_page
        else [f"{name}/{path.name}" for path in sorted(result.out.glob("*.png"))],
        "games": run["games"] if run["command"] == "run" else 0,
        "notable_games": run.get("notable_games", {}),
    }


def new_report(workshop: Workshop, game: str, players: int, effort: str) -> Callable[[Work], str]:
    """`simkit report`, as work whose answer is the name of its folder."""
    names = (f"{game}-report-{number}" for number in count(1))
    name = next(each for each in names if not (workshop.folder / each / SUMMARY).exists())

    def make(work: Work) -> str:
        report(
            workshop.game(game),
            players=players,
            effort=effort,
            plugin=workshop.plugins,
            rules=workshop.rules_of(game),
            out=workshop.folder / name,
        )
        return name

    return make
