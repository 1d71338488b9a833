from __future__ import annotations

from typing import TYPE_CHECKING

from simkit.inputs.policies import POLICY_FILE
from simkit.render.page import Page
from simkit.studies.common.charted import JudgedResult
from simkit.studies.train.page import train_page
from simkit.studies.train.summary import TrainSummary

if TYPE_CHECKING:
    from simkit.studies.common.charts import Chart


class TrainResult(JudgedResult[TrainSummary]):
    """A result with the DataFrames `parameters`, `confirmation` and `history`, and the figure "training"."""

    _table_names = ("parameters", "confirmation", "history")
    _figure_names = ("training",)
    _text_names = (POLICY_FILE,)

    @property
    def policy(self) -> str:
        """The trained policy, to give to any command as `policy`."""
        return self._summary["policy"]

    def _page(self) -> Page:
        return train_page(self._summary)

    def _charts(self) -> dict[str, Chart]:
        from simkit.studies.train.charts import training

        return {"training": training(self._summary)}

    def _texts(self) -> dict[str, str]:
        return {POLICY_FILE: self.policy.replace(",", ",\n") + "\n"}
