"""The declaration that makes a set of functions a game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Literal, TypeAlias, get_args

from simkit.kit.context import MAX_EVENTS, MAX_METRICS_PER_EVENT, MAX_SOURCES, Context
from simkit.kit.decks import Deck, EventDeck
from simkit.kit.kinds import Kinds, Metric, Topic
from simkit.kit.moves import Moves
from simkit.kit.policy import Policy
from simkit.kit.records import MAX_SEATS, GameState, Record, hides
from simkit.kit.registry import register
from simkit.kit.settings import member_names
from simkit.kit.tables import tables_of

Measure: TypeAlias = Callable[[Any, Any, int], int]
Winners: TypeAlias = Callable[[Any, Any], int]
MAX_ROLES = 20
_COMMON_METRICS = (
    "sole",
    "shared",
    "no_winner",
    "truncated",
    "length",
    "win_rate",
    "share",
    "mean_score",
    "policy",
    "player",
    "seats",
    "role",
    "roles",
    "won",
    "policies",
    "scores",
)


class NoRules(Record):
    """The rules record of a game without settings."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    """A game: its records, its functions and what it declares. docs/authoring.md has the contract."""

    name: str
    title: str
    help: str
    players: tuple[int, int]
    default_players: int | None = None  # else the most that the game allows
    version: int = 1  # raise it whenever the same seed would give another game
    unit: str = "turns"
    score_unit: str = "points"
    pace: float = 30  # seconds that people take for one unit, for a report's minutes
    max_turns: int = 10_000
    max_decisions: int = 1_000_000

    kind: Literal["competitive", "teams", "cooperative"] = "competitive"
    roles: type[IntEnum] | None = None  # in teams, the players with one role are a team
    cast: Callable[[int], Sequence[int]] | None = None  # the roles for so many players; else any, each once
    shuffles_roles: bool = True  # False keeps the cast in its order, as where partners sit opposite
    target: float = 0.5  # how often a co-operative game is meant to be won

    state: type[GameState]
    rules: type[Record] = NoRules
    actions: type[Kinds]
    events: type[Kinds] = Kinds
    chance: type[IntEnum] | None = None
    metrics: tuple[Metric, ...] = ()
    decks: tuple[Deck | EventDeck, ...] = ()
    policies: tuple[Policy, ...] = ()
    assumptions: tuple[str, ...] = ()  # rulings that no setting covers

    setup: Callable[[Any, Any, Context], None]
    legal: Callable[[Any, Any, Moves], None]
    apply: Callable[[Any, Any, int, Context], None]
    score: Measure
    winners: Winners | None = None
    resample: Callable[[Any, Any, int, Any], None] | None = None
    invariants: Callable[[Any, Any], None] | None = None

    # These two stay ordinary Python.
    prepare: Callable[[Any, int], None] | None = None
    show: Callable[[Any, Any], str] | None = None

    def __post_init__(self) -> None:
        fewest, most = self.players
        names = [policy.name for policy in self.policies]
        faults = {
            f"players must lie between 1 and {MAX_SEATS}": not 1 <= fewest <= most <= MAX_SEATS,
            "default_players must lie within players": not fewest <= (self.default_players or most) <= most,
            f"there can be {MAX_EVENTS} kinds of event at most": len(self.events._all) > MAX_EVENTS,
            f"there can be {MAX_SOURCES} sources of chance at most": len(self.chance or ()) > MAX_SOURCES,
            "two policies have the same name": len(set(names)) < len(names),
            "the policies 'random' and 'search' are built in": bool({"random", "search"} & set(names)),
            "the state has hidden fields, so resample is needed": hides(self.state._struct)
            and not self.resample,
        }
        faults |= {
            "kind must be 'competitive', 'teams' or 'cooperative'": self.kind
            not in ("competitive", "teams", "cooperative"),
            "a game in teams needs roles": self.kind == "teams" and not self.roles,
            "a co-operative game needs `winners`, which is 0 for a loss": self.kind == "cooperative"
            and not self.winners,
            f"there can be {MAX_ROLES} roles at most": len(self.roles or ()) > MAX_ROLES,
            "target must be a fraction from 0 to 1": not 0 <= self.target <= 1,
        }
        for members in filter(None, (self.chance, self.roles)):
            member_names(members)
        # Kept apart, since two metrics or decks can share the words of a fault.
        for group in (faults, *map(self._faults_of, self.metrics), *map(self._faults_in, self.decks)):
            for fault, found in group.items():
                if found:
                    raise TypeError(f"game {self.name!r}: {fault}")
        register(self.name, None, self)

    def _faults_in(self, deck: Deck | EventDeck) -> dict[str, bool]:
        tables = tables_of(self.rules)
        if isinstance(deck, EventDeck):
            has_copies = deck.table in tables and "copies" in tables[deck.table].knobs
            return {f"the deck {deck.table!r} needs a table with a column 'copies'": not has_copies}
        kinds = [(kind, self.actions) for kind in deck.uses]
        kinds += [(deck.dealt, self.events)] if deck.dealt is not None else []
        return {
            "a deck needs `dealt` or `uses`": not kinds,
            f"there is no table {deck.cards!r}": isinstance(deck.cards, str) and deck.cards not in tables,
            "a deck's `dealt` must be an event and its `uses` moves, each with its cards as item": not all(
                any(kind is each for each in family._all) and kind.item == deck.cards
                for kind, family in kinds
            ),
        }

    def _faults_of(self, metric: Metric) -> dict[str, bool]:
        names, about = [each.name for each in self.metrics], f"metric {metric.name!r}"
        taken = metric.name in _COMMON_METRICS or names.count(metric.name) > 1
        crowded = sum(each.event is metric.event for each in self.metrics) > MAX_METRICS_PER_EVENT
        under = next((each for each in self.metrics if each.name == metric.per), metric)
        return {
            f"the name of {about} is taken": taken,
            f"{about} needs one of the game's events": not any(
                metric.event is each for each in self.events._all
            ),
            f"{about} must measure 'count', 'amount' or 'any'": metric.measure
            not in ("count", "amount", "any"),
            f"{about} is per a metric that does not exist": metric.per not in (None, "player", *names),
            f"{about} must be split by the same seats and items as {under.name!r}, which it is per": (
                under.by_seat > metric.by_seat
                or (under.by_item and not (metric.by_item and metric.event.item == under.event.item))
            ),
            f"{about} is by item, but its event names no items": metric.by_item and not metric.event.item,
            f"the topic of {about} must be one of {get_args(Topic)}": metric.topic
            not in (None, *get_args(Topic)),
            f"{about} needs by_item to have a curve": bool(metric.curve) and not metric.by_item,
            f"{about} cannot be both by seat and per player": metric.by_seat and metric.per == "player",
            f"an event can have {MAX_METRICS_PER_EVENT} metrics at most": crowded,
        }


def _all_seats(state: GameState, rules: Any) -> int:
    return (1 << state.players) - 1


def highest(measure: Measure, *tie_breaks: Measure, among: Winners = _all_seats) -> Winners:
    """A `winners` function: the seats with the highest measure, after each tie-break in turn.

    A set of seats is an integer with bit 0 for the first seat, bit 1 for the second, and so on.
    """

    def leaders(state: GameState, rules: Any) -> int:
        candidates = among(state, rules)
        if candidates & (candidates - 1) == 0:
            return candidates
        ahead, top = 0, -(2**62)
        for seat in range(state.players):
            if candidates >> seat & 1:
                value = measure(state, rules, seat)
                ahead = (ahead if value <= top else 0) | (value >= top) << seat
                top = max(top, value)
        return ahead

    return highest(*tie_breaks, among=leaders) if tie_breaks else leaders
