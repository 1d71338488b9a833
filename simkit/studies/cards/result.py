from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from simkit.render.page import Page
from simkit.studies.cards.page import EFFECTS, cards_page
from simkit.studies.cards.summary import CardsSummary
from simkit.studies.common.charted import ChartedResult
from simkit.studies.common.result import Tables, flattened

if TYPE_CHECKING:
    from simkit.studies.common.charts import Chart


class CardsResult(ChartedResult[CardsSummary]):
    """A result with the DataFrames and the figures `cards` and `events`.

    Cards that are bought add `market`, and the option `pairs` adds `pairs`. Decks that the sides bring add
    `worth`, and the DataFrame `in_decks`.
    The rows are in the order of the game's own tables.
    """

    _table_names = ("cards", "events", "market", "pairs", "worth", "in_decks")
    _figure_names = ("cards", "events", "market", "pairs", "worth")

    def _page(self) -> Page:
        return cards_page(self._summary)

    def _make_tables(self) -> Tables:
        tables: Tables = {"cards": _flat_rows(self._summary), "events": self._summary["events"]}
        if constructed := self._summary.get("constructed"):
            tables |= {"worth": constructed["cards"], "in_decks": constructed["in_decks"]}
        if market := self._summary.get("market"):
            measures = ("take_rate", "takers", "without", "made_to_take")
            tables["market"] = [flattened(row, *measures) for row in market["cards"]]
        if pairs := self._summary.get("pairs"):
            confirmed = {(each["card"], each["other"]) for each in pairs["confirmed"] if each["is_confirmed"]}
            tables["pairs"] = [
                {**row, "is_confirmed": (row["card"], row["other"]) in confirmed} for row in pairs["screened"]
            ]
        return tables

    def _columns_if_empty(self) -> dict[str, Sequence[str]]:
        return {
            "cards": ("card", "deck", "verdict"),
            "events": ("card", "deck", "metric", "value", "low", "high", "label"),
        }

    def _charts(self) -> dict[str, Chart]:
        from simkit.studies.cards.charts import charts_of

        return charts_of(self._summary)


def _flat_rows(summary: CardsSummary) -> list[dict[str, object]]:
    kinds = dict.fromkeys(kind for card in summary["cards"] for kind in card["uses"])
    rows = []
    for card in summary["cards"]:
        row: dict[str, object] = {"card": card["card"], "deck": card["deck"]}
        for name in EFFECTS:
            effect = card[name]
            row[name] = effect["value"] if effect else None
            row[f"{name}_low"] = effect["low"] if effect else None
            row[f"{name}_high"] = effect["high"] if effect else None
        row["verdict"] = card["verdict"]
        row["is_misused"] = card["is_misused"]
        row["win_rate_when_used"] = card["win_rate_when_used"]
        for kind in kinds:
            row[f"uses.{kind}"] = card["uses"].get(kind)
        row["never"] = ", ".join(card["never"])
        rows.append(row)
    return rows
