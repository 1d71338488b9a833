"""The results in the studio's folder, and the report that it may be making."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any

from simkit.errors import InputError
from simkit.render.page import Line, Page, printable
from simkit.render.progress import AS_LINES
from simkit.runner.folder import SUMMARY
from simkit.studies.common.loading import load
from simkit.studies.studio.workshop import Workshop, within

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
    """It is `simkit report`, in a process of its own, so that it can be stopped at any moment."""

    def __init__(self, workshop: Workshop, game: str, players: int, effort: str) -> None:
        self.name = next(
            name
            for number in count(1)
            if not (workshop.folder / (name := f"{game}-report-{number}") / SUMMARY).exists()
        )
        words = [
            "report",
            game,
            f"--players={players}",
            f"--effort={effort}",
            f"--out={workshop.folder / self.name}",
        ]
        words += [f"--plugin={path}" for path in workshop.plugins]
        words += [f"--rules={path}" for path in workshop.rules_of(game)]
        self.state, self.share, self.messages = "running", 0.0, list[str]()
        self._process = subprocess.Popen(
            [sys.executable, "-m", "simkit", *words],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env=os.environ | {AS_LINES: "1", "PYTHONIOENCODING": "utf-8"},
            encoding="utf-8",
            errors="replace",
        )
        threading.Thread(target=self._follow, name="simkit", daemon=True).start()

    def _follow(self) -> None:
        with self._process as process:
            for line in process.stderr or ():
                words = line.split()
                if words[:1] != [AS_LINES]:
                    self.messages = [*self.messages[-9:], printable(line.rstrip())]
                elif words[-1] == "sections":
                    self.share = float(words[1])
        if self.state == "running":
            self.state = "failed" if process.returncode else "done"

    def cancel(self) -> None:
        if self.state == "running":
            self.state = "cancelled"
            self._process.terminate()

    def as_data(self) -> dict[str, Any]:
        return {"name": self.name, "state": self.state, "share": self.share, "messages": self.messages}


def refuse_a_second(report: Report | None) -> None:
    if report and report.state == "running":
        raise InputError("a report is being made; wait for it, or cancel it")
