"""Results that can be drawn, and saved in `--out`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from simkit.inputs.values import lookup
from simkit.studies.common.result import Result, SummaryT

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from simkit.studies.common.charts import Chart

FIGURE_FORMATS = ("png", "svg")


def file_stems(figures: Iterable[str]) -> list[str]:
    """What each figure's files are called. A figure may be named after anything in a game."""
    stems = [re.sub(r"[^\w.-]+", "_", name)[:80] for name in figures]
    return [stem if stems.count(stem) == 1 else f"{stem}-{place}" for place, stem in enumerate(stems, 1)]


class ChartedResult(Result[SummaryT]):
    out: Path | None = None  # where it was saved
    _figure_names: ClassVar[tuple[str, ...]] = ()  # but for any that depend on the game or the options
    _text_names: ClassVar[tuple[str, ...]] = ()  # of the further files that it may save
    _formats: ClassVar[tuple[str, ...]] = FIGURE_FORMATS

    @property
    def complete(self) -> bool:
        """False if Ctrl-C ended the study early."""
        return self._summary["complete"]

    def plot(
        self,
        figure: str | None = None,
        ax: Axes | None = None,
        *,
        title: bool = True,
        footer: bool = True,
        panel: int | None = None,
    ) -> Any:
        """Draw one of the result's figures, in the current Matplotlib style.

        Args:
            figure: The figure's name. Default: the first.
            ax: The Axes to draw on. Default: those of a new figure.
            title: Whether to state the finding above the plot.
            footer: Whether to give the game, the policies, the games and the seed under it.
            panel: Draw only this panel of a sweep's figure, counted from 1.

        Returns:
            The Axes, or a list of them for a figure with several panels.
        """
        from simkit.render import figures, fonts

        charts = self._charts()
        chart = charts[lookup("figure", figure or next(iter(charts), ""), charts)]
        if panel is not None:
            chart = chart.panel(panel)
        with fonts.for_any_script():
            if ax is None:
                return chart.draw_figure(figures.new_figure(), title, footer)
            return chart.draw(ax, title, footer)

    def _charts(self) -> dict[str, Chart]:
        """Its figures, by name. Import charts.py inside this method, because Matplotlib is slow to load."""
        raise NotImplementedError

    def _charts_by_file(self) -> dict[str, Chart]:
        charts = self._charts()
        return dict(zip(file_stems(charts), charts.values(), strict=True))

    def _draw_all(self, folder: Path) -> None:
        from simkit.render import figures

        for stem, chart in self._charts_by_file().items():
            figures.save(chart.draw_figure, [folder / f"{stem}.{each}" for each in self._formats])

    def _shown(self) -> list[str]:
        """The files that an experiment's summary shows, or links to."""
        return [f"{stem}.png" for stem in self._charts_by_file()]

    def _texts(self) -> dict[str, str]:
        """Any further files to save, by name."""
        return {}


class JudgedResult(ChartedResult[SummaryT]):
    @property
    def verdict(self) -> str:
        """The answer in a word or two. docs/results.md lists them."""
        summary: Mapping[str, Any] = self._summary
        return str(summary["verdict"])
