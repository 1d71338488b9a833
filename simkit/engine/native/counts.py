"""The twins of kit/zones/counts.py, which treat a block of counts as one vector."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model

from simkit.engine.native.refs import WORD
from simkit.kit.zones.counts import BLOCK

_COUNT, _PLACE = ir.IntType(16), ir.IntType(32)
_BLOCK = ir.VectorType(_COUNT, BLOCK)
_ZEROS = ir.Constant(_BLOCK, [0] * BLOCK)
_LANES = ir.Constant(_BLOCK, list(range(BLOCK)))
_COUNT_BYTES = 2
_KINDS_IN_A_SET = 64


def _address(builder: Any, counts: Any, first: Any) -> Any:
    return builder.bitcast(
        builder.gep(builder.bitcast(counts, _COUNT.as_pointer()), [first]), _BLOCK.as_pointer()
    )


def _load(builder: Any, counts: Any, first: Any) -> Any:
    return builder.load(_address(builder, counts, first), align=_COUNT_BYTES)


def _store(builder: Any, block: Any, counts: Any, first: Any) -> None:
    builder.store(block, _address(builder, counts, first), align=_COUNT_BYTES)


def _picked(builder: Any, block: Any, lanes: list[int]) -> Any:
    """A lane of BLOCK or more reads as 0."""
    return builder.shuffle_vector(block, _ZEROS, ir.Constant(ir.VectorType(_PLACE, BLOCK), lanes))


def _in_every_lane(builder: Any, number: Any) -> Any:
    return _picked(
        builder, builder.insert_element(_ZEROS, builder.trunc(number, _COUNT), _PLACE(0)), [0] * BLOCK
    )


def _load_kinds(builder: Any, counts: Any, kinds: Any, first: Any) -> Any:
    """With zeros past the last kind, where an ordered zone keeps its placed cards."""
    is_a_kind = builder.icmp_signed("<", _LANES, _in_every_lane(builder, builder.sub(kinds, first)))
    return builder.select(is_a_kind, _load(builder, counts, first), _ZEROS)


def _as_set(builder: Any, tests: Any) -> Any:
    return builder.zext(builder.bitcast(tests, ir.IntType(BLOCK)), WORD)


def _running_totals(builder: Any, block: Any) -> Any:
    """Each half by itself first, since a processor moves lanes within a half most quickly."""
    half = BLOCK // 2
    for step in (1, 2, 4):
        earlier = [lane - step if lane % half >= step else BLOCK for lane in range(BLOCK)]
        block = builder.add(block, _picked(builder, block, earlier))
    return builder.add(block, _picked(builder, block, [BLOCK] * half + [half - 1] * half))


@contextmanager
def _each_block(builder: Any, kinds: Any) -> Iterator[Any]:
    with cgutils.for_range_slice(builder, WORD(0), kinds, WORD(BLOCK)) as (first, _):
        yield first


def add_up(typing_context: Any, totals: Any, counts: Any, kinds: Any) -> Any:
    """The lanes past the last kind get the whole total, so take_at() never passes them."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        totals, counts, kinds = args
        earlier = cgutils.alloca_once_value(builder, _ZEROS)  # the total so far, in every lane
        with _each_block(builder, kinds) as first:
            own = _running_totals(builder, _load_kinds(builder, counts, kinds, first))
            block = builder.add(own, builder.load(earlier))
            _store(builder, block, totals, first)
            builder.store(_picked(builder, block, [BLOCK - 1] * BLOCK), earlier)
        return context.get_dummy_value()

    return types.none(totals, counts, types.int64), generate


def take_at(typing_context: Any, totals: Any, kinds: Any, place: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        totals, kinds, place = args
        passed = cgutils.alloca_once_value(builder, WORD(0))
        with _each_block(builder, kinds) as first:
            block = _load(builder, totals, first)
            is_later = builder.icmp_signed(">", block, _in_every_lane(builder, place))
            _store(builder, builder.sub(block, builder.zext(is_later, _BLOCK)), totals, first)
            in_block = builder.sub(WORD(BLOCK), builder.ctpop(_as_set(builder, is_later)))
            builder.store(builder.add(builder.load(passed), in_block), passed)
        return builder.load(passed)

    return types.int64(totals, types.int64, types.int64), generate


def pour_counts(typing_context: Any, source: Any, target: Any, kinds: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        source, target, kinds = args
        with _each_block(builder, kinds) as first:
            poured = _load_kinds(builder, source, kinds, first)
            _store(builder, builder.sub(_load(builder, source, first), poured), source, first)
            _store(builder, builder.add(_load(builder, target, first), poured), target, first)
        return context.get_dummy_value()

    return types.none(source, target, types.int64), generate


class KindsHeld(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("kinds held", types.int64)


@register_model(KindsHeld)
class _KindsHeldModel(models.StructModel):
    def __init__(self, manager: Any, held: KindsHeld) -> None:
        members = [
            ("counts", types.voidptr),
            ("kinds", types.int64),
            ("first", types.EphemeralPointer(types.int64)),  # of the kinds that `left` is a set of
            ("left", types.EphemeralPointer(types.int64)),
        ]
        super().__init__(manager, held, members)


def kinds_held(typing_context: Any, counts: Any, kinds: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cursor = context.make_helper(builder, signature.return_type)
        cursor.counts, cursor.kinds = counts, kinds = args
        cursor.first = cgutils.alloca_once_value(builder, WORD(0))
        cursor.left = cgutils.alloca_once_value(builder, _held_from(builder, counts, kinds, WORD(0)))
        return cursor._getvalue()

    return KindsHeld()(counts, types.int64), generate


def _held_from(builder: Any, counts: Any, kinds: Any, first: Any) -> Any:
    """The set of those that are held, among the next _KINDS_IN_A_SET."""
    held = cgutils.alloca_once_value(builder, WORD(0))
    rest = builder.sub(kinds, first)
    stop = builder.select(builder.icmp_signed("<", rest, WORD(_KINDS_IN_A_SET)), rest, WORD(_KINDS_IN_A_SET))
    with _each_block(builder, stop) as offset:
        block = _load_kinds(builder, counts, kinds, builder.add(first, offset))
        in_block = _as_set(builder, builder.icmp_signed(">", block, _ZEROS))
        builder.store(builder.or_(builder.load(held), builder.shl(in_block, offset)), held)
    return builder.load(held)


@lower_builtin("iternext", KindsHeld)
@iternext_impl(RefType.BORROWED)
def _next_kind_held(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    cursor = context.make_helper(builder, signature.args[0], args[0])
    test, refill, found = (builder.append_basic_block(name) for name in ("test", "refill", "found"))
    builder.branch(test)
    builder.position_at_end(test)
    left, first = builder.load(cursor.left), builder.load(cursor.first)
    more, following = builder.icmp_signed("!=", left, WORD(0)), builder.add(first, WORD(_KINDS_IN_A_SET))
    builder.cbranch(builder.or_(more, builder.icmp_signed(">=", following, cursor.kinds)), found, refill)

    builder.position_at_end(refill)
    builder.store(following, cursor.first)
    builder.store(_held_from(builder, cursor.counts, cursor.kinds, following), cursor.left)
    builder.branch(test)

    builder.position_at_end(found)
    result.set_valid(more)
    with builder.if_then(more):
        # The mask tells LLVM that it is a card's number, so that it drops the guards on a move.
        kind = builder.add(first, builder.cttz(left, ir.IntType(1)(1)))
        result.yield_(builder.and_(kind, WORD(2**15 - 1)))
        builder.store(builder.and_(left, builder.sub(left, WORD(1))), cursor.left)
