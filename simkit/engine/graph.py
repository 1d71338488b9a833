"""Follows a function to all that it refers to, in order to fingerprint it and to copy it.

Copies are what let one source serve every game and every build: a copy's globals lead to other
copies, so the generic loop can be bound to a game, and then compiled or left as it is.
"""

import dis
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from enum import IntEnum
from functools import cache
from hashlib import sha256
from inspect import CO_VARARGS
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

Function = Callable[..., Any]
_LIBRARIES = {*sys.stdlib_module_names, "numpy", "numba", "scipy"}
_CONSTANTS = (int, float, str, range, tuple, list, set, frozenset, dict, np.ndarray)
_ADDRESS = re.compile(r" at 0x\w+")


class _Namespace(dict[str, Any]):
    """The attributes that a function may read from a module or a class."""


class Members(ModuleType):
    """An enum, as a copy sees it. A loop over it gives plain numbers. native/enums.py has its twin."""

    _numbers: tuple[int, ...]

    def __iter__(self) -> Iterator[int]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)


@cache
def _names(code: CodeType) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The globals that some code reads, and every name that it uses."""
    read = {op.argval for op in dis.get_instructions(code) if op.opname == "LOAD_GLOBAL"}
    used = set(code.co_names)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            inner_read, inner_used = _names(constant)
            read.update(inner_read)
            used.update(inner_used)
    return tuple(sorted(read)), tuple(sorted(used))


def names_used_by(function: FunctionType) -> set[str]:
    """Of globals and attributes alike."""
    return set(_names(function.__code__)[1])


def _is_library(value: Any) -> bool:
    module = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None) or ""
    top = module.partition(".")[0]
    if top in sys.stdlib_module_names and (path := getattr(sys.modules.get(top), "__file__", None)):
        # A designer's file may well be called code.py or queue.py.
        return str(path).startswith(sys.base_prefix)
    return top in _LIBRARIES


def _describe_constant(constant: Any) -> str | list[str]:
    if isinstance(constant, CodeType):
        return _describe_code(constant)
    if isinstance(constant, frozenset):
        return sorted(map(repr, constant))  # its own order differs from one process to the next
    return repr(constant)


def _describe_code(code: CodeType) -> str:
    constants = [_describe_constant(each) for each in code.co_consts]
    return repr(
        (code.co_code, constants, code.co_names, code.co_varnames, code.co_freevars, code.co_argcount)
    )


class Graph:
    """`bindings` replaces one function by another wherever it is called.

    `fixed` gives what replaces a function that is not to be looked into, or None.
    `finish` receives each copy of a helper, with its original, and returns what callers should call.
    """

    def __init__(
        self,
        bindings: Mapping[Function, Function],
        fixed: Callable[[Function], Any],
        finish: Callable[[FunctionType, FunctionType], Any],
        salt: str,
    ) -> None:
        self._bindings, self._fixed, self._finish, self._salt = bindings, fixed, finish, salt
        self._surveyed: dict[FunctionType, tuple[dict[str, Any], str, list[FunctionType]]] = {}
        self._fingerprints: dict[Function, str] = {}
        self._helpers: dict[FunctionType, Any] = {}

    def __len__(self) -> int:
        """How many functions have been reached so far."""
        return len(self._surveyed)

    def fingerprint(self, function: Function) -> str:
        """Changes whenever the function would compile differently: its code, callees or constants."""
        if function not in self._fingerprints:
            self._fingerprints[function] = self._digest_of_all_reached(function)
        return self._fingerprints[function]

    def _digest_of_all_reached(self, function: Function) -> str:
        places = self.reached_from(function)
        digest = sha256(self._salt.encode())
        for each in places:
            _, description, callees = self._survey(each)
            digest.update(f"{description}{[places[callee] for callee in callees]}".encode())
        return digest.hexdigest()[:32]

    def outline(self, function: FunctionType) -> str | None:
        """Like a fingerprint, but with only the `def` line of each callee. None if the function recurses."""
        _, description, callees = self._survey(function)
        if any(function in self._survey(each)[2] for each in self.reached_from(function)):
            return None
        names = [self._name_for(each) for each in callees]
        # Callees that are alike share one symbol, so the code holds only while they stay alike.
        called = [
            (names.index(name), self._describe_heading(each))
            for name, each in zip(names, callees, strict=True)
        ]
        return sha256(f"{self._salt}{function.__name__}{description}{called}".encode()).hexdigest()

    def helpers_called_by(self, function: FunctionType) -> list[Any]:
        """What `finish` has made of each of its callees."""
        return [self._translate(each) for each in self._survey(function)[2]]

    def reached_from(self, function: Function) -> dict[FunctionType, int]:
        """The function and all that it can call, each with its place in the order that they are met."""
        reached = [self._resolve(function, ())]
        places = {reached[0]: 0}
        for each in reached:
            for callee in self._survey(each)[2]:
                if places.setdefault(callee, len(reached)) == len(reached):
                    reached.append(callee)
        return places

    def constants_of(self, function: FunctionType) -> str:
        """The numbers, containers and enums that it reads by name, as the same text in any process."""

        def constants(value: Any) -> Any:
            if isinstance(value, _Namespace):
                found = {name: constants(each) for name, each in sorted(value.items())}
                return {name: each for name, each in found.items() if each}
            return self._describe(value, []) if isinstance(value, _CONSTANTS) else None

        return _ADDRESS.sub("", repr(constants(_Namespace(self._survey(function)[0]))))

    def copy(self, function: Function) -> FunctionType:
        original = self._resolve(function, ())
        twin = self._blank(original)
        self._link(original, twin)
        return twin

    def _blank(self, original: FunctionType) -> FunctionType:
        cells = tuple(CellType() for _ in original.__code__.co_freevars)
        scope = {"__builtins__": __builtins__, "__name__": __name__}
        twin = FunctionType(original.__code__, scope, original.__name__, original.__defaults__, cells)
        twin.__kwdefaults__ = original.__kwdefaults__
        # Machine code from several processes meets in one, where equal names are taken for equal code.
        twin.__qualname__ = self._name_for(original)
        return twin

    def _name_for(self, original: FunctionType) -> str:
        """Only the last part changes with an edit to a callee."""
        return f"{original.__name__}_{self._survey(original)[1][:8]}_{self.fingerprint(original)}"

    def originals(self) -> dict[str, FunctionType]:
        """Each function that has been reached so far, by the name of its copy."""
        return {self._name_for(each): each for each in list(self._surveyed)}

    def _link(self, original: FunctionType, twin: FunctionType) -> None:
        cells = dict(zip(original.__code__.co_freevars, twin.__closure__ or (), strict=True))
        for name, value in self._survey(original)[0].items():
            if name in cells:
                cells[name].cell_contents = self._translate(value)
            else:
                twin.__globals__[name] = self._translate(value)

    def _translate(self, value: Any) -> Any:
        if isinstance(value, _Namespace):
            module = Members("enum") if "_numbers" in value else ModuleType("namespace")
            vars(module).update({name: self._translate(each) for name, each in value.items()})
            return module
        if not self._is_followed(value):
            return self._fixed(value) or value if isinstance(value, FunctionType) else value
        if value not in self._helpers:
            twin = self._blank(value)
            self._helpers[value] = self._finish(twin, value)
            self._link(value, twin)
        return self._helpers[value]

    def _is_followed(self, value: Any) -> bool:
        return isinstance(value, FunctionType) and self._fixed(value) is None and not _is_library(value)

    def _resolve(self, value: Any, used: tuple[str, ...], within: tuple[Any, ...] = ()) -> Any:
        value = getattr(value, "py_func", value)  # someone's own @njit function
        if isinstance(value, FunctionType):
            bound = self._bindings.get(value, value)
            return getattr(bound, "py_func", bound)
        if isinstance(value, int) and not isinstance(value, bool):
            return int(value)  # an enum's member is its number, in every build
        is_called = isinstance(value, type) and issubclass(value, BaseException | tuple)  # a named tuple
        if isinstance(value, ModuleType | type) and not is_called and not _is_library(value):
            present = [name for name in used if hasattr(value, name) and value not in within]
            found = {name: self._resolve(getattr(value, name), used, (*within, value)) for name in present}
            if isinstance(value, type) and issubclass(value, IntEnum):
                found["_numbers"] = tuple(map(int, value))
            return _Namespace(found)
        if type(value) is tuple:
            return tuple(self._resolve(each, used, within) for each in value)
        return value

    def _survey(self, function: FunctionType) -> tuple[dict[str, Any], str, list[FunctionType]]:
        """What a function refers to by name, a digest of that and its code, and its callees."""
        if function not in self._surveyed:
            code = function.__code__
            read, used = _names(code)
            found = {name: function.__globals__[name] for name in read if name in function.__globals__}
            cells = zip(code.co_freevars, function.__closure__ or (), strict=True)
            found |= {name: cell.cell_contents for name, cell in cells}
            references = {name: self._resolve(value, used) for name, value in found.items()}
            callees: list[FunctionType] = []
            values = self._describe(
                (_Namespace(references), function.__defaults__, _Namespace(function.__kwdefaults__ or {})),
                callees,
            )
            description = f"{_describe_code(code)}{values}{vars(function).get('not_inlined')}"
            self._surveyed[function] = references, sha256(description.encode()).hexdigest(), callees
        return self._surveyed[function]

    def _describe_heading(self, function: FunctionType) -> str:
        code, defaults = function.__code__, (function.__defaults__, _Namespace(function.__kwdefaults__ or {}))
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        return f"{function.__name__}{names}{code.co_flags & CO_VARARGS}{self._describe(defaults, [])}"

    def _describe(self, value: Any, callees: list[FunctionType], within: tuple[Any, ...] = ()) -> str:
        def describe(part: Any) -> str:
            return self._describe(part, callees, (*within, value))

        if any(value is outer for outer in within):
            return "itself"
        if self._is_followed(value):
            callees.append(value)
            return "callee"
        if isinstance(value, _Namespace):
            return repr({name: describe(each) for name, each in value.items()})
        if isinstance(value, tuple):
            return repr((getattr(value, "_fields", ()), [describe(each) for each in value]))
        if isinstance(value, list):
            return repr([describe(each) for each in value])
        if isinstance(value, dict):
            return repr([describe(entry) for entry in value.items()])
        if isinstance(value, set | frozenset):
            return repr(sorted(describe(each) for each in value))
        if isinstance(value, np.ndarray):
            return repr((value.dtype, value.shape, sha256(value.tobytes()).hexdigest()))
        if isinstance(value, type) and hasattr(value, "_fields"):
            return repr((value.__name__, value._fields, getattr(value, "_field_defaults", {})))
        if isinstance(value, ModuleType) or callable(value):
            return f"{getattr(value, '__module__', '')}.{getattr(value, '__name__', repr(value))}"
        return repr(value)
