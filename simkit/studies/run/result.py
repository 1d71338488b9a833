from __future__ import annotations

import csv
import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from simkit.render.page import Page
from simkit.studies.common.charted import JudgedResult
from simkit.studies.common.result import Tables
from simkit.studies.run.page import run_page
from simkit.studies.run.skill_view import flat_rows
from simkit.studies.run.summary import Counts, RunSummary

if TYPE_CHECKING:
    from simkit.studies.common.charts import Chart

ROLE_TABLES = ("roles", "matchups")


class RunResult(JudgedResult[RunSummary]):
    """A result with the DataFrames `seats`, `policies`, `outcomes`, `lengths`, `scores` and `metrics`.

    Its figures are "seats", "policies", "length", "scores" and the game's own curves. A game with roles
    adds the DataFrames `roles` and `matchups`, and the figure "roles". A game with metrics of its own adds
    the DataFrame `breakdown`, which has them by policy and for winners and losers. A table of one learned
    policy adds the DataFrame `by_skill`, and the figure "skill".
    """

    _table_names = ("seats", "policies", "outcomes", "lengths", "scores", "metrics", "breakdown", "by_skill")

    def __init__(self, summary: RunSummary, counts: Counts) -> None:
        self._counts = counts
        super().__init__(summary)

    @classmethod
    def _from_saved(cls, summary: RunSummary, folder: Path) -> Self:
        counts: Counts = {
            "outcomes": _read_counts(folder / "outcomes.csv"),
            "lengths": _read_counts(folder / "lengths.csv"),
            "scores": _read_counts(folder / "scores.csv"),
        }
        return cls(summary, counts)

    @property
    def verdict_reason(self) -> str:
        """The figures behind the verdict, in a sentence or two."""
        return self._summary["verdict_reason"]

    @property
    def games(self) -> int:
        """How many games were played."""
        return self._summary["games"]

    def _page(self) -> Page:
        return run_page(self._summary)

    def _make_tables(self) -> Tables:
        summary, counts = self._summary, self._counts
        tables: Tables = {
            "seats": summary["seats"],
            "policies": summary["policies"],
            "outcomes": counts["outcomes"],
            "lengths": counts["lengths"],
            "scores": counts["scores"],
            "metrics": summary["metrics"],
        }
        if "breakdown" in summary and summary["breakdown"]["rows"]:
            tables["breakdown"] = summary["breakdown"]["rows"]
        if "by_skill" in summary:
            tables["by_skill"] = flat_rows(summary["by_skill"])
        if "roles" in summary:
            tables |= {"roles": summary["roles"], "matchups": summary["matchups"]}
        return tables

    def _columns_if_empty(self) -> dict[str, Sequence[str]]:
        return {"metrics": ("metric", "value", "low", "high", "family", "is_rate", "help")}

    def _charts(self) -> dict[str, Chart]:
        from simkit.studies.run.charts import charts_of

        return charts_of(self._summary, self._counts)


def _read_counts(path: Path) -> list[Any]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        row.pop("assumed", None)
        for column, text in row.items():
            if column != "outcome":
                row[column] = json.loads(text or "null")
    return rows
