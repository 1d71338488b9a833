from typing import TypedDict

from simkit.studies.common.summary import Interval, Measure, PlayedSummary, Share


class PlaceRow(TypedDict):
    place: str
    x: float  # where it is drawn, with neighbours about 1 apart
    y: float


class Map(TypedDict):
    board: str
    shape: str  # of a place: "hex", "square" or "circle"
    places: list[PlaceRow]
    links: list[list[int]]  # those to draw, as pairs of positions in `places`


class MetricRow(Measure):
    board: str
    metric: str
    place: str
    is_rate: bool
    help: str


class StartRow(Interval, Share):
    """With the starts dealt out at random. The intervals of the shares hold for all the starts at once."""

    board: str
    place: str
    seat: int | None  # that starts there under the rules, if one always does
    win_rate: float | None


class SeatRow(Share):
    seat: int


class PlacesSummary(PlayedSummary):
    tolerance: float
    fair: float
    verdict: str  # on the starts
    verdict_reason: str
    maps: list[Map]
    metrics: list[MetricRow]
    starts: list[StartRow]  # the best first
    seats: list[SeatRow]  # apart from the starts


def by_metric(summary: PlacesSummary) -> dict[str, list[MetricRow]]:
    """The highest first. A place without a value is left out."""
    found: dict[str, list[MetricRow]] = {}
    for row in sorted(summary["metrics"], key=lambda each: -(each["value"] or 0)):
        if row["value"] is not None:
            found.setdefault(row["metric"], []).append(row)
    return {row["metric"]: found[row["metric"]] for row in summary["metrics"] if row["metric"] in found}


def furthest_start(summary: PlacesSummary) -> StartRow:
    """From a fair share. Of two that are as far, the better."""
    return max(summary["starts"], key=lambda row: round(abs((row["share"] or 0) - summary["fair"]), 9))


def figure_name(metric: str) -> str:
    return f"map-{metric}"
