"""Gives every figure of a match a column.

Each block of games adds up to one integer in each column. The tally keeps their sums and squares,
and every estimate is then a column's sum over the games, or over another column's sum.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from simkit.engine.match import Match
from simkit.kit import Metric
from simkit.kit.context import MAX_COLUMNS

WHOLE_WIN = 840  # divisible by every number of winners up to 8
OUTCOMES = ("sole", "shared", "no_winner", "truncated")
SOLE, SHARED, NO_WINNER, TRUNCATED, DECIDED, LENGTH, FIRST_SEAT = range(7)


@dataclass(frozen=True)
class Column:
    name: str
    index: int
    help: str
    kind: Literal["rate", "count", "amount"]
    scale: int = 1  # what a whole one is stored as
    over: int | None = None  # the column of its denominator, if that is not the games


@dataclass(frozen=True)
class Span:
    """The columns of one of the game's metrics: items within seats."""

    metric: Metric
    start: int
    items: int
    seats: int


class Columns:
    def __init__(self, match: Match) -> None:
        self._match = match
        self.first_score = FIRST_SEAT + match.players
        self.first_policy = self.first_score + match.players
        self.first_metric = self.count = self.first_policy + len(match.contenders)
        self.spans: dict[str, Span] = {}
        for metric in match.game.metrics:
            span = Span(metric, self.count, len(self._items(metric)), match.players if metric.by_seat else 1)
            self.spans[metric.name] = span
            self.count += span.items * span.seats
        if self.count > MAX_COLUMNS:
            raise TypeError(f"the metrics of {match.game.name} need more than {MAX_COLUMNS} columns")
        self.by_name = {column.name: column for column in (*self._common(), *self._declared())}
        self.ratios = tuple(
            (each.index, each.over) for each in self.by_name.values() if each.over is not None
        )

    def _items(self, metric: Metric) -> tuple[str, ...]:
        if not metric.by_item:
            return ("",)
        if metric.event.item is None:
            raise TypeError(f"metric {metric.name!r} is by item, but its event names no items")
        return tuple(f".{name}" for name in self._match.ruleset.names(metric.event.item))

    def _common(self) -> Iterator[Column]:
        match = self._match
        helps = ("with one winner", "with several winners", "that nobody won", "cut off at a cap")
        for index, name in enumerate(OUTCOMES):
            yield Column(name, index, f"share of games {helps[index]}", "rate")
        yield Column("length", LENGTH, f"mean length in {match.game.unit}", "amount")
        for seat in range(match.players):
            name, wins = f"seat{seat + 1}", FIRST_SEAT + seat
            yield Column(f"{name}.win_rate", wins, "wins out of all games", "rate", WHOLE_WIN)
            yield Column(f"{name}.share", wins, "wins out of games with a winner", "rate", WHOLE_WIN, DECIDED)
            yield Column(f"{name}.mean_score", self.first_score + seat, "mean final score", "amount")
        for index, contender in enumerate(match.contenders):
            scale = WHOLE_WIN * match.lineup.count(contender)
            name = f"policy{index + 1}.win_rate"
            yield Column(name, self.first_policy + index, "wins for each seat held", "rate", scale)

    def _declared(self) -> Iterator[Column]:
        for span in self.spans.values():
            metric = span.metric
            under = self.spans[metric.per] if metric.per else None
            kind: Literal["rate", "count", "amount"] = "rate" if metric.measure == "any" else metric.measure
            for seat in range(span.seats):
                for item, suffix in enumerate(self._items(metric)):
                    prefix = f"seat{seat + 1}." if metric.by_seat else ""
                    over = under and under.start + seat % under.seats * under.items + item % under.items
                    index = span.start + seat * span.items + item
                    named = f"{prefix}{metric.name}{suffix}"
                    yield Column(
                        named, index, metric.help, "count" if under and kind == "rate" else kind, over=over
                    )
