"""What every study returns.

All that has no leading underscore here is public. The rest is for the studies to override, and for the
front ends to call.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeAlias, TypeVar

from simkit.render.page import Page, as_text
from simkit.studies.common.summary import Envelope, Requirement

if TYPE_CHECKING:
    import pandas as pd

SummaryT = TypeVar("SummaryT", bound=Envelope)
Rows: TypeAlias = Sequence[Mapping[str, object]]
Tables: TypeAlias = dict[str, Rows]


def flattened(row: Mapping[str, Any], *measures: str) -> dict[str, object]:
    """A row for a table, in which each of its measures is three columns."""
    flat: dict[str, object] = {}
    for key, value in row.items():
        if key in measures:
            for part, suffix in (("value", ""), ("low", "_low"), ("high", "_high")):
                flat[key + suffix] = value[part] if value else None
        else:
            flat[key] = value
    return flat


class Result(Generic[SummaryT]):
    """Each of `tables` is an attribute too, as a DataFrame. Printing it gives the command's output."""

    _table_names: ClassVar[tuple[str, ...]] = ()  # all that it may have

    def __init__(self, summary: SummaryT) -> None:
        self._summary = summary
        self._tables = self._make_tables()

    @classmethod
    def _from_saved(cls, summary: SummaryT, folder: Path) -> Self:
        """A result that holds more than its summary reads the rest from the folder."""
        return cls(summary)

    def _page(self) -> Page:
        """What the command prints."""
        raise NotImplementedError

    def _make_tables(self) -> Tables:
        """The rows of each DataFrame, which are also those of each CSV file.

        Unless a study says otherwise, each is the summary's list of the same name.
        """
        summary: Mapping[str, Any] = self._summary
        return {name: summary[name] for name in self._table_names if name in summary}

    def _columns_if_empty(self) -> dict[str, Sequence[str]]:
        """The columns of any table that may have no rows to take them from."""
        return {}

    def _requirements(self) -> Sequence[Requirement]:
        """Any that is not met sets the command's exit code."""
        summary: Mapping[str, Any] = self._summary
        found: Sequence[Requirement] = summary.get("requirements", [])
        return found

    def _has_passed(self) -> bool:
        """If not, the command exits with 1."""
        return True

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        return deepcopy(dict(self._summary))

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        """Every DataFrame, by name."""
        return {name: getattr(self, name) for name in self._tables}

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name not in vars(self).get("_tables", ()):
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")
        frame = self._data_frame(name)
        setattr(self, name, frame)
        return frame

    def _data_frame(self, name: str) -> pd.DataFrame:
        import pandas as pd

        rows = self._tables[name]
        if not rows:
            return pd.DataFrame([], columns=list(self._columns_if_empty().get(name, ())) or None)
        frame = pd.DataFrame(rows)
        # A column without a single interval is still a column of numbers.
        return frame.astype({column: float for column in frame if frame[column].isna().all()})

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._tables]

    def __repr__(self) -> str:
        return as_text(self._page())

    def _repr_html_(self) -> str:
        from simkit.render.templates import as_html  # Jinja is slow to import

        return as_html(self._page())
