"""The built-in functions, and those of the standard library, that the rules may call."""

import ast
import copy
import itertools
import math
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from simkit.kit import questions
from simkit.kit.memory import Scalar
from simkit.kit.runtime import containers as runtime
from simkit.kit.runtime import numbers, primitives
from simkit.kit.seats import rivals_of, seats_from
from simkit.kit.sets import members
from simkit.kit.translation import (
    closures,
    containers,
    library,
    loops,
    methods,
    operators,
    records,
    sequences,
    texts,
)
from simkit.kit.translation.body import Body, Consume
from simkit.kit.translation.code import Effects, End
from simkit.kit.translation.constants import value_of
from simkit.kit.translation.conversion import as_float, as_int, int_value, number, present
from simkit.kit.translation.types import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    NUMBERS,
    RANGE,
    TEXT,
    UNKNOWN,
    WHOLE,
    Closure,
    Container,
    Fault,
    Lazy,
    Maybe,
    Ref,
    Static,
    Trait,
    Tuple,
    captured_by,
    containers_within,
    is_a,
    is_array,
    is_zone,
    join_all,
    told,
)
from simkit.kit.translation.values import (
    NOTHING,
    SOMETHING,
    Value,
    any_unknown,
    call_of,
    height_of,
    split,
    truth_value,
    tuple_of,
    whole,
)

_EMPTY = tuple_of([])


def _range(body: Body, first: Value, stop: Value | None = None, step: Value | None = None, /) -> Value:
    bounds = [first, stop, step or whole(1)] if stop else [whole(0), first, whole(1)]
    return Value(RANGE, tuple(as_int(body, bound, "range()") for bound in bounds))


def _extreme(
    name: str, body: Body, /, *items: Value, key: Value = NOTHING, default: Value | None = None
) -> Value:
    if len(items) > 1 and key.type is NONE and all(each.type in NUMBERS for each in items):
        given = [number(body, each) for each in items]
        if all(each.is_constant for each in given):
            return value_of(body, {"min": min, "max": max}[name](each.constant for each in given))
        type_ = join_all(each.type for each in given)
        codes = [body.convert(each, INT if type_ is BOOL else type_).code for each in given]
        code = f"{name}({', '.join(codes)})"
        return Value(type_, (f"({code} != 0)" if type_ is BOOL else code,))
    among = items[0] if len(items) == 1 else tuple_of([body.stored(each) for each in items])
    is_largest, has_default = truth_value(str(name == "max")), truth_value(str(default is not None))
    return body.inline(library.best, among, is_largest, key, default or NOTHING, has_default)


def _abs(body: Body, value: Value, /) -> Value:
    value = number(body, value, "abs()")
    return (
        whole(f"abs({as_int(body, value)})")
        if value.type in WHOLE
        else Value(value.type, (f"abs({value.code})",))
    )


def _divmod(body: Body, one: Value, other: Value, /) -> Value:
    one, other = body.held(one), body.held(other)
    return tuple_of([operators.binary(body, sign, one, other) for sign in (ast.FloorDiv(), ast.Mod())])


def _pow(body: Body, base: Value, exponent: Value, /) -> Value:
    return operators.binary(body, ast.Pow(), base, exponent)


def _rounding(function: Any, body: Body, value: Value, /) -> Value:
    """int(), round() and those of `math` that give a whole number."""
    value = number(body, value, f"{function.__name__}()")
    if value.type in WHOLE:
        return int_value(body, value)
    name = function.__name__ if function in (int, round) else None
    finite = call_of(numbers.finite, value.code)
    return whole(f"{name}({finite})" if name else call_of(function, finite))


def _int(body: Body, value: Value = whole(0), /) -> Value:  # noqa: B008
    value = present(body, value)
    return texts.in_python(body, int, [value], INT) if value.type is TEXT else _rounding(int, body, value)


def _round(body: Body, value: Value, ndigits: Value = NOTHING) -> Value:
    if ndigits.type is NONE:
        return _rounding(round, body, value)
    value = number(body, value, "round()")
    return texts.in_python(
        body, round, [value, int_value(body, ndigits)], INT if value.type in WHOLE else value.type
    )


def _float(body: Body, value: Value = whole(0), /) -> Value:  # noqa: B008
    if value.type is TEXT or value.is_constant:
        return texts.in_python(body, float, [value], FLOAT)
    return Value(FLOAT, (as_float(body, value, "float()"),))


def _bool(body: Body, value: Value = NOTHING, /) -> Value:
    return truth_value(sequences.truth_of(body, value))


def _str(body: Body, value: Value | None = None, /) -> Value:
    if value and any_unknown(value):
        return SOMETHING
    return texts.in_python(body, str, [value] if value else [], TEXT)


def _gathering(kind: str, body: Body, items: Value = _EMPTY, /) -> Value:
    if kind == "tuple" and isinstance(items.type, Tuple):
        return tuple_of(split(items))
    return sequences.gathered(body, kind, items)


def _with_a_trait(trait: Trait, kind: str, body: Body, items: Value = _EMPTY, /) -> Value:
    container = sequences.gathered(body, kind, items)
    containers.type_of(container).note(trait)
    return container


def _table(factory: Any, body: Body, entries: Value | None = None, /, **keywords: Value) -> Value:
    table = containers.new_container(body, body.container_type("dict", factory))
    if factory is Counter:
        containers.type_of(table).admit(UNKNOWN, INT)
    methods.update(body, table, entries, **keywords)
    return table


def _defaultdict(body: Body, factory: Value, entries: Value | None = None, /) -> Value:
    if isinstance(factory.type, Closure) and not factory.type.captured:
        return _table(factory.type, body, entries)
    if not isinstance(factory.type, Static):
        raise Fault(
            "A defaultdict needs a class, or a function that uses no local. Otherwise use setdefault()."
        )
    return _table(library.new_counter if factory.type.thing is Counter else factory.type.thing, body, entries)


def _enumerate(body: Body, items: Value, start: Value = whole(0)) -> Value:  # noqa: B008
    return loops.enumerated(body, items, start)


def _zip(body: Body, first: Value, /, *others: Value, strict: Value = NOTHING) -> Value:
    return loops.zipped(body, [first, *others], sequences.truth_of(body, strict) == "True")


def _reversed(body: Body, items: Value, /) -> Value:
    items = sequences.as_sequence(body, items)
    if (
        is_a(items.type, "dict")
        or is_zone(items.type)
        or (isinstance(items.type, Lazy) and items.type.kind == "view")
    ):
        items = sequences.gathered(body, "list", items)
    return body.inline(library.backwards, items)


def _mapped(body: Body, items: Value, change: Callable[[Value], Value]) -> Value:
    def run(consume: Consume, each_once: bool) -> None:
        body.each(items, lambda item: consume(change(item)))

    return Value(Lazy(run))


def _map(body: Body, function: Value, first: Value, /, *others: Value) -> Value:
    function = loops.fixed(body, function)
    keys = closures.keys_of(body, captured_by(function.type))
    items = _zip(body, first, *others) if others else loops.fixed(body, first)

    def run(consume: Consume, each_once: bool) -> None:
        with closures.in_use(body, keys):
            body.each(items, lambda item: consume(body.call(function, split(item) if others else [item], {})))

    return Value(Lazy(run))


def _next(body: Body, items: Value, default: Value | None = None, /) -> Value:
    if not isinstance(items.type, Lazy) and not is_a(items.type, "generator") and items.type is not UNKNOWN:
        raise Fault(f"next() needs a generator, and gets {told(items.type)}. Write next(iter(...)).")
    return body.inline(library.first_or, items, default) if default else body.inline(library.first, items)


def _chain(body: Body, /, *several: Value) -> Value:
    groups = [loops.fixed(body, items) for items in several]

    def run(consume: Consume, each_once: bool) -> None:
        for items in groups:
            body.each(items, consume, each_once)

    return Value(Lazy(run))


def _product(body: Body, /, *several: Value, repeat: Value = whole(1)) -> Value:  # noqa: B008
    if not repeat.is_constant:
        raise Fault("The `repeat` of product() must be a constant.")
    groups = [sequences.gathered(body, "list", items) for items in several] * repeat.constant

    def run(consume: Consume, each_once: bool, chosen: Sequence[Value] = ()) -> None:
        if len(chosen) == len(groups):
            consume(tuple_of(chosen))
        else:
            body.each(groups[len(chosen)], lambda item: run(consume, each_once, [*chosen, body.copied(item)]))

    return Value(Lazy(run))


def _selections(function: Any, body: Body, items: Value, r: Value = NOTHING) -> Value:
    """Of a constant size, they are tuples of that fixed length."""
    selections = body.inline(function, items, r)
    if not isinstance(r.constant, int):
        return selections
    return _mapped(
        body, selections, lambda selection: tuple_of(sequences.unpack(body, selection, r.constant))
    )


def _copy(is_deep: bool, body: Body, value: Value, /) -> Value:
    value = present(body, value)
    if isinstance(value.type, Ref) and not is_zone(value.type) and not is_array(value.type):
        if not is_deep and height_of(value.type.layout) > 1:
            raise Fault("The copy would share this record's lists and records with it. Use copy.deepcopy().")
        return records.duplicate(body, value)
    if is_array(value.type) and not isinstance(records.row_of(value).item, Scalar) and is_deep:
        return records.duplicate(body, value)
    if not isinstance(value.type, Ref | Container):
        if is_deep and any(containers_within(value.type)):
            raise Fault("deepcopy() cannot copy a tuple that holds a list. Copy its parts.")
        return value
    if is_deep and is_a(value.type, "dict"):
        return body.inline(library.deep_copy_of_dict, value, value_of(body, copy.deepcopy))
    if is_deep and is_a(value.type, "list"):
        return sequences.gathered(body, "list", _mapped(body, value, lambda item: _copy(True, body, item)))
    return methods.copy_of(body, value)


def _isinstance(body: Body, value: Value, wanted: Value, /) -> Value:
    if any_unknown(value, wanted):
        return truth_value(sequences.UNKNOWN_TEST)
    if isinstance(value.type, Maybe):
        inner = split(value)[0]
        return body.choose(
            value.parts[-1], lambda: _isinstance(body, inner, wanted), lambda: truth_value("False")
        )
    type_ = value.type
    if isinstance(type_, Ref) and not is_array(type_):
        actual = records.class_of(value)
    elif isinstance(type_, Tuple):
        actual = type_.named or tuple
    else:
        classes: dict[object, type] = {TEXT: str, FLOAT: float, NONE: type(None)}
        actual = classes.get(type_)
    if actual is None or not wanted.is_constant:
        raise Fault(
            f"isinstance() cannot tell the class of {told(type_)}. A variable has one type in the rules."
        )
    return truth_value(str(issubclass(actual, wanted.constant)))


def _getattr(body: Body, owner: Value, name: Value, /) -> Value:
    if not isinstance(name.constant, str):
        raise Fault(
            "getattr() needs a constant name. To choose a field in play, use an Array with per= an enum."
        )
    return body.attribute(owner, name.constant)


def _print(
    body: Body, /, *values: Value, sep: Value | None = None, end: Value | None = None, flush: Value = NOTHING
) -> None:
    body.note(Effects(prints=True))
    endings = [sep or value_of(body, " "), end or value_of(body, "\n")]
    if not any_unknown(*values):
        texts.in_python(body, _printed, [*endings, *values], INT, has_effects=True)


def _printed(separator: str, end: str, *values: object) -> None:
    print(*values, sep=separator, end=end)


def _breakpoint(body: Body) -> None:
    body.note(Effects(prints=True))
    body.do(call_of(primitives.pause))


def _real_function(function: Any, body: Body, /, *arguments: Value) -> Value:
    codes = [as_float(body, each, f"math.{function.__name__}()") for each in arguments]
    if len(codes) != (2 if function in _OF_TWO else 1):
        raise Fault(f"math.{function.__name__}() has the wrong number of arguments.")
    if function in (math.isinf, math.isnan, math.isfinite):
        return Value(BOOL, (call_of(function, *codes),))
    return Value(FLOAT, (call_of(numbers.real, call_of(function, *codes)),))


def _log(body: Body, value: Value, base: Value | None = None, /) -> Value:
    natural = _real_function(math.log, body, value)
    return (
        operators.binary(body, ast.Div(), natural, _real_function(math.log, body, base)) if base else natural
    )


def _by_python(function: Any, result: Any, body: Body, /, *arguments: Value) -> Value:
    return SOMETHING if any_unknown(*arguments) else texts.in_python(body, function, arguments, result)


def _gcd(body: Body, one: Value, other: Value, /) -> Value:
    return whole(call_of(math.gcd, as_int(body, one), as_int(body, other)))


def _round_the_table(function: Any, body: Body, state: Value, first: Value = whole(0)) -> Value:  # noqa: B008
    if state.type is not UNKNOWN and not (
        isinstance(state.type, Ref) and hasattr(records.class_of(state), "players")
    ):
        raise Fault(f"{function.__name__}() needs the state first, and gets {told(state.type)}.")
    return loops.round_the_table(body, function, first)


def _rivals_of(body: Body, state: Value, seat: Value) -> Value:
    return _round_the_table(rivals_of, body, state, seat)


def _end_game(body: Body) -> None:
    body.note(Effects(changes_world=True, ends=True))
    body.numbered.append(SOMETHING)
    body.emit(End())
    body.is_reachable = False


def _at(body: Body, items: Value, place: Value) -> Value:
    return SOMETHING if items.type is UNKNOWN else sequences.item_at(body, items, as_int(body, place))


def _set_at(body: Body, items: Value, place: Value, item: Value) -> None:
    if items.type is not UNKNOWN:
        store = records.set_item_at if is_array(items.type) else containers.set_item_at
        store(body, items, as_int(body, place), item)


def _is_a_list_field(body: Body, items: Value) -> bool:
    if is_array(items.type) and not records.row_of(items).grows:
        body.fail("ValueError", "an Array cannot change its length; declare a list")
    return is_array(items.type) and body.is_reachable


def _drop_last(body: Body, items: Value) -> None:
    if isinstance(items.type, Container):
        containers.note_change(body, items)
        body.do(call_of(runtime.drop_last, items.code))
    elif _is_a_list_field(body, items):
        records.drop_last(body, items)


def _remove_at(body: Body, items: Value, place: Value) -> None:
    if isinstance(items.type, Container):
        containers.remove_at(body, items, as_int(body, place))
    elif _is_a_list_field(body, items):
        records.remove_at(body, items, as_int(body, place))


def _value_at(body: Body, table: Value, place: Value) -> Value:
    return SOMETHING if table.type is UNKNOWN else containers.value_at(body, table, as_int(body, place))


def _place_of(body: Body, table: Value, key: Value) -> Value:
    return SOMETHING if table.type is UNKNOWN else containers.find(body, table, key)


_OF_TWO = (math.pow, math.atan2, math.hypot, math.copysign)
_REAL = "sqrt exp expm1 log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh erf erfc fabs gamma lgamma"
_REAL += " degrees radians isinf isnan isfinite"

# Each is a function of the library, or one of those above, which get the Body first.
FUNCTIONS: dict[Any, Callable[..., Any]] = {
    len: sequences.length_of,
    range: _range,
    min: partial(_extreme, "min"),
    max: partial(_extreme, "max"),
    sum: library.total,
    any: library.any_true,
    all: library.all_true,
    sorted: library.in_order,
    abs: _abs,
    divmod: _divmod,
    pow: _pow,
    round: _round,
    int: _int,
    float: _float,
    bool: _bool,
    str: _str,
    list: partial(_gathering, "list"),
    deque: partial(_with_a_trait, "deque", "list"),
    tuple: partial(_gathering, "tuple"),
    set: partial(_gathering, "set"),
    frozenset: partial(_with_a_trait, "frozenset", "set"),
    dict: partial(_table, None),
    dict.fromkeys: library.from_keys,
    Counter: partial(_table, Counter),
    defaultdict: _defaultdict,
    enumerate: _enumerate,
    zip: _zip,
    reversed: _reversed,
    map: _map,
    filter: library.filtered,
    iter: library.iterated,
    next: _next,
    isinstance: _isinstance,
    getattr: _getattr,
    print: _print,
    breakpoint: _breakpoint,
    itertools.chain: _chain,
    itertools.chain.from_iterable: library.flattened,
    itertools.pairwise: library.pairwise,
    itertools.accumulate: library.accumulated,
    itertools.product: _product,
    itertools.combinations: partial(_selections, library.combinations),
    itertools.permutations: partial(_selections, library.permutations),
    copy.copy: partial(_copy, False),
    copy.deepcopy: partial(_copy, True),
    math.log: _log,
    math.gcd: _gcd,
    math.prod: library.product,
    **{each: partial(_rounding, each) for each in (math.floor, math.ceil, math.trunc)},
    **{
        each: partial(_real_function, each)
        for each in (*_OF_TWO, *(getattr(math, name) for name in _REAL.split()))
    },
    **{
        each: partial(_by_python, each, INT)
        for each in (math.comb, math.perm, math.factorial, math.isqrt, math.lcm)
    },
    ord: partial(_by_python, ord, INT),
    chr: partial(_by_python, chr, TEXT),
    math.isclose: partial(_by_python, math.isclose, BOOL),
    members: lambda body, bits: loops.set_members(body, bits),
    seats_from: partial(_round_the_table, seats_from),
    rivals_of: _rivals_of,
    questions.turns: partial(_round_the_table, questions.turns),
    questions.end_game: _end_game,
    library.at: _at,
    library.set_at: _set_at,
    library.drop_last: _drop_last,
    library.place_of: _place_of,
    library.value_at: _value_at,
    library.remove_at: _remove_at,
}
