"""Gives every figure of a match a column.

Each block of games adds up to one integer in each column. The tally keeps their sums and squares,
and every estimate is then a column's sum over the games, or over another column's sum.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from simkit.engine.match import Match
from simkit.kit import Metric
from simkit.kit.context import MAX_COLUMNS

Estimator: TypeAlias = Literal["rate", "count", "amount"]
WHOLE_WIN = 840  # divisible by every number of winners up to 8
ROLE_WIDTH = 3
OUTCOMES = ("sole", "shared", "no_winner", "truncated")
SOLE, SHARED, NO_WINNER, TRUNCATED, DECIDED, LENGTH, FIRST_SEAT = range(7)


@dataclass(frozen=True)
class Column:
    name: str
    family: str  # its name with the seat, policy or item left open
    index: int
    help: str
    kind: Estimator
    scale: int = 1  # what a whole one is stored as
    over: int | None = None  # the column of its denominator, if that is not the games

    @property
    def only_grows(self) -> bool:
        """Whether a game that was cut off could only have added to it."""
        return self.index == LENGTH or (self.kind == "count" and self.over is None)


@dataclass(frozen=True)
class Span:
    """The columns of one of the game's metrics: items within seats."""

    metric: Metric
    start: int
    items: int
    seats: int

    def column(self, seat: int, item: int) -> int:
        """A seat or an item that the metric is not split by is ignored."""
        return self.start + seat % self.seats * self.items + item % self.items


class Columns:
    def __init__(self, match: Match) -> None:
        self._match = match
        self.first_score = FIRST_SEAT + match.players
        self.first_policy = self.first_score + match.players
        self.first_role = self.first_policy + 2 * len(match.contenders)  # the wins and the score of each
        roles = len(match.role_names)
        self.first_metric = self.count = self.first_role + roles * (ROLE_WIDTH + 2 * roles)
        self.spans: dict[str, Span] = {}
        for metric in match.game.metrics:
            span = Span(metric, self.count, len(self._items(metric)), match.players if metric.by_seat else 1)
            self.spans[metric.name] = span
            self.count += span.items * span.seats
        if self.count > MAX_COLUMNS:
            raise TypeError(f"the metrics of {match.game.name} need more than {MAX_COLUMNS} columns")
        self.by_name = {
            column.name: column for column in (*self._common(), *self._of_roles(), *self._declared())
        }
        self.ratios = tuple(
            (each.index, each.over) for each in self.by_name.values() if each.over is not None
        )

    def _items(self, metric: Metric) -> tuple[str, ...]:
        if not metric.by_item or metric.event.item is None:
            return ("",)
        return tuple(f".{name}" for name in self._match.ruleset.names(metric.event.item))

    def _common(self) -> Iterator[Column]:
        match = self._match
        helps = ("with one winner", "with several winners", "that nobody won", "cut off at a cap")
        for index, name in enumerate(OUTCOMES):
            yield Column(name, name, index, f"share of games {helps[index]}", "rate")
        if match.game.kind == "cooperative":
            yield Column("won", "won", DECIDED, "share of games that the table won", "rate")
        yield Column("length", "length", LENGTH, f"mean length in {match.game.unit}", "amount")
        for seat in range(match.players):
            name, wins = f"seat{seat + 1}", FIRST_SEAT + seat
            yield Column(
                f"{name}.win_rate", "seatN.win_rate", wins, "wins out of all games", "rate", WHOLE_WIN
            )
            yield Column(
                f"{name}.share",
                "seatN.share",
                wins,
                "wins out of games with a winner",
                "rate",
                WHOLE_WIN,
                DECIDED,
            )
            yield Column(
                f"{name}.mean_score",
                "seatN.mean_score",
                self.first_score + seat,
                "mean final score",
                "amount",
            )
        for index, contender in enumerate(match.contenders):
            scale = WHOLE_WIN * match.lineup.count(contender)
            name, family = f"policy.{contender.label}.win_rate", "policy.NAME.win_rate"
            yield Column(
                name, family, self.first_policy + 2 * index, "wins for each seat held", "rate", scale
            )
            name, family = f"policy.{contender.label}.share", "policy.NAME.share"
            help = "the same, out of games with a winner"
            yield Column(name, family, self.first_policy + 2 * index, help, "rate", scale, DECIDED)
            name, family = f"policy.{contender.label}.mean_score", "policy.NAME.mean_score"
            column = self.first_policy + 2 * index + 1
            yield Column(name, family, column, "mean final score", "amount", scale // WHOLE_WIN)

    def _of_roles(self) -> Iterator[Column]:
        """In the order that sides.count_roles() fills them."""
        names, playing = self._match.role_names, self._match.roles_in_play
        pairs = self.first_role + len(names) * ROLE_WIDTH
        for role in playing if names else ():
            name, wins = f"role.{names[role]}", self.first_role + role * ROLE_WIDTH
            yield Column(
                f"{name}.win_rate",
                "role.NAME.win_rate",
                wins,
                "wins out of its games",
                "rate",
                WHOLE_WIN,
                wins + 1,
            )
            help = "wins out of its games with a winner"
            yield Column(f"{name}.share", "role.NAME.share", wins, help, "rate", WHOLE_WIN, wins + 2)
            for other in playing:
                if other != role and self._match.game.kind != "cooperative":
                    column, help = (
                        pairs + 2 * (role * len(names) + other),
                        "its part of the two roles' wins when they meet",
                    )
                    yield Column(
                        f"{name}.against.{names[other]}",
                        "role.NAME.against.NAME",
                        column,
                        help,
                        "rate",
                        1,
                        column + 1,
                    )

    def _declared(self) -> Iterator[Column]:
        for span in self.spans.values():
            metric = span.metric
            under = self.spans.get(metric.per or "")
            scale = self._match.players if metric.per == "player" else 1
            family = f"{metric.name}.ITEM" if metric.by_item else metric.name
            if metric.by_seat:
                family = f"seatN.{family}"
            kind: Estimator = "amount" if metric.measure == "amount" else "count"
            if metric.measure == "any" and not under:
                kind = "rate"
            for seat in range(span.seats):
                for item, suffix in enumerate(self._items(metric)):
                    name = metric.name + suffix
                    if metric.by_seat:
                        name = f"seat{seat + 1}.{name}"
                    over = under.column(seat, item) if under else None
                    yield Column(name, family, span.column(seat, item), metric.help, kind, scale, over)
