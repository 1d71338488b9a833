from typing import Literal, TypeAlias, TypedDict

from simkit.stats.differences import Label
from simkit.studies.common.summary import Effect, PlayedSummary

CardVerdict: TypeAlias = Literal["strong", "weak", "fair", "undecided"]
EffectName: TypeAlias = Literal["deal_effect", "ban_effect"]


class CardRow(TypedDict):
    """An effect that could not be measured is None, and so is the verdict of a card without an edge."""

    card: str
    deck: str
    deal_effect: Effect | None
    ban_effect: Effect | None
    edge: Effect | None  # over an average card of its deck
    verdict: CardVerdict | None
    is_misused: bool
    uses: dict[str, float]  # a game, by kind of move
    never: list[str]  # the kinds of move that the policy always passes up
    win_rate_when_used: float | None


class EventRow(Effect):
    """The figure with an event card, less the figure without it."""

    card: str
    deck: str
    metric: str
    label: Label
    without: float
    is_rate: bool
    help: str


class CardsSummary(PlayedSummary):
    tolerance: float
    cut_off: float
    is_foregone: bool
    cards: list[CardRow]
    events: list[EventRow]


def edge_of(card: CardRow) -> float:
    """For a card that has a verdict."""
    assert card["edge"] is not None
    return card["edge"]["value"]


def by_strength(summary: CardsSummary) -> list[CardRow]:
    measured = [card for card in summary["cards"] if card["edge"]]
    unmeasured = [card for card in summary["cards"] if not card["edge"]]
    return [*sorted(measured, key=lambda card: -edge_of(card)), *unmeasured]


def outliers(summary: CardsSummary, verdict: str) -> list[CardRow]:
    """The cards with that verdict, the furthest from average first."""
    found = [card for card in summary["cards"] if card["verdict"] == verdict]
    return sorted(found, key=lambda card: -abs(edge_of(card)))


def of_the_first_metric(summary: CardsSummary) -> list[EventRow]:
    """A row for each event card, on the metric that its deck is mainly judged by."""
    return [row for row in summary["events"] if row["metric"] == summary["events"][0]["metric"]]
