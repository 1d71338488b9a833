"""What can be wrong with the declaration of a game."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from enum import EnumType
from typing import Any, TypeAlias, get_args

from simkit.errors import InputError
from simkit.kit.board_sheets import BoardField, boards_of, link_ends
from simkit.kit.context import MAX_EVENTS, MAX_METRICS_PER_EVENT, MAX_SOURCES
from simkit.kit.deck_list import deck_lists_of
from simkit.kit.decks import Deck, EventDeck
from simkit.kit.kinds import Kind, Kinds, Metric, Topic
from simkit.kit.lowering.assembly import Assembly, not_given
from simkit.kit.lowering.entries import translate
from simkit.kit.records import MAX_ROLES, MAX_SEATS, hides
from simkit.kit.sealed import Sealed
from simkit.kit.settings import knobs_of
from simkit.kit.starting_places import RANDOM_STARTS, starts_of
from simkit.kit.tables import tables_of
from simkit.kit.translation.faults import FlowError, refusal_of
from simkit.kit.unit import units_of
from simkit.kit.zones.zone import Zone

Game: TypeAlias = Any  # a kit.Game, which calls this module as it is made

# Every game has metrics or figures with these names.
_TAKEN = (
    *("sole", "shared", "no_winner", "truncated", "length", "win_rate", "share", "mean_score", "won"),
    *("policy", "policies", "player", "seats", "role", "roles", "scores"),
)


def refusal_for(game: Game, assembly: Assembly) -> FlowError | None:
    """If anything is wrong, it tells of the sheets and the policies too, which would come next."""
    declared = [f"game {game.name!r}: {fault}" for fault in _in_the_declaration(game, assembly.given)]
    in_lines = list(assembly.translation.faults)
    if not declared and not in_lines:
        return None
    for policy in game.policies:
        in_lines += translate(game, game.state, {"choose": policy.choose}, policy.me).faults
    for table in tables_of(game.rules).values():
        try:
            table.default_rows  # noqa: B018 (it reads the sheet)
        except InputError as error:
            declared.append(str(error))
    return refusal_of(in_lines, declared)


def _in_the_declaration(game: Game, given: Mapping[str, Any]) -> Iterator[str]:
    """`given` holds the state and the functions as the author wrote them."""
    if not game.play and not_given in (game.setup, game.legal, game.apply):
        yield "give `play`, or else all of `setup`, `legal` and `apply`"
    yield from _in_the_sizes(game)
    yield from _in_the_policies(game)
    if hides(given["state"]._struct, but_for=(Zone, Sealed)) and not given["resample"]:
        yield "the state has hidden fields, so resample is needed; a zone or a Sealed needs none"
    yield from _in_the_sides(game)
    yield from _in_the_components(game)
    yield from _in_the_links(game)
    yield from _in_the_waivers(game)
    for metric in game.metrics:
        yield from _in_a_metric(game, metric)
    for deck in game.decks:
        yield from _in_a_deck(game, deck)


def _in_the_sizes(game: Game) -> Iterator[str]:
    fewest, most = game.players
    if not 1 <= fewest <= most <= MAX_SEATS:
        yield f"players must lie between 1 and {MAX_SEATS}"
    if not fewest <= (game.default_players or most) <= most:
        yield "default_players must lie within players"
    if len(game.events._all) > MAX_EVENTS:
        yield f"there can be {MAX_EVENTS} kinds of event at most"
    if len(game.chance or ()) > MAX_SOURCES:
        yield f"there can be {MAX_SOURCES} sources of chance at most"
    if isinstance(game.roles, EnumType) and len(game.roles) > MAX_ROLES:
        yield f"there can be {MAX_ROLES} roles at most"


def _in_the_policies(game: Game) -> Iterator[str]:
    names = [policy.name for policy in game.policies]
    if len(set(names)) < len(names):
        yield "two policies have the same name"
    if "random" in names or "search" in names:
        yield "the policies 'random' and 'search' are built in"


def _in_the_sides(game: Game) -> Iterator[str]:
    if game.kind not in ("competitive", "teams", "cooperative"):
        yield "kind must be 'competitive', 'teams' or 'cooperative'"
    if game.kind == "teams" and not game.roles:
        yield "a game in teams needs roles"
    if game.secret_roles and isinstance(game.roles, str):
        yield "secret roles must be an enum, and not a table"
    elif game.secret_roles:
        sizes = range(game.players[0], game.players[1] + 1)
        if not game.roles or any(len(game.cast(size) if game.cast else game.roles) != size for size in sizes):
            yield "secret roles need `roles`, and a `cast` that gives exactly one for each player"
    elif game.allies:
        yield "`allies` is for a game with secret_roles=True"
    if game.kind == "cooperative" and not game.winners:
        yield "a co-operative game needs `winners`, which is 0 for a loss"
    if not 0 <= game.target <= 1:
        yield "target must be a fraction from 0 to 1"


def _in_the_components(game: Game) -> Iterator[str]:
    if len(starts_of(game.state)) > 1:
        yield "only one field can be declared with kit.starts()"
    if starts_of(game.state) and RANDOM_STARTS in game.rules._fields:
        yield f"kit.starts() adds the setting {RANDOM_STARTS}, so give yours another name"
    for name in units_of(game.state).keys() & game.rules._fields.keys():
        yield f"the units {name!r} need a name that no table or setting has, since moves name them by it"
    for event in game.events._all:
        if event.has_other:
            yield f"the event {event.name.upper()} names a third thing, which only a move can"


def _in_the_waivers(game: Game) -> Iterator[str]:
    known = {name for key, knob in knobs_of(game.rules).items() for name in (key, knob.field)}
    known |= {f"{name}.{column}" for name, table in tables_of(game.rules).items() for column in table.columns}
    known |= {f"{policy.name}:{key}" for policy in game.policies for key in knobs_of(policy.me)}
    for name in game.rarely_matter:
        if name not in known:
            yield f'rarely_matter names {name!r}, which is no setting, "table.column" or "policy:key"'


def _in_a_metric(game: Game, metric: Metric) -> Iterator[str]:
    names, about = [each.name for each in game.metrics], f"metric {metric.name!r}"
    if metric.name in _TAKEN or names.count(metric.name) > 1:
        yield f"the name of {about} is taken"
    if not _belongs_to(metric.event, game.events):
        yield f"{about} needs one of the game's events"
    if metric.measure not in ("count", "amount", "any"):
        yield f"{about} must measure 'count', 'amount' or 'any'"
    if metric.per not in (None, "player", *names):
        yield f"{about} is per a metric that does not exist"
    if metric.per in names:
        under = game.metrics[names.index(metric.per)]
        same_seats = metric.by_seat or not under.by_seat
        same_items = not under.by_item or (metric.by_item and metric.event.item == under.event.item)
        if not (same_seats and same_items):
            yield f"{about} must be split by the same seats and items as {under.name!r}, which it is per"
    if metric.by_item and not metric.event.item:
        yield (
            f"{about} is by item, but its event names no items. Give its kit.kind() an item=, or drop"
            " by_item and curve"
        )
    if metric.by_item and metric.event.item in units_of(game.state):
        yield f"{about} is by item, so its event must name a table of kinds. Note `unit.kind`, not the unit"
    if metric.topic not in (None, *get_args(Topic)):
        yield f"the topic of {about} must be one of {get_args(Topic)}"
    if metric.curve and not metric.by_item:
        yield f"{about} needs by_item to have a curve"
    if metric.by_seat and metric.per == "player":
        yield f"{about} cannot be both by seat and per player"
    if sum(each.event is metric.event for each in game.metrics) > MAX_METRICS_PER_EVENT:
        yield f"an event can have {MAX_METRICS_PER_EVENT} metrics at most"


def _in_a_deck(game: Game, deck: Deck | EventDeck) -> Iterator[str]:
    tables = tables_of(game.rules)
    if isinstance(deck, EventDeck):
        if deck.table not in tables or "copies" not in tables[deck.table].knobs:
            yield f"the deck {deck.table!r} needs a table with a column 'copies'"
        return
    kinds = [(kind, game.actions) for kind in deck.uses]
    if deck.dealt is not None:
        kinds.append((deck.dealt, game.events))
    if not kinds and not any(each.cards == deck.cards for each in deck_lists_of(game.rules).values()):
        yield "a deck needs `dealt` or `uses`"
    if isinstance(deck.cards, str) and deck.cards not in tables:
        yield f"there is no table {deck.cards!r}"
    if not all(_belongs_to(kind, family) and kind.item == deck.cards for kind, family in kinds):
        yield "a deck's `dealt` must be an event and its `uses` moves, each with its cards as item"


def _belongs_to(kind: Kind, family: type[Kinds]) -> bool:
    """By identity, since a move and an event may have the same number."""
    return any(kind is each for each in family._all)


def _in_the_links(game: Game) -> Iterator[str]:
    for board in boards_of(game.rules).values():
        if isinstance(board.declared, BoardField) and board.declared.links:
            try:
                link_ends(board, tables_of(game.rules))
            except TypeError as error:
                yield str(error)
