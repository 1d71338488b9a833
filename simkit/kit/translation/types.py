"""What simkit knows of a value before the game is played.

Translated code holds a value as a few *parts*, each a number, a container's address, or a record. A pair of
numbers has two parts, say, and a number that may be None has a truth value beside it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from simkit.kit.memory import Row, Struct
from simkit.kit.translation.source import Source
from simkit.kit.unit import Unit
from simkit.kit.zones.zone import Zone

_DEEPEST = 12

# What is true of some of the containers of one type.
Trait = Literal["taken over", "reads records", "never filled", "tuple", "deque", "frozenset"]


class Fault(Exception):
    """The line that is being translated cannot be. The message gives the reason, and what to write."""


@dataclass(frozen=True, eq=False)
class Simple:
    words: str
    parts: tuple[tuple[str, Kind], ...]  # the end of each one's name, and its kind


BOOL = Simple("a truth value", (("", "bool"),))
INT = Simple("a whole number", (("", "int"),))
FLOAT = Simple("a fraction", (("", "float"),))
NUMBER = Simple("a number", (("", "float"),))  # whole on some paths, and a fraction on others
# After `<<`: its value if it fits, whether it does not, and its lowest 64 bits, which are enough for `&`.
SHIFTED = Simple("a whole number", (("", "int"), ("_is_too_large", "bool"), ("_low_bits", "int")))
HUGE = Simple("a number of more than 64 bits", ())  # a constant
TEXT = Simple("text", (("", "int"),))
RANGE = Simple("a range", (("_start", "int"), ("_stop", "int"), ("_step", "int")))
TRUTH = Simple("the outcome of `and` or `or` between two types, which can only be tested", (("", "bool"),))
NONE = Simple("None", ())
UNKNOWN = Simple("something", ())  # until a later pass, or after a fault
WHOLE = (BOOL, INT, SHIFTED)
NUMBERS = (*WHOLE, FLOAT, NUMBER)


@dataclass(frozen=True)
class Maybe:
    """A value or None."""

    inner: Type


@dataclass(frozen=True)
class Tuple:
    items: tuple[Type, ...]
    named: Any = None  # the class of a named tuple


@dataclass(frozen=True)
class Ref:
    """A record or an array."""

    layout: Row | Struct
    root: str | None  # "state", "rules", "ctx", "moves" or "me"; None if it may lie anywhere
    per: tuple[str | None, ...] = ()  # what an array's indexes are: "seat", a table's name, or "" for an enum
    holds: bool = False  # whether an array's numbers are declared to name things
    table: str | None = None
    is_root: bool = False
    may_be_in_the_rules: bool = False  # where `root` is None


@dataclass(frozen=True, eq=False)
class Static:
    """A function, a class or a module, which needs no part."""

    thing: Any


@dataclass(frozen=True)
class OneOf:
    """One of several functions."""

    functions: tuple[Any, ...]


@dataclass(frozen=True)
class Closure:
    """A function within another.

    Its parts are the variables that it uses, which it gets when its name is read, and its own defaults.
    """

    source: Source
    captured: tuple[tuple[Source, str, Type], ...] | None = None


@dataclass(frozen=True)
class Method:
    owner: Type
    name: str


@dataclass(frozen=True, eq=False)
class Lazy:
    """Items that are made as they are needed. `run(consume, each_once)` writes the loop that gives them."""

    run: Any
    kind: Literal["generator", "view"] = "generator"


@dataclass(frozen=True)
class Conflict:
    """What a variable holds that cannot be used. That is a fault only if it is read."""

    reason: str


@dataclass
class Changes:
    """Counts what a pass has learned. Passes go on until one learns nothing."""

    count: int = 0


@dataclass(eq=False)
class Container:
    """The lists, sets or dicts that one place makes, and all others that can meet them in a variable.

    What they hold is learned from all that is put in, anywhere. So containers that meet are merged, by
    union-find.
    """

    kind: str  # "list", "set", "dict", "tuple" for one whose length varies, or that of a stored Lazy
    changes: Changes
    factory: Any = None  # Counter, or that of a defaultdict
    _item: Type = UNKNOWN  # a dict's key
    _value: Type = NONE
    _merged_into: Container | None = None
    made_from: list[Any] = field(default_factory=list)  # the variables and containers that a stored Lazy read
    _traits: set[Trait] = field(default_factory=set)

    @property
    def root(self) -> Container:
        return self._merged_into.root if self._merged_into else self

    @property
    def item(self) -> Type:
        return self.root._item

    @property
    def value(self) -> Type:
        return self.root._value

    def has(self, trait: Trait) -> bool:
        return trait in self.root._traits

    def note(self, trait: Trait) -> None:
        self.changes.count += not self.has(trait)
        self.root._traits.add(trait)

    def admit(self, item: Type, value: Type = UNKNOWN) -> None:
        root = self.root
        if item is not UNKNOWN and self.has("never filled"):
            root._traits.remove("never filled")
            self.changes.count += 1

        def varying() -> Container:
            return Container("tuple", self.changes)

        are_keys = self.kind in ("set", "dict")
        joined = join(root._item, item, None if are_keys else varying), join(root._value, value, varying)
        for each in joined:
            if isinstance(each, Conflict):
                raise Fault(
                    f"All that a {self.kind} holds must be of one type, and here it is {each.reason}."
                )
            if any(inner.root is root for inner in containers_within(each)):
                raise Fault(f"A {self.kind} cannot hold itself, or others that are nested to any depth.")
        if key_of(Tuple(joined)) != key_of(Tuple((root._item, root._value))):
            self.changes.count += 1
        root._item, root._value = joined

    def merge(self, other: Container) -> None:
        if self.root is not other.root:
            other.admit(self.item, self.value)
            self.admit(other.item, other.value)
            self.root.made_from += other.root.made_from
            for trait in other.root._traits:
                self.note(trait)
            other.root._merged_into = self.root


Type: TypeAlias = (
    Simple | Maybe | Tuple | Ref | Static | OneOf | Closure | Method | Lazy | Conflict | Container
)
Varying: TypeAlias = Callable[[], Container] | None  # makes the type in which tuples of two lengths meet
Kind: TypeAlias = Literal["int", "bool", "float", "container"] | Ref


def parts_of(type_: Type) -> tuple[tuple[str, Kind], ...]:
    """The end of each one's name, and its kind."""
    if isinstance(type_, Simple):
        return type_.parts
    if isinstance(type_, Ref):
        return (("", type_),)
    if isinstance(type_, Container):
        return (("", "container"),)
    if isinstance(type_, Maybe):
        return (*parts_of(type_.inner), ("_is_some", "bool"))
    if isinstance(type_, OneOf):
        return INT.parts
    if isinstance(type_, Method):
        return parts_of(type_.owner)
    members = enumerate(members_of(type_))
    return tuple((f"_{place}{end}", kind) for place, member in members for end, kind in parts_of(member))


def kinds_of(type_: Type) -> list[Kind]:
    return [kind for _, kind in parts_of(type_)]


def members_of(type_: Type) -> tuple[Type, ...]:
    """The types whose parts it is made of."""
    if isinstance(type_, Tuple):
        return type_.items
    if isinstance(type_, Maybe):
        return (type_.inner,)
    if isinstance(type_, Method):
        return (type_.owner,)
    if isinstance(type_, Closure):
        return tuple(each for _, _, each in type_.captured or ())
    return ()


def containers_within(type_: Type) -> Iterator[Container]:
    """However deep."""
    if isinstance(type_, Container):
        yield type_.root
        yield from containers_within(type_.item)
        yield from containers_within(type_.value)
    for member in members_of(type_):
        yield from containers_within(member)


def captured_by(type_: Type) -> list[tuple[Source, str]]:
    """The variables whose values the closures within it have taken."""
    if isinstance(type_, Closure):
        own = [(owner, name) for owner, name, _ in type_.captured or () if owner is not type_.source]
        return own + [each for member in members_of(type_) for each in captured_by(member)]
    return [each for member in members_of(type_) for each in captured_by(member)]


def is_unknown(type_: Type) -> bool:
    return type_ is UNKNOWN or any(map(is_unknown, members_of(type_)))


def key_of(type_: Type, depth: int = 0) -> Any:
    """Equal for types that translate alike. A container whose items are not known yet is like no other."""
    if isinstance(type_, Simple | Ref | OneOf | Conflict | Lazy):
        return type_
    if depth > _DEEPEST:
        raise Fault("This value is nested ever more deeply. Keep its parts in a list.")
    if isinstance(type_, Static):
        return id(type_.thing)
    if isinstance(type_, Container):
        contents = key_of(type_.item, depth + 1), key_of(type_.value, depth + 1)
        is_open = is_unknown(type_.item) or is_unknown(type_.value)
        return type_.kind, type_.factory, contents, id(type_.root) if is_open else None
    detail = type_.named if isinstance(type_, Tuple) else type_.name if isinstance(type_, Method) else None
    if isinstance(type_, Closure):
        detail = type_.source, type_.captured is None, tuple(name for _, name, _ in type_.captured or ())
    return type(type_), detail, tuple(key_of(member, depth + 1) for member in members_of(type_))


def join_all(types: Iterable[Type], varying: Varying = None) -> Type:
    joined: Type = UNKNOWN
    for each in types:
        joined = join(joined, each, varying)
    return joined


def join(one: Type, other: Type, varying: Varying = None) -> Type:
    """The type of what may be either. Containers that meet here are merged."""
    if one is other or other is UNKNOWN or isinstance(one, Conflict):
        return one
    if one is UNKNOWN or isinstance(other, Conflict):
        return other
    if one is NONE or other is NONE or isinstance(one, Maybe) or isinstance(other, Maybe):
        present = [
            each.inner if isinstance(each, Maybe) else each for each in (one, other) if each is not NONE
        ]
        inner = join_all(present, varying)
        return inner if isinstance(inner, Conflict) else Maybe(inner)
    if one in NUMBERS and other in NUMBERS:
        if one in WHOLE and other in WHOLE:
            return SHIFTED if SHIFTED in (one, other) else INT
        return NUMBER
    if one in (TRUTH, BOOL) and other in (TRUTH, BOOL):
        return TRUTH
    return _join_alike(one, other, varying) or Conflict(_differing(one, other))


def _join_alike(one: Type, other: Type, varying: Varying) -> Type | None:
    if isinstance(one, Tuple) and isinstance(other, Tuple):
        if len(one.items) != len(other.items):
            return (
                join_all([varying(), one, other]) if varying and not one.named and not other.named else None
            )
        items = tuple(
            join(mine, theirs, varying) for mine, theirs in zip(one.items, other.items, strict=True)
        )
        conflict = next((each for each in items if isinstance(each, Conflict)), None)
        return conflict or Tuple(items, one.named if one.named is other.named else None)
    if isinstance(one, Container) and isinstance(other, Container):
        if (one.kind, one.factory) != (other.kind, other.factory):
            return None
        try:
            one.merge(other)
        except Fault:
            return None
        return one
    if isinstance(one, Tuple) and isinstance(other, Container):
        return _join_alike(other, one, varying)
    if isinstance(one, Container) and isinstance(other, Tuple):
        return _join_with_a_tuple(one, other)
    if isinstance(one, Ref) and isinstance(other, Ref):
        return _join_records(one, other)
    if isinstance(one, Static | OneOf) and isinstance(other, Static | OneOf):
        functions = tuple(dict.fromkeys((*_functions_in(one), *_functions_in(other))))
        return (
            one if len(functions) == 1 else OneOf(functions) if all(map(_is_a_function, functions)) else None
        )
    return one if key_of(one) == key_of(other) else None


def _join_with_a_tuple(container: Container, other: Tuple) -> Container | None:
    if container.kind not in ("list", "tuple") and (other.items or container.kind != "set"):
        return None
    try:
        for item in other.items:
            container.admit(item)
    except Fault:
        return None
    container.note("tuple")
    return container


def _join_records(one: Ref, other: Ref) -> Ref | None:
    if one == other:
        return one
    if (one.layout, one.per, one.table) != (other.layout, other.per, other.table):
        return None
    root = one.root if one.root == other.root else None
    may_be = root is None and any(each.root == "rules" or each.may_be_in_the_rules for each in (one, other))
    return replace(one, root=root, holds=one.holds and other.holds, is_root=False, may_be_in_the_rules=may_be)


def _functions_in(type_: Static | OneOf) -> tuple[Any, ...]:
    return type_.functions if isinstance(type_, OneOf) else (type_.thing,)


def _is_a_function(thing: Any) -> bool:
    return callable(thing) and not isinstance(thing, type)


def _differing(one: Type, other: Type) -> str:
    first, second = told(one), told(other)
    if isinstance(one, Closure) or isinstance(other, Closure):
        return "one of two inner functions (those at the top of the file can be mixed)"
    if any(map(is_array, (one, other))) and any(
        is_array(each) or is_a(each, "list") for each in (one, other)
    ):
        return f"{first} or {second} (which mix if you write list(...) of each field)"
    return f"{first} or {second}" if first != second else f"{first} or {second} of another size"


def is_zone(type_: Type) -> bool:
    return isinstance(type_, Ref) and type_.layout is Zone._struct


def is_a_unit(type_: Type) -> bool:
    return isinstance(type_, Ref) and isinstance(type_.layout, Struct) and issubclass(type_.layout.view, Unit)


def is_array(type_: Type) -> bool:
    return isinstance(type_, Ref) and isinstance(type_.layout, Row)


def is_a(type_: Type, *kinds: str) -> bool:
    return isinstance(type_, Container) and type_.kind in kinds


def is_a_view(type_: Type) -> bool:
    """Of a dict, whether or not it has been stored."""
    return isinstance(type_, Lazy | Container) and type_.kind == "view"


def is_a_counter(type_: Type) -> bool:
    return isinstance(type_, Container) and type_.factory is Counter


def told(type_: Type) -> str:
    """In the author's words."""
    match type_:
        case Simple(words):
            return words
        case Maybe(inner):
            return f"{told(inner)} or None"
        case Tuple(items, named):
            return f"a {named.__name__}" if named else f"a tuple of {len(items)}"
        case Ref(Row(view=type() as view)):
            return f"a kit.{view.__name__}"
        case Ref(Row(grows=grows)):
            return "a table" if type_.table else "a List field" if grows else "an Array"
        case Ref(Struct(view)):
            return f"{'an' if view.__name__[0] in 'AEIO' else 'a'} {view.__name__}"
        case Container() if is_a_counter(type_):
            return "a Counter"
        case Container(kind) if type_.item is UNKNOWN or kind not in ("list", "set"):
            return f"a {kind}"
        case Container(kind):
            return f"a {kind} that holds {told(type_.item)}"
        case Lazy():
            return f"a {type_.kind}"
        case Static(thing) if not _is_a_function(thing):
            return f"{'the class' if isinstance(thing, type) else 'the module'} {thing.__name__}"
        case Conflict(reason):
            return reason
    return "a function"
