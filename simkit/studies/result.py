"""What every command returns."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Any, TypeAlias

from simkit import __version__
from simkit.engine.match import Contender, Match
from simkit.render.page import Page, as_html, as_text

if TYPE_CHECKING:
    import pandas as pd

FORMAT = 1
Summary: TypeAlias = dict[str, Any]
Tables: TypeAlias = dict[str, list[dict[str, Any]]]
# For tables that may be empty.
HEADERS = {
    "metrics": ("metric", "value", "low", "high", "family", "is_rate", "help"),
    "findings": ("section", "size", "headline", "detail"),
    "cards": ("card", "deck", "verdict"),
    "events": ("card", "deck", "metric", "value", "low", "high", "label"),
    "matrix": ("policy", "against", "win_rate", "low", "high"),
}


class Result:
    """Each of `tables` is an attribute too, as a DataFrame. Printing it gives the command's output."""

    def __init__(self, summary: Summary, tables: Tables, page: Callable[[Summary], Page]) -> None:
        self._summary, self._tables, self._make_page = summary, tables, page

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        return deepcopy(self._summary)

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {name: getattr(self, name) for name in self._tables}

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name not in vars(self).get("_tables", ()):
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")
        import pandas as pd

        frame = pd.DataFrame(self._tables[name], columns=None if self._tables[name] else HEADERS.get(name))
        # A column without a single interval is still a column of numbers.
        frame = frame.astype({column: float for column in frame if len(frame) and frame[column].isna().all()})
        setattr(self, name, frame)
        return frame

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._tables]

    def _page(self) -> Page:
        return self._make_page(self._summary)

    def __repr__(self) -> str:
        return as_text(self._page())

    def _repr_html_(self) -> str:
        return as_html(self._page())


def envelope(command: str, assumptions: list[str], complete: bool = True) -> Summary:
    return {"format": FORMAT, "command": command, "complete": complete, "assumptions": assumptions}


def match_summary(match: Match, others: Sequence[Contender] = ()) -> Summary:
    """All that is needed to play the same games again."""
    game, ruleset = match.game, match.ruleset
    return {
        "game": game.name,
        "title": game.title,
        "players": match.players,
        "seed": match.seed,
        "lineup": [contender.label for contender in match.lineup],
        "fixed_seats": match.fixed_seats,
        "settings": dict(ruleset.values),
        "settings_given": dict(ruleset.given),
        "tables_given": {name: ruleset.rows(name) for name, _ in ruleset.tables},
        "files": [{"flag": flag, "path": path} for flag, path in match.files],
        "file_notes": list(match.file_notes),
        "kind": game.kind,
        "cast": [match.role_names[role] for role in match.cast] if match.chosen_roles else None,
        "score_unit": game.score_unit,
        "versions": {
            "simkit": __version__,
            "rules": game.version,
            "policies": {
                name: version for each in (*match.contenders, *others) for name, version in _versions(each)
            },
        },
    }


def _versions(contender: Contender) -> list[tuple[str, int]]:
    inner = [
        pair for _, value in contender.values if isinstance(value, Contender) for pair in _versions(value)
    ]
    return [(contender.policy.name, contender.policy.version), *inner]
