"""The declaration that makes a set of functions a game."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Literal, TypeAlias

from simkit.kit.context import Context
from simkit.kit.deck_list import deck_lists_of
from simkit.kit.decks import Deck, EventDeck
from simkit.kit.internal.numpy_values import without_numpy
from simkit.kit.internal.primitives import like_an_authors
from simkit.kit.internal.registry import register
from simkit.kit.kinds import Kinds, Metric
from simkit.kit.lowering.assembly import Assembly, assemble, not_given
from simkit.kit.lowering.game_faults import refusal_for
from simkit.kit.moves import Moves
from simkit.kit.pieces import Piece
from simkit.kit.policy import Policy
from simkit.kit.records import Accessor, GameState, Record
from simkit.kit.settings import member_names
from simkit.kit.tables import tables_of

Measure: TypeAlias = Callable[[Any, Any, int], int]
Winners: TypeAlias = Callable[[Any, Any], int]


class NoRules(Record):
    """The rules record of a game without settings."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    """A game: its records, its functions and what it declares. docs/authoring.md has the contract.

    Args:
        name: What commands call it.
        title: What pages and figures call it.
        help: One sentence about it.
        players: The fewest and the most players.
        default_players: How many play unless the user says. Default: the most.
        version: Raise it whenever the same seed would give another game.
        unit: What its length is counted in.
        score_unit: What its scores are counted in.
        pace: The seconds that people take for one unit of length, for a report's minutes.
        max_turns: A game is cut off after this many units of length.
        max_decisions: A game is cut off after this many decisions.
        kind: Whether the players are rivals, form teams, or all win or lose together.
        aim: What a good player plays for: "wins", the most "points", or a win in the fewest "turns". The
            policies `learned` and `search` follow it, and tournaments rank by it.
        roles: The sides that a player can take: an enum, or a table or deck lists as in `Rules.factions`. In
            teams, the players with one role are a team.
        mirrors: Whether two seats may take the same role. Default: only where a user asks for it, or for the
            diagonal of `simkit matchups`.
        cast: A function that gives the roles for so many players. Default: any roles, each once.
        shuffles_roles: False keeps the cast in its order, as where partners sit opposite.
        secret_roles: Whether each player knows only their own role, and those that they are shown.
        allies: The secret roles whose holders know one another from the start.
        target: How often a co-operative game is meant to be won.
        state: The record of all that changes during a game.
        rules: The record of its settings and tables.
        actions: Its kinds of move.
        events: The kinds of event that it notes.
        chance: An enum of its sources of chance.
        metrics: The figures to make from its events.
        decks: Its cards, for `simkit cards`.
        policies: Its ways of playing.
        assumptions: Rulings that no setting covers, each as "name: explanation".
        rarely_matter: Settings, and parameters as "policy:key", whose effect `simkit check` may miss.
        play: `(state, rules, ctx)` is the whole game from top to bottom, and asks with ask(). Give this, or
            else `setup`, `legal` and `apply`.
        max_depth: How many calls of one function that asks can be under way at once, as when a card plays
            another card.
        max_kept: The room, in 64-bit words, for the lists, sets and dicts that locals keep over a question.
        before_asking: `(state, rules, ctx)` runs before every question, for a rule that holds at all times.
            It cannot ask, or end the game.
        setup: `(state, rules, ctx)` lays out a new game.
        legal: `(state, rules, moves)` appends each move that `state.actor` may make.
        apply: `(state, rules, move, ctx)` makes a move, and plays on to the next decision.
        score: `(state, rules, seat)` gives a seat's points, were the game to end now.
        winners: `(state, rules)` gives the set of seats that won. Default: those with the highest score.
        resample: `(state, rules, seat, stream)` draws again any hidden fields that a seat cannot see. Zones,
            sealed choices and secret roles need none.
        invariants: `(state, rules)` asserts what must always hold.
        prepare: `(rules, players)` checks the rules, and works out anything that follows from them.
        show: `(state, rules)` gives a position as text.
        board: `(view, tables)` gives the Pieces that the studio draws. `view` is what one seat sees, as
            Position.view() gives it, and `tables` has the rows of each table by name.
    """

    name: str
    title: str
    help: str
    players: tuple[int, int]
    default_players: int | None = None
    version: int = 1
    unit: str = "turns"
    score_unit: str = "points"
    pace: float = 30
    max_turns: int = 10_000
    max_decisions: int = 1_000_000

    kind: Literal["competitive", "teams", "cooperative"] = "competitive"
    aim: Literal["wins", "points", "turns"] = "wins"
    roles: Any = None  # it becomes an enum, a text that a Ruleset can find the names by, or None
    mirrors: bool | None = None
    cast: Callable[[int], Sequence[int | str]] | None = None
    shuffles_roles: bool = True
    secret_roles: bool = False
    allies: tuple[int, ...] = ()
    target: float = 0.5

    state: type[GameState]
    rules: type[Record] = NoRules
    actions: type[Kinds]
    events: type[Kinds] = Kinds
    chance: type[IntEnum] | None = None
    metrics: tuple[Metric, ...] = ()
    decks: tuple[Deck | EventDeck, ...] = ()
    policies: tuple[Policy, ...] = ()
    assumptions: tuple[str, ...] = ()
    rarely_matter: tuple[str, ...] = ()

    play: Callable[[Any, Any, Context], None] | None = None
    max_depth: int = 8
    max_kept: int = 4096
    before_asking: Callable[[Any, Any, Context], None] | None = None
    setup: Callable[[Any, Any, Context], None] = not_given
    legal: Callable[[Any, Any, Moves], None] = not_given
    apply: Callable[[Any, Any, int, Context], None] = not_given
    score: Measure
    winners: Winners | None = None
    resample: Callable[[Any, Any, int, Any], None] | None = None
    invariants: Callable[[Any, Any], None] | None = None

    # These three stay ordinary Python.
    prepare: Callable[[Any, int], None] | None = None
    show: Callable[[Any, Any], str] | None = None
    board: Callable[[Any, Any], Sequence[Piece]] | None = None

    _assembly: Assembly | None = field(default=None, repr=False)
    # For players that were saved when the state had fields which repeated others: each, and what it repeated.
    _moved_inputs: Mapping[str, str] = field(default_factory=dict, repr=False)
    # An event for each StateMetric.
    _readings: tuple[tuple[int, Measure], ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        for name in (
            "players",
            "default_players",
            "version",
            "pace",
            "max_turns",
            "max_decisions",
            "max_depth",
            "max_kept",
        ):
            object.__setattr__(self, name, without_numpy(getattr(self, name)))
        object.__setattr__(self, "roles", _names_of_roles(self.roles, self.rules))
        for members in (self.chance, self.roles):
            if isinstance(members, type):
                member_names(members)  # refuses an enum that is not numbered from 0
        assembly = assemble(self, self._assembly)
        for name, value in (*assembly.completed.items(), ("_assembly", assembly)):
            object.__setattr__(self, name, value)
        if not assembly.lacks_a_name and (refusal := refusal_for(self, assembly)):
            raise refusal
        register(self.name, None, self)


def _names_of_roles(roles: Any, rules: type[Record]) -> Any:
    name = roles.field_name if isinstance(roles, Accessor) else roles
    if isinstance(name, str) and name in deck_lists_of(rules):
        return deck_lists_of(rules)[name].side_names(name)
    is_a_table = isinstance(name, str) and name.partition(".")[0] in tables_of(rules)
    if not (name is None or is_a_table or (isinstance(name, type) and issubclass(name, IntEnum))):
        raise TypeError(f"roles must be an IntEnum, or a table as in Rules.factions, not {name!r}")
    return name


@like_an_authors
def _all_seats(state: GameState, rules: Any) -> int:
    return (1 << state.players) - 1


def highest(measure: Measure, *tie_breaks: Measure, among: Winners = _all_seats) -> Winners:
    """Make a `winners` function, which gives the seats with the highest measure.

    A set of seats is an integer with bit 0 for the first seat, bit 1 for the second, and so on.

    Args:
        measure: A function `(state, rules, seat) -> int`, such as the game's `score`.
        tie_breaks: Further such functions. Each decides among the seats that are still level.
        among: A function `(state, rules)` that gives the set of seats that can win. Default: all.
    """

    @like_an_authors
    def leaders(state: GameState, rules: Any) -> int:
        candidates = among(state, rules)
        if candidates & (candidates - 1) == 0:
            return candidates
        ahead, top = 0, -(2**62)
        for seat in range(state.players):
            if candidates >> seat & 1:
                value = measure(state, rules, seat)
                if value > top:
                    ahead, top = 0, value
                if value == top:
                    ahead |= 1 << seat
        return ahead

    return highest(*tie_breaks, among=leaders) if tie_breaks else leaders
