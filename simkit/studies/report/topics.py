"""The game's own metrics, gathered by the topic that each declares."""

from collections.abc import Iterator, Sequence

from simkit.render.page import Table
from simkit.render.words import capitalised, listed, percent, with_interval
from simkit.studies.common.summary import Effect
from simkit.studies.report.phrases import plain
from simkit.studies.report.summary import ReportSummary

_MAX_ITEMS = 5


class TopicRow(Effect):
    metric: str
    family: str
    is_rate: bool
    help: str
    item: str  # in words, the seat and the item that it is for; empty if the metric is not split


def of_topic(summary: ReportSummary, topic: str) -> list[list[TopicRow]]:
    """The rows of each of the game's metrics on a topic."""
    names = [name for name, its_topic in summary["main"]["topics"].items() if its_topic == topic]
    return [rows for name in names if (rows := _rows_of(summary, name))]


def _rows_of(summary: ReportSummary, name: str) -> list[TopicRow]:
    rows: list[TopicRow] = []
    for row in summary["main"]["run"]["metrics"]:
        family, value = row["family"], row["value"]
        if family.removeprefix("seatN.").removesuffix(".ITEM") != name or value is None:
            continue
        rest, words = row["metric"], []
        if family.startswith("seatN."):
            seat, _, rest = rest.partition(".")
            words.append(f"seat {seat.removeprefix('seat')}")
        if family.endswith(".ITEM"):
            words.append(plain(rest.removeprefix(f"{name}.")))
        rows.append(
            {
                "metric": row["metric"],
                "value": value,
                "low": row["low"],
                "high": row["high"],
                "family": family,
                "is_rate": row["is_rate"],
                "help": row["help"],
                "item": ", ".join(words),
            }
        )
    return rows


def tables(summary: ReportSummary, topic: str) -> Iterator[Table]:
    for rows in of_topic(summary, topic):
        headings = [
            capitalised(rows[0]["help"]),
            ">Share" if rows[0]["is_rate"] else ">Mean",
            ">95% interval",
        ]
        cells = [
            [row["item"] or "overall", *with_interval(row["value"], row["low"], row["high"], row["is_rate"])]
            for row in rows
        ]
        yield Table(headings, cells)


def in_words(rows: Sequence[TopicRow]) -> str:
    largest = sorted((row for row in rows if row["value"]), key=lambda row: -row["value"])[:_MAX_ITEMS]
    told = listed([f"{row['item']} {_amount(row)}".strip() for row in largest])
    return f"{capitalised(rows[0]['help'])}: {told or 'none'}."


def _amount(row: TopicRow) -> str:
    return percent(row["value"]) if row["is_rate"] else f"{row['value']:,.2f}"
