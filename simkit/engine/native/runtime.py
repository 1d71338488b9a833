"""The compiled twins of kit/runtime/primitives.py."""

import ctypes
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from llvmlite import binding as llvm
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from simkit.engine.native.guards import refuse_a_fraction
from simkit.engine.native.refs import BYTE, WORD, raise_if, ref_type
from simkit.kit.runtime import host, primitives

F = TypeVar("F", bound=Callable[..., Any])
TWINS: dict[Callable[..., Any], Any] = {}
_POINTER = BYTE.as_pointer()
_INT = types.int64

# Each thread finds its heap through Python's thread-specific storage, which needs no lock.
_python = ctypes.PyDLL("", handle=ctypes.pythonapi._handle)  # a second view, whose types we may set
_python.PyThread_tss_alloc.restype = ctypes.c_void_p
_KEY = ctypes.c_void_p(_python.PyThread_tss_alloc())
_python.PyThread_tss_create(_KEY)


@ctypes.CFUNCTYPE(ctypes.c_int64)
def _first_heap() -> int:
    start = primitives.heap_start()
    _python.PyThread_tss_set(_KEY, ctypes.c_void_p(start))
    return start


_run_task = ctypes.CFUNCTYPE(*[ctypes.c_int64] * 4)(host.run_task)

# By name, since an address would not hold in the next process that loads the code.
llvm.add_symbol("simkit_heap_key", _KEY.value)
for _name in ("simkit_find_heap", "simkit_find_heap_once"):
    llvm.add_symbol(_name, ctypes.cast(_python.PyThread_tss_get, ctypes.c_void_p).value)
llvm.add_symbol("simkit_first_heap", ctypes.cast(_first_heap, ctypes.c_void_p).value)
llvm.add_symbol("simkit_run_task", ctypes.cast(_run_task, ctypes.c_void_p).value)


def _twin(function: Callable[..., Any], result: Any, *parameters: Any) -> Callable[[F], F]:
    """For a function of the context, the builder and the arguments. A parameter of None takes any type."""

    def register(write: F) -> F:
        TWINS[function] = _intrinsic(write, result, parameters)
        return write

    return register


def _intrinsic(write: Callable[..., Any], result: Any, parameters: tuple[Any, ...]) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        value = write(context, builder, *args)
        return context.get_dummy_value() if result == types.none else value

    def typed(*given: Any) -> Any:
        return result(*(wanted or each for wanted, each in zip(parameters, given, strict=True))), generate

    # Numba reads the number of parameters from the signature.
    definitions = (
        lambda _: typed(),
        lambda _, first: typed(first),
        lambda _, first, second: typed(first, second),
        lambda _, first, second, third: typed(first, second, third),
    )
    return intrinsic(definitions[len(parameters)])


def _external(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    typed = ir.FunctionType(result, [each.type for each in arguments])
    return cgutils.get_or_insert_function(builder.module, typed, name)


@_twin(primitives.heap_start, _INT)
def _heap_start(context: Any, builder: Any) -> Any:
    key = builder.module.globals.get("simkit_heap_key") or ir.GlobalVariable(
        builder.module, BYTE, "simkit_heap_key"
    )
    # The first call is declared to depend on nothing, so that LLVM makes it once in a function.
    find_once = _external(builder, "simkit_find_heap_once", WORD, key)
    for attribute in ("readnone", "nounwind"):
        find_once.attributes.add(attribute)
    start = cgutils.alloca_once_value(builder, WORD(0))
    builder.store(builder.call(find_once, [key]), start)
    for name, arguments in (("simkit_find_heap", [key]), ("simkit_first_heap", [])):
        with cgutils.if_unlikely(builder, builder.icmp_unsigned("==", builder.load(start), WORD(0))):
            builder.store(builder.call(_external(builder, name, WORD, *arguments), arguments), start)
    return builder.load(start)


@_twin(host.run_task, _INT, _INT, _INT, _INT)
def _call_python(context: Any, builder: Any, *arguments: Any) -> Any:
    return builder.call(_external(builder, "simkit_run_task", WORD, *arguments), arguments)


@_twin(primitives.forget_addresses, types.none)
def _forget_addresses(context: Any, builder: Any) -> None:
    pass


@_twin(primitives.pause, types.none)
def _pause(context: Any, builder: Any) -> None:
    pass


def _word_at(builder: Any, address: Any, word: Any) -> Any:
    return builder.gep(builder.inttoptr(address, WORD.as_pointer()), [word])


@_twin(primitives.peek, _INT, _INT, _INT)
def _peek(context: Any, builder: Any, address: Any, word: Any) -> Any:
    return builder.load(_word_at(builder, address, word))


@_twin(primitives.poke, types.none, _INT, _INT, _INT)
def _poke(context: Any, builder: Any, address: Any, word: Any, value: Any) -> None:
    builder.store(value, _word_at(builder, address, word))


@_twin(primitives.move_bytes, types.none, _INT, _INT, _INT)
def _move_bytes(context: Any, builder: Any, target: Any, source: Any, size: Any) -> None:
    cgutils.raw_memmove(
        builder, builder.inttoptr(target, _POINTER), builder.inttoptr(source, _POINTER), size, 1
    )


@_twin(primitives.zero_bytes, types.none, _INT, _INT)
def _zero_bytes(context: Any, builder: Any, target: Any, size: Any) -> None:
    cgutils.memset(builder, builder.inttoptr(target, _POINTER), size, 0)


@_twin(primitives.same_bytes, types.boolean, _INT, _INT, _INT)
def _same_bytes(context: Any, builder: Any, one: Any, other: Any, size: Any) -> Any:
    is_same = cgutils.alloca_once_value(builder, cgutils.true_bit)
    with cgutils.for_range(builder, size) as loop:
        pair = [
            builder.load(builder.inttoptr(builder.add(each, loop.index), _POINTER)) for each in (one, other)
        ]
        builder.store(builder.and_(builder.load(is_same), builder.icmp_unsigned("==", *pair)), is_same)
    return builder.load(is_same)


@_twin(primitives.address_of, _INT, None)
def _address_of(context: Any, builder: Any, view: Any) -> Any:
    return builder.ptrtoint(view, WORD)


@_twin(primitives.offset_of, _INT, None, None)
def _offset_of(context: Any, builder: Any, view: Any, root: Any) -> Any:
    offset = builder.sub(builder.ptrtoint(view, WORD), builder.ptrtoint(root, WORD))
    return builder.select(cgutils.is_null(builder, view), WORD(0), offset)


@_twin(primitives.serial_of, _INT, None)
def _serial_of(context: Any, builder: Any, root: Any) -> Any:
    return builder.load(_word_at(builder, builder.ptrtoint(root, WORD), WORD(-1)))


@_twin(primitives.bits_of, _INT, types.float64)
def _bits_of(context: Any, builder: Any, fraction: Any) -> Any:
    return builder.bitcast(fraction, WORD)


@_twin(primitives.fraction_of, types.float64, _INT)
def _fraction_of(context: Any, builder: Any, bits: Any) -> Any:
    return builder.bitcast(bits, ir.DoubleType())


@_twin(primitives.text_number, _INT, _INT)
def _text_number(context: Any, builder: Any, number: Any) -> Any:
    return number


@_twin(primitives.within, _INT, _INT, _INT)
def _within(context: Any, builder: Any, index: Any, length: Any) -> Any:
    if context.enable_boundscheck:
        is_outside = builder.icmp_unsigned(">=", index, length)
        raise_if(context, builder, is_outside, IndexError, primitives.NO_SUCH_PLACE)
    return index


@_twin(primitives.wrapped, _INT, _INT, _INT)
def _wrapped(context: Any, builder: Any, index: Any, length: Any) -> Any:
    is_negative = builder.icmp_signed("<", index, WORD(0))
    return _within(context, builder, builder.select(is_negative, builder.add(index, length), index), length)


@_twin(primitives.whole, _INT, types.float64)
def _whole(context: Any, builder: Any, number: Any) -> Any:
    if context.enable_boundscheck:
        refuse_a_fraction(context, builder, number, types.float64, _INT)
    return builder.fptosi(number, WORD)


@cache
def twin_of_made(function: Callable[..., Any], checked: bool) -> Any:
    """For what pointer_to(), table_of() and image_of() give."""
    facts = vars(function)["made_from"]
    if "pointee" in facts:
        typed = ref_type(facts["pointee"], checked)
        return _intrinsic(lambda _, builder, address: builder.inttoptr(address, _POINTER), typed, (_INT,))
    words = facts.get("table") or facts["image"]

    def address(context: Any, builder: Any) -> Any:
        array = ir.Constant(ir.ArrayType(WORD, len(words)), list(words))
        return builder.ptrtoint(
            cgutils.global_constant(builder, builder.module.get_unique_name("words"), array), WORD
        )

    def word(context: Any, builder: Any, place: Any) -> Any:
        return builder.load(_word_at(builder, address(context, builder), place))

    return _intrinsic(word, _INT, (_INT,)) if "table" in facts else _intrinsic(address, _INT, ())
