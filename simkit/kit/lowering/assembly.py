"""Completes a game from what its author gave: straight-line rules, zones, sealed choices and secret roles.

The state that the engine plays on is a subclass of the author's, with a private field for each of those.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import EnumType, IntEnum
from typing import Any, TypeAlias

from simkit.kit.chance import Stream
from simkit.kit.context import Context
from simkit.kit.dice import dice_of
from simkit.kit.lowering.entries import Translation, translate
from simkit.kit.lowering.machine import Machine, machine_for
from simkit.kit.lowering.writing import KEPT_FIELD
from simkit.kit.memory import List
from simkit.kit.records import GameState, Int64, field, record_of, starting_words
from simkit.kit.runtime.primitives import address_of, image_of, move_bytes
from simkit.kit.sealed import OPTIONS_FIELD, Sealing
from simkit.kit.secret_roles import ROLES_FIELD, KnownRoles, learn_own_role, redeal_roles
from simkit.kit.starting_places import STARTS_SOURCE, handing_out, starts_of
from simkit.kit.translation.faults import NOT_DEFINED
from simkit.kit.zones.directory import MEMORIES_FIELD, POOLS_FIELD, Directory
from simkit.kit.zones.redeal import redeal_zones

Game: TypeAlias = Any  # a kit.Game, which calls this module as it is made

FLOW_FIELD = "_flow"
CARDS_SOURCE = "CARDS"
MAX_BYTES = 2**24  # of the state, and of the rules
_COMPLETED = ("state", "chance", "setup", "legal", "apply", "score", "winners", "resample", "invariants")
_INPUTS = (
    "play",
    "rules",
    "players",
    "kind",
    "roles",
    "secret_roles",
    "allies",
    "actions",
    "max_depth",
    "max_kept",
    "before_asking",
)


def not_given(*arguments: Any) -> None:
    """The default of `setup`, `legal` and `apply`."""
    raise TypeError("this game has no such function")


@dataclass(frozen=True)
class Assembly:
    """Kept with the game, so that dataclasses.replace() can start again from what the author gave."""

    inputs: dict[str, Any]
    given: dict[str, Any]
    completed: dict[str, Any]
    translation: Translation
    machine: Machine | None
    card_sources: tuple[int, ...]  # the sources of chance that zones draw on

    @property
    def has_plain_moves(self) -> bool:
        """Whether none has a negative item or a third thing. A function with no source may list such."""
        is_read = self.inputs["play"] or "translated_from" in vars(self.completed["legal"])
        return self.translation.program.has_plain_moves and bool(is_read)

    @property
    def lacks_a_name(self) -> bool:
        """If so, the rest of the file may yet define it, and the game is judged only when it is used."""
        return any(NOT_DEFINED in fault.reason for fault in self.translation.faults)

    @property
    def is_stale(self) -> bool:
        return self.translation.program.is_stale()


def assemble(game: Game, earlier: Assembly | None) -> Assembly:
    """`earlier` is that of the game which this one is a changed copy of."""
    inputs = {name: getattr(game, name) for name in _INPUTS}
    given = {name: getattr(game, name) for name in _COMPLETED}
    if earlier:
        given = {
            name: earlier.given[name] if value is earlier.completed[name] else value
            for name, value in given.items()
        }
        if (inputs, given) == (earlier.inputs, earlier.given) and not earlier.is_stale:
            return earlier

    parts, state = dict(given), given["state"]
    for record in (state, game.rules):
        _refuse_if_huge(record)
    written = {name: inputs[name] for name in ("play", "before_asking")} | {
        name: given[name] for name in _COMPLETED[2:]
    }
    translation = translate(game, state, written)
    parts |= {name: translation.functions[name] for name in _COMPLETED[2:]}
    added: dict[str, Any] = {}
    sealing = Sealing(
        state,
        len(game.roles) if game.secret_roles and isinstance(game.roles, EnumType) else 0,
        game.kind == "teams",
    )
    machine = None
    if translation.play:
        sizes = state._struct.size, game.rules._struct.size
        machine = machine_for(translation, sizes, game.max_depth, game.max_kept, sealing)
    if machine:
        added[FLOW_FIELD] = machine.record
        for name in ("setup", "legal", "apply"):
            if parts[name] is not_given:
                parts[name] = getattr(machine, name)
    zones = Directory(state, game.rules, game.players[1])
    if zones.places:
        added[MEMORIES_FIELD] = zones.memories_record()
    if game.secret_roles:
        added[ROLES_FIELD] = KnownRoles
    if sealing.roles and sealing.places():
        added[OPTIONS_FIELD] = sealing.options_record()
    if zones.places:
        added[POOLS_FIELD] = zones.pools_record()  # a learner reads all that comes before it
    members = {name: (record, field()) for name, record in added.items()}
    if machine and machine.keeps_containers:
        members[KEPT_FIELD] = (List[Int64], replace(field(game.max_kept), is_reference=True))
    members = {name: member for name, member in members.items() if name not in state._fields}
    if members or game.secret_roles:  # secret roles hide fields, which the author's own class must not feel
        parts["state"] = record_of(state.__name__, state, members)
    if starting_words(state._struct):
        _before_setup(parts, _starting(state))

    for name in dice_of(game.rules):
        _source_called(name.upper(), parts)
    if len(starts_of(state)) == 1:
        _before_setup(parts, handing_out(state, game.rules, _source_called(STARTS_SOURCE, parts)))
    card_sources: tuple[int, ...] = ()
    if zones.places:
        card_sources = _add_zones(parts, zones)
    if sealing.places():
        _before_resample(parts, sealing.redealer())
    if game.secret_roles:
        _add_secret_roles(parts, game)
    return Assembly(inputs, given, parts, translation, machine, card_sources)


def _refuse_if_huge(record: Any) -> None:
    struct = record._struct
    if struct.size > MAX_BYTES:
        largest = max(struct.members, key=lambda name: struct.members[name][1].size)
        raise TypeError(
            f"{record.__name__} takes {struct.size / 2**20:,.0f} MB, and the limit is"
            f" {MAX_BYTES // 2**20} MB, since it"
            f" is copied often. Make its field {largest!r} smaller"
        )


def _starting(state: Any) -> Callable[[Any, Any, Context], None]:
    """A function that gives the author's fields their defaults."""
    image, header, size = image_of(starting_words(state._struct)), GameState._struct.size, state._struct.size

    def start(state: Any, rules: Any, ctx: Context) -> None:
        move_bytes(address_of(state) + header, image() + header, size - header)

    return start


def _before_setup(parts: dict[str, Any], first: Callable[[Any, Any, Context], None]) -> None:
    then = parts["setup"]

    def setup(state: Any, rules: Any, ctx: Context) -> None:
        first(state, rules, ctx)
        then(state, rules, ctx)

    parts["setup"] = setup


def _before_resample(parts: dict[str, Any], first: Callable[[Any, Any, int, Stream], None]) -> None:
    then = parts["resample"]

    def resample(state: Any, rules: Any, seat: int, stream: Stream) -> None:
        first(state, rules, seat, stream)
        then(state, rules, seat, stream)

    parts["resample"] = resample if then else first


def _source_called(name: str, parts: dict[str, Any]) -> int:
    """The number of a source of chance, which is added unless the game has one of that name."""
    names = [member.name for member in parts["chance"] or ()]
    if name not in names:
        names.append(name)
        parts["chance"] = IntEnum("Source", names, start=0)
    return names.index(name)


def _add_zones(parts: dict[str, Any], zones: Directory) -> tuple[int, ...]:
    """Returns the sources of chance that they draw on."""
    has_no_source = any(declared.chance is None for _, declared in zones.places)
    usual = _source_called(CARDS_SOURCE, parts) if has_no_source else 0
    _before_setup(parts, zones.laying_out(parts["state"], usual))

    offsets = tuple(place.offset for place in zones.hidden)

    def redeal(state: Any, rules: Any, seat: int, stream: Stream) -> None:
        redeal_zones(state, offsets, seat, stream)

    if offsets:
        _before_resample(parts, redeal)

    audit, own = zones.auditing(), parts["invariants"]

    def zones_are_whole(state: Any, rules: Any) -> None:
        audit(state)

    def invariants(state: Any, rules: Any) -> None:
        audit(state)
        own(state, rules)

    parts["invariants"] = invariants if own else zones_are_whole
    return tuple(sorted({entry.source for entry in zones.entries(usual)}))


def _add_secret_roles(parts: dict[str, Any], game: Game) -> None:
    allies, in_teams = sum(1 << role for role in set(game.allies)), game.kind == "teams"
    fields = parts["state"]._fields
    for name in ("role", "team") if in_teams else ("role",):
        fields[name] = replace(fields[name], seen_by="owner")

    def hand_out(state: Any, rules: Any, ctx: Context) -> None:
        for seat in range(state.players):
            learn_own_role(state, seat, allies)

    def redeal(state: Any, rules: Any, seat: int, stream: Stream) -> None:
        redeal_roles(state, seat, allies, in_teams, stream)

    _before_setup(parts, hand_out)
    _before_resample(parts, redeal)
