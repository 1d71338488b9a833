"""The methods of an author's records and named tuples."""

import inspect
from types import FunctionType
from typing import Any

from simkit.kit.translation.source import Source, is_the_kits
from simkit.kit.translation.types import Fault, Type

_ARITHMETIC = [
    "add",
    "sub",
    "mul",
    "truediv",
    "floordiv",
    "mod",
    "pow",
    "lshift",
    "rshift",
    "and",
    "or",
    "xor",
    "matmul",
]
_ALLOWED = {
    *("__repr__", "__str__", "__format__", "__neg__", "__pos__", "__invert__"),
    *(f"__{side}{name}__" for name in _ARITHMETIC for side in ("", "r")),
}


def author_class(type_: Type) -> Any:
    """Of a record, a named tuple, or a list of the kit's such as a board; otherwise None."""
    return getattr(type_, "named", None) or getattr(getattr(type_, "layout", None), "view", None)


def own_method(type_: Type, name: str) -> FunctionType | None:
    member = inspect.getattr_static(author_class(type_), name, None)
    return member if _is_the_authors(member) or hasattr(member, "is_inlined") else None


def _is_the_authors(member: Any) -> bool:
    """Python generates some methods of a named tuple."""
    return (
        isinstance(member, FunctionType)
        and not is_the_kits(member)
        and member.__module__ not in ("collections", "typing")
        and not member.__name__.startswith("__annotate")
    )


def refuse_special_methods(made: type) -> None:
    for base in made.__mro__:
        for name, member in vars(base).items():
            if name.startswith("__") and name not in _ALLOWED and _is_the_authors(member):
                raise Fault(
                    f"{base.__name__} defines {name}, which the rules would not call. Give it an"
                    " ordinary name."
                )


def refuse_if_reserved(type_: Type, name: str, source: Source) -> None:
    """A class of the kit may keep a field or a method for itself, and say what to write in its place."""
    advice = getattr(author_class(type_), "_refused", {}).get(name)
    if advice and not source.is_the_kits:
        raise Fault(advice)
