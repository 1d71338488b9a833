"""The twins of engine/vectors.py. LLVM splits a whole row into as many registers as the processor needs."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from simkit.engine.native.refs import WORD, at, item_of_array
from simkit.engine.vectors import LANES, WIDTH

_FLOAT, _PLACE = ir.FloatType(), ir.IntType(32)
_ROW = ir.VectorType(_FLOAT, WIDTH)
_ZEROS = ir.Constant(_ROW, [0.0] * WIDTH)
_FLOAT_BYTES = 4


def _load(builder: Any, address: Any, kind: Any = _ROW) -> Any:
    return builder.load(builder.bitcast(address, kind.as_pointer()), align=_FLOAT_BYTES)


def _store(builder: Any, row: Any, address: Any) -> None:
    builder.store(row, builder.bitcast(address, _ROW.as_pointer()), align=_FLOAT_BYTES)


def _picked(builder: Any, row: Any, places: Any) -> Any:
    return builder.shuffle_vector(row, row, ir.Constant(ir.VectorType(_PLACE, len(places)), list(places)))


def _times(builder: Any, row: Any, factor: Any) -> Any:
    in_first_place = builder.insert_element(_ZEROS, builder.fptrunc(factor, _FLOAT), _PLACE(0))
    return builder.fmul(row, _picked(builder, in_first_place, [0] * WIDTH))


def add_scaled(typing_context: Any, target: Any, source: Any, factor: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        scaled = _times(builder, _load(builder, args[1]), args[2])
        _store(builder, builder.fadd(_load(builder, args[0]), scaled), args[0])
        return context.get_dummy_value()

    return types.none(target, source, types.float64), generate


def add_rows(typing_context: Any, target: Any, weights: Any, rows: Any, signs: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        total = cgutils.alloca_once_value(builder, _load(builder, args[0]))  # which stays in registers
        with cgutils.for_range(builder, args[4]) as loop:
            row = item_of_array(context, builder, rows, args[2], loop.index)
            sign = item_of_array(context, builder, signs, args[3], loop.index)
            added = _load(builder, item_of_array(context, builder, weights, args[1], row))
            scaled = _times(builder, added, builder.sitofp(sign, ir.DoubleType()))
            builder.store(builder.fadd(builder.load(total), scaled), total)
        _store(builder, builder.load(total), args[0])
        return context.get_dummy_value()

    return types.none(target, weights, rows, signs, types.int64), generate


def dot(typing_context: Any, first: Any, second: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        products = builder.fmul(_load(builder, args[0]), _load(builder, args[1]))
        while (count := products.type.count) > 1:
            lower = _picked(builder, products, range(count // 2))
            upper = _picked(builder, products, range(count // 2, count))
            products = builder.fadd(lower, upper)
        return builder.fpext(builder.extract_element(products, _PLACE(0)), ir.DoubleType())

    return types.float64(first, second), generate


def combine(typing_context: Any, target: Any, factors: Any, rows: Any, first: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes = [cgutils.alloca_once(builder, _ROW) for _ in range(LANES)]
        for lane in lanes:
            builder.store(_ZEROS, lane)
        with cgutils.for_range(builder, WORD(WIDTH // LANES)) as loop:
            for number, lane in enumerate(lanes):
                place = builder.add(builder.mul(loop.index, WORD(LANES)), WORD(number))
                factor = _load(builder, at(builder, args[1], builder.mul(place, WORD(_FLOAT_BYTES))), _FLOAT)
                start = builder.mul(builder.add(args[3], place), WORD(WIDTH * _FLOAT_BYTES))
                scaled = _times(builder, _load(builder, at(builder, args[2], start)), factor)
                builder.store(builder.fadd(builder.load(lane), scaled), lane)
        _store(builder, builder.fadd(*(builder.load(lane) for lane in lanes)), args[0])
        return context.get_dummy_value()

    return types.none(target, factors, rows, types.int64), generate


def scale_where_negative(typing_context: Any, target: Any, signs: Any, factor: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        row, is_negative = _load(builder, args[0]), builder.fcmp_ordered("<", _load(builder, args[1]), _ZEROS)
        _store(builder, builder.select(is_negative, _times(builder, row, args[2]), row), args[0])
        return context.get_dummy_value()

    return types.none(target, signs, types.float64), generate
