from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from simkit.render.page import Page
from simkit.studies.common.charted import ChartedResult, file_stems
from simkit.studies.common.result import Tables
from simkit.studies.report import documents, sections
from simkit.studies.report.page import report_page
from simkit.studies.report.section import Figure
from simkit.studies.report.summary import ReportSummary

if TYPE_CHECKING:
    from simkit.studies.common.charts import Chart

HTML_FILE, MARKDOWN_FILE = "report.html", "report.md"
FORMATS = ("png", "svg", "pdf")


class ReportResult(ChartedResult[ReportSummary]):
    """A result with the DataFrame `findings`, and with a DataFrame of the same name for each figure."""

    _formats = FORMATS

    def _page(self) -> Page:
        return report_page(self._summary)

    def _figures(self) -> dict[str, Figure]:
        figures: dict[str, Figure] = {}
        for name, found in self._summary["sections"].items():
            if found is not None:
                figures |= sections.named(name).figures(found, self._summary)
        return {name: figure for name, figure in figures.items() if figure.rows}

    def _make_tables(self) -> Tables:
        behind_the_figures = {name: figure.rows for name, figure in self._figures().items()}
        return {**behind_the_figures, "findings": self._summary["findings"]}

    def _columns_if_empty(self) -> dict[str, Sequence[str]]:
        return {"findings": ("section", "size", "headline", "detail")}

    def _charts(self) -> dict[str, Chart]:
        return {name: figure.chart for name, figure in self._figures().items()}

    def _draw_all(self, folder: Path) -> None:
        from simkit.render.figures import for_a_phone

        super()._draw_all(folder)
        charts, pictures = self._charts(), {}
        for (name, chart), stem in zip(charts.items(), file_stems(charts), strict=True):
            narrow = for_a_phone(partial(chart.draw_figure, footer=False))
            pictures[name] = documents.Drawn((folder / f"{stem}.svg").read_bytes(), narrow)
        (folder / HTML_FILE).write_text(documents.html(self._summary, pictures), encoding="utf-8")

    def _shown(self) -> list[str]:
        return [MARKDOWN_FILE]

    def _texts(self) -> dict[str, str]:
        return {MARKDOWN_FILE: documents.markdown(self._summary, self._charts())}
