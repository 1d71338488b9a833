"""The results in the studio's folder, and the report that it may be making."""

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from simkit.errors import InputError, Interrupted
from simkit.render.page import Line, Page, printable
from simkit.render.progress import Listener, reporting_to
from simkit.runner.folder import SUMMARY
from simkit.runner.interrupts import begun, stopped_by
from simkit.studies.common.loading import load
from simkit.studies.report.study import report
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


class Report:
    """It is `simkit report`, on a thread of its own."""

    def __init__(self, workshop: Workshop, game: str, players: int, effort: str) -> None:
        self.name = next(
            name
            for number in count(1)
            if not (workshop.folder / (name := f"{game}-report-{number}") / SUMMARY).exists()
        )
        self.state, self.share, self.messages = "running", 0.0, list[str]()
        self._stop = threading.Event()
        make = partial(
            report,
            workshop.game(game),
            players=players,
            effort=effort,
            plugin=workshop.plugins,
            rules=workshop.rules_of(game),
            out=workshop.folder / self.name,
        )
        begun(lambda: self._make(make))

    def _make(self, make: Callable[[], object]) -> None:
        try:
            with reporting_to(Listener(self._note, self._advance)), stopped_by(self._stop):
                make()
            self.state = "done"
        except Interrupted:
            self.state = "cancelled"
        except Exception as error:
            self._note(printable(f"Error: {error}"))
            self.state = "failed"

    def _note(self, message: str) -> None:
        self.messages = [*self.messages[-9:], message]

    def _advance(self, share: float, unit: str) -> None:
        if unit == "sections":
            self.share = share

    def cancel(self) -> None:
        """It is still running until it has let go of its folder."""
        self._stop.set()

    def as_data(self) -> dict[str, Any]:
        return {"name": self.name, "state": self.state, "share": self.share, "messages": self.messages}


def refuse_a_second(earlier: Report | None) -> None:
    if earlier and earlier.state == "running":
        raise InputError("a report is being made; wait for it, or cancel it")
