"""The twins of engine/vectors.py. LLVM splits a whole row into as many registers as the processor needs."""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from simkit.engine.vectors import WIDTH

_FLOAT, _PLACE = ir.FloatType(), ir.IntType(32)
_ROW = ir.VectorType(_FLOAT, WIDTH)
_ZEROS, _ONES = ir.Constant(_ROW, [0.0] * WIDTH), ir.Constant(_ROW, [1.0] * WIDTH)
_FLOAT_BYTES = 4


class LoadedType(types.Type):
    pass


LOADED = LoadedType("loaded vector")


@register_model(LoadedType)
class _LoadedModel(models.PrimitiveModel):
    def __init__(self, manager: Any, loaded: LoadedType) -> None:
        super().__init__(manager, loaded, _ROW)


def _picked(builder: Any, row: Any, places: Any) -> Any:
    return builder.shuffle_vector(row, row, ir.Constant(ir.VectorType(_PLACE, len(places)), list(places)))


def _in_every_place(builder: Any, number: Any) -> Any:
    in_first_place = builder.insert_element(_ZEROS, builder.fptrunc(number, _FLOAT), _PLACE(0))
    return _picked(builder, in_first_place, [0] * WIDTH)


@infer_global(operator.add)
class _Sum(AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        return LOADED(LOADED, LOADED) if tuple(args) == (LOADED, LOADED) else None


@infer_global(operator.mul)
class _Product(AbstractTemplate):
    def generic(self, args: Any, kws: Any) -> Any:
        if args[0] != LOADED:
            return None
        return LOADED(LOADED, LOADED if args[1] == LOADED else types.float64)


@lower_builtin(operator.add, LOADED, LOADED)
def _add(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.fadd(*args)


@lower_builtin(operator.mul, LOADED, LOADED)
def _multiply(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.fmul(*args)


@lower_builtin(operator.mul, LOADED, types.float64)
def _scale(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.fmul(args[0], _in_every_place(builder, args[1]))


def zeros(typing_context: Any) -> Any:
    return LOADED(), lambda context, builder, signature, args: _ZEROS


def load(typing_context: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(builder.bitcast(args[0], _ROW.as_pointer()), align=_FLOAT_BYTES)

    return LOADED(vector), generate


def store(typing_context: Any, vector: Any, values: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[1], builder.bitcast(args[0], _ROW.as_pointer()), align=_FLOAT_BYTES)
        return context.get_dummy_value()

    return types.none(vector, LOADED), generate


def sum_of(typing_context: Any, values: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        (row,) = args
        while (count := row.type.count) > 1:
            lower = _picked(builder, row, range(count // 2))
            upper = _picked(builder, row, range(count // 2, count))
            row = builder.fadd(lower, upper)
        return builder.fpext(builder.extract_element(row, _PLACE(0)), ir.DoubleType())

    return types.float64(LOADED), generate


def where_negative(typing_context: Any, signs: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        is_negative = builder.fcmp_ordered("<", args[0], _ZEROS)
        return builder.select(is_negative, _in_every_place(builder, args[1]), _ONES)

    return LOADED(LOADED, types.float64), generate
