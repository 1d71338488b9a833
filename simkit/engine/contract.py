"""Names that the generic code calls. A Build binds each one to a game's or a policy's function."""

from collections.abc import Callable
from typing import Any

from simkit.engine import vectors
from simkit.kit import Context, Moves, Record, Stream, memory, seats, sets
from simkit.kit.internal import primitives
from simkit.kit.runtime import host
from simkit.kit.runtime import primitives as runtime
from simkit.kit.zones import counts


def _unbound(name: str) -> Any:
    def placeholder(*args: Any) -> None:
        raise NotImplementedError(f"{name}() means something only inside a Build")

    return placeholder


setup: Callable[[Any, Any, Context], None] = _unbound("setup")
legal: Callable[[Any, Any, Moves], None] = _unbound("legal")
apply: Callable[[Any, Any, int, Context], None] = _unbound("apply")
score: Callable[[Any, Any, int], int] = _unbound("score")
winners: Callable[[Any, Any], int] = _unbound("winners")
resample: Callable[[Any, Any, int, Stream], None] = _unbound("resample")
invariants: Callable[[Any, Any], None] = _unbound("invariants")
note_the_end: Callable[[Any, Any, Context], None] = _unbound("note_the_end")
choose: Callable[[Any, Any, Moves, Any], int] = _unbound("choose")


class Flag(Record):
    """Set by one thread, and watched by the others through is_raised()."""

    raised: bool


def is_raised(flag: Flag) -> bool:
    return flag.raised


def call_policy(code: int, state: Any, rules: Any, moves: Moves, me: Any) -> int:
    """Call the policy at an address. Uncompiled, an address is a key of UNCOMPILED."""
    return UNCOMPILED[code](state, rules, moves, me)


UNCOMPILED: dict[int, Callable[..., int]] = {}

# These have a twin in native/twins.py, and run as they are when nothing is compiled.
PRIMITIVES: tuple[Callable[..., Any], ...] = (
    primitives.wrapping_add,
    primitives.wrapping_multiply,
    primitives.wrapping_shift,
    memory.copy,
    memory.clear,
    memory.wipe,
    memory.transfer,
    memory.word_of,
    memory.shorten,
    memory.set_length,
    memory.distance,
    seats.seats_from,
    seats.rivals_of,
    sets.members,
    sets.size_of,
    counts.add_up,
    counts.take_at,
    counts.pour_counts,
    counts.kinds_held,
    vectors.zeros,
    vectors.load,
    vectors.store,
    vectors.sum_of,
    vectors.where_negative,
    *runtime.ALL,
    host.run_task,
    is_raised,
    call_policy,
)


def primitive(function: Callable[..., Any]) -> Callable[..., Any] | None:
    """The function itself if it is one of those, or one that is made for a layout or for constants."""
    return function if function in PRIMITIVES or vars(function).keys() & {"layout", "made_from"} else None
