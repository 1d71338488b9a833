from simkit.render.page import Page
from simkit.studies.check.page import check_page
from simkit.studies.check.summary import CheckSummary
from simkit.studies.common.result import Result, Tables


class CheckResult(Result[CheckSummary]):
    """A result with the DataFrames `sheets`, `changes` and `checks`. Its `to_dict()` has `passed`."""

    def _page(self) -> Page:
        return check_page(self._summary)

    def _make_tables(self) -> Tables:
        summary = self._summary
        return {"sheets": summary["sheets"], "changes": summary["changes"], "checks": summary["checks"]}

    def _has_passed(self) -> bool:
        return self._summary["passed"]
