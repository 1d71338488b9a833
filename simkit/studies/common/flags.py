"""How an option is declared. Its flag, its keyword argument and its experiment key all follow from that.

Values are kept as they were given, text or not, so that every front end gets the same checks.
"""

import inspect
from dataclasses import MISSING, Field, dataclass, field, fields
from typing import Any, NamedTuple


@dataclass(frozen=True)
class Flag:
    help: str  # whole sentences
    metavar: str | None = None  # what stands for the value in --help; None for a switch
    repeats: bool = False
    usually: str | None = None  # in words, what holds when the option is left out
    spellings: tuple[str, ...] = ()  # on the command line, where that is not just --its-name
    is_argument: bool = False  # on the command line it is given by position, without a flag


class Declared(NamedTuple):
    name: str
    flag: Flag
    default: Any

    @property
    def is_required(self) -> bool:
        return self.default is MISSING


def option(
    metavar: str,
    help: str,
    *,
    default: Any = None,
    repeats: bool = False,
    usually: str | None = None,
    spellings: tuple[str, ...] = (),
) -> Any:
    """An option that takes a value, and may be left out."""
    if default is not None:
        usually = str(default)
    return field(default=default, metadata={"flag": Flag(help, metavar, repeats, usually, spellings)})


def switch(help: str) -> Any:
    """An option that is off unless it is given."""
    return field(default=False, metadata={"flag": Flag(help)})


def argument(metavar: str, help: str) -> dict[str, Flag]:
    """The `metadata` of a field that must be given, by position on the command line."""
    return {"flag": Flag(help, metavar, is_argument=True)}


def declared_by(options: type) -> list[Declared]:
    """Those that must be given, then the class's own, then those of its bases in the order listed."""
    by_name: dict[str, Field[Any]] = {each.name: each for each in fields(options)}
    names = [
        name for name, each in by_name.items() if each.metadata["flag"].is_argument or each.default is MISSING
    ]
    for owner in options.__mro__:
        names += [name for name in inspect.get_annotations(owner) if name in by_name]
    in_order = [by_name[name] for name in dict.fromkeys(names)]
    return [Declared(each.name, each.metadata["flag"], each.default) for each in in_order]
