from simkit.render.page import Page
from simkit.studies.common.result import Result, Tables
from simkit.studies.describe.page import describe_page
from simkit.studies.describe.summary import DescribeSummary


class DescribeResult(Result[DescribeSummary]):
    """A result with the DataFrames `settings`, `policies`, `parameters`, `moves` and `metrics`.

    Each of the game's own tables is a DataFrame too, and `columns` and `phrases` explain them.
    """

    def _page(self) -> Page:
        return describe_page(self._summary)

    def _make_tables(self) -> Tables:
        summary = self._summary
        return {
            "settings": summary["settings"],
            "policies": summary["policies"],
            "parameters": summary["parameters"],
            "moves": summary["moves"],
            "metrics": summary["metrics"],
            "columns": summary["columns"],
            "phrases": summary["phrases"],
            **{each["table"]: each["rows"] for each in summary["tables"]},
        }
