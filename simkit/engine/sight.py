"""What each seat sees of a state, so that positions which look alike to it share one node."""

from functools import cache
from typing import Any

import numpy as np

from simkit.kit import Array, Int64, Moves, Record, field
from simkit.kit.chance import derive
from simkit.kit.context import UNBOUNDED
from simkit.kit.internal.primitives import wrapping_multiply
from simkit.kit.lowering.assembly import FLOW_FIELD
from simkit.kit.lowering.writing import KEPT_FIELD
from simkit.kit.memory import Layout, Row, Struct, as_numpy, numbers, word_of
from simkit.kit.records import MAX_SEATS, Link, hides

_SPREAD = 0x2545F4914F6CDD1D  # any large odd number


class Sight(Record):
    words: int  # in a state
    kept_at: int  # the word that counts those of the kept containers, which follow it to the end; or 0
    masks: Link[Array[Int64]] = field(UNBOUNDED)  # for each seat in turn, the bits of each word that it sees


def new_sight(state: Struct) -> Sight:
    sight, masks = Sight(), _masks(state)
    sight.words, sight.masks = len(masks) // MAX_SEATS, numbers(len(masks))
    as_numpy(sight.masks)[:] = masks
    sight.kept_at = state.members[KEPT_FIELD][0] // 8 if KEPT_FIELD in state.members else 0
    return sight


def bits_seen_by(seat: int, state: Struct) -> Any:
    """For each byte of a state, 0xff if the seat sees it, or else 0."""
    return _masks(state).view(np.uint8).reshape(MAX_SEATS, -1)[seat, : state.size]


@cache
def bits_on_the_table(seat: int, state: Struct) -> Any:
    """Likewise, but with only the bytes that last beyond a question."""
    return bits_seen_by(seat, state) & lasting_bits(state)


@cache
def lasting_bits(state: Struct) -> Any:
    """0 for each byte that says who is being asked what, or that keeps a local of the rules. Else 0xff."""
    bits = np.full(state.size, 0xFF, np.uint8)
    for name, (offset, layout) in state.members.items():
        if name in ("actor", FLOW_FIELD, KEPT_FIELD):
            bits[offset : offset + layout.size] = 0
    return bits


@cache
def _masks(state: Struct) -> Any:
    padding = bytes(-state.size % 8)
    seen = (_seen(state, seat, None, "everyone") + padding for seat in range(MAX_SEATS))
    return np.frombuffer(b"".join(seen), np.int64)


def _seen(layout: Layout, seat: int, owner: int | None, seen_by: str) -> bytes:
    """0xff for each byte that the seat sees. The owner is the first index on the way here."""
    is_mixed = seen_by == "everyone" and hides(layout)
    if isinstance(layout, Row) and (is_mixed or (seen_by == "owner" and owner is None)):
        owners = range(layout.length) if owner is None else [owner] * layout.length
        items = b"".join(_seen(layout.item, seat, each, seen_by) for each in owners)
        return (b"\xff" * layout.start + items).ljust(layout.size, b"\0")
    if isinstance(layout, Struct) and issubclass(layout.view, Record) and is_mixed:
        mask = bytearray(layout.size)
        for name, (offset, member) in layout.members.items():
            mask[offset : offset + member.size] = _seen(
                member, seat, owner, layout.view._fields[name].seen_by
            )
        return bytes(mask)
    is_seen = seen_by == "everyone" or (seen_by == "owner" and owner == seat)
    return (b"\xff" if is_seen else b"\0") * layout.size


def view_of(state: Any, moves: Moves, sight: Sight, depth: int) -> int:
    """A hash of the actor's information set. With the depth in it, no path can run in a circle."""
    key, first = depth, state.actor * sight.words
    for word in range(sight.kept_at + 1 + word_of(state, sight.kept_at) if sight.kept_at else sight.words):
        key = wrapping_multiply(key ^ key >> 32 ^ word_of(state, word) & sight.masks[first + word], _SPREAD)
    return derive(key, len(moves))
