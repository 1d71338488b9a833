from typing import Literal, NotRequired, TypeAlias, TypedDict

from simkit.stats.differences import Label
from simkit.studies.common.summary import Effect, Measure, PlayedSummary

CardVerdict: TypeAlias = Literal["strong", "weak", "useless", "fair", "undecided"]
EffectName: TypeAlias = Literal["deal_effect", "ban_effect"]
Standing: TypeAlias = Literal[
    "broken", "must-have", "staple", "choice", "trap", "dead", "undecided", "never offered"
]
SELDOM = 0.1  # of the players who could take a card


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
    """The figure with an event card, less the figure with a blank card in its place."""

    card: str
    deck: str
    metric: str
    label: Label
    without: float
    is_rate: bool
    help: str


class MarketRow(TypedDict):
    """A card that is bought or drafted, at a table of good players."""

    card: str
    deck: str
    standing: Standing
    take_rate: Measure  # of its offers
    takers: Measure  # of the players who had an offer of it
    first_taken: float | None  # how far into the game, on average
    without: Measure  # these two are what one seat gains in win rate
    made_to_take: Measure
    win_rate_without: float | None
    usual_win_rate: float | None
    has_adapted_without: bool  # whether the seat first practised that way
    has_adapted_to_take: bool


class Market(TypedDict):
    policy: str
    cards: list[MarketRow]


class ScreenedPair(TypedDict):
    card: str
    other: str
    synergy: float  # in log-odds, from few games


class ConfirmedPair(TypedDict):
    """The win rates are those of one seat, at a table that goes without both cards."""

    card: str
    other: str
    with_both: float
    with_card: float
    with_other: float
    with_neither: float
    gain: Measure  # with both, over the best of the other three
    synergy: Measure
    is_confirmed: bool


class Pairs(TypedDict):
    policy: str
    screened: list[ScreenedPair]
    confirmed: list[ConfirmedPair]  # all that were tried again, whatever the outcome
    left_out: list[str]


class WorthRow(Measure):
    """A card of the sides' own decks: its mean worth to those that hold it."""

    card: str
    times_typical: (
        float | None
    )  # for one copy, against the median card of its decks, scaled up if it is dearer
    verdict: CardVerdict


class InDeckRow(Measure):
    card: str
    side: str


class Constructed(TypedDict):
    cards: list[WorthRow]
    in_decks: list[InDeckRow]


class CardsSummary(PlayedSummary):
    tolerance: float
    cut_off: float
    is_foregone: bool
    cards: list[CardRow]
    events: list[EventRow]
    market: NotRequired[Market | None]  # results of the first release have neither key
    pairs: NotRequired[Pairs | None]
    constructed: NotRequired[Constructed | None]  # results of releases 0.1 and 0.2 lack it


def by_worth(constructed: Constructed) -> list[WorthRow]:
    return sorted(constructed["cards"], key=lambda row: (-(row["times_typical"] or 0), -(row["value"] or 0)))


def with_standing(market: Market, standing: str) -> list[MarketRow]:
    return [row for row in by_need(market) if row["standing"] == standing]


def by_need(market: Market) -> list[MarketRow]:
    """First the cards that a seat can least do without, and last those that it can least afford to take."""

    def need(row: MarketRow) -> float:
        taking = 0.0 if row["standing"] not in ("trap", "dead") else (row["made_to_take"]["value"] or 0) - 1
        return taking - (row["without"]["value"] or 0)

    return sorted(market["cards"], key=lambda row: (row["standing"] == "never offered", -need(row)))


def edge_of(card: CardRow) -> float:
    """For a card that has a verdict."""
    assert card["edge"] is not None
    return card["edge"]["value"]


def by_strength(summary: CardsSummary) -> list[CardRow]:
    """It leaves out the cards of the market and of constructed decks, which have better measures."""
    market, constructed = summary.get("market"), summary.get("constructed")
    bought = {row["card"] for row in market["cards"]} if market else set()
    judged = {row["card"] for row in constructed["cards"]} if constructed else set()
    decks = {card["deck"] for card in summary["cards"] if card["card"] in judged}
    cards = [card for card in summary["cards"] if card["deck"] not in decks]
    measured = [card for card in cards if card["edge"]]
    unmeasured = [card for card in cards if not card["edge"] and card["card"] not in bought]
    return [*sorted(measured, key=lambda card: -edge_of(card)), *unmeasured]


def outliers(summary: CardsSummary, verdict: str) -> list[CardRow]:
    """The cards with that verdict, the furthest from average first."""
    found = [card for card in by_strength(summary) if card["verdict"] == verdict]
    return sorted(found, key=lambda card: -abs(edge_of(card)))


def of_the_first_metric(summary: CardsSummary) -> list[EventRow]:
    """A row for each event card, on the metric that its deck is mainly judged by."""
    return [row for row in summary["events"] if row["metric"] == summary["events"][0]["metric"]]
