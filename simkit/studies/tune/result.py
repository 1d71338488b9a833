from __future__ import annotations

from typing import TYPE_CHECKING, Any

from simkit.inputs.files.layers import FORMAT
from simkit.render.page import Page
from simkit.render.settings_files import settings_file
from simkit.studies.common.charted import JudgedResult
from simkit.studies.common.result import Tables
from simkit.studies.tune.page import RULES_FILE, tune_page
from simkit.studies.tune.summary import TuneSummary, entries, name_of

if TYPE_CHECKING:
    from simkit.studies.common.charts import Chart


def figure_names(goals: int) -> list[str]:
    return [f"goal-{number}" for number in range(1, goals + 1)]


class TuneResult(JudgedResult[TuneSummary]):
    """A result with the DataFrame `finalists`, and the figures "goal-1", "goal-2" and so on."""

    _table_names = ("finalists",)
    _text_names = (RULES_FILE,)

    @property
    def settings(self) -> dict[str, Any]:
        """The best change that was found, to give to any command as `set`."""
        return dict(self._summary["best"]["settings"])

    def _page(self) -> Page:
        return tune_page(self._summary)

    def _make_tables(self) -> Tables:
        rows = [
            {"rules": name_of(entry), "change": entry["change"], "policy": entry["policy"], **goal}
            for entry in (*entries(self._summary), *self._summary["other_policies"])
            for goal in entry["goals"]
        ]
        return {"finalists": rows}

    def _charts(self) -> dict[str, Chart]:
        from simkit.studies.tune.charts import goal_chart

        names = figure_names(len(self._summary["goals"]))
        return {name: goal_chart(self._summary, place) for place, name in enumerate(names)}

    def _texts(self) -> dict[str, str]:
        summary = self._summary
        if summary["best"]["status"] == "failed":
            return {}
        about = f"{summary['title']}, tuned for {', '.join(summary['goals'])}: {summary['verdict']}"
        settings = summary["settings_given"] | self.settings
        return {RULES_FILE: settings_file(about, summary["game"], FORMAT, settings)}
