"""Columns of text, of lists, and of the names of rows.

A row keeps such a cell as text, so that it is set, compared, exported and stored like any other.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from simkit.errors import InputError, unknown
from simkit.kit.notation import Namer
from simkit.kit.settings import Knob
from simkit.kit.sheets.cells import bare, is_blank, name_key, read_name, read_text, read_value, tidy

_ITEM = re.compile(r"[^;,\s]([^;,]*[^;,\s])?")
_DASH = "-"


class KnownNames:
    """The names that a cell may give, such as the rows of a table."""

    def __init__(self, what: str, names: Sequence[str]) -> None:
        self.what, self.names = what, names
        self._exact = {name: place for place, name in enumerate(names)}
        self._alike: dict[str, list[int]] = {}
        for place, name in enumerate(names):
            self._alike.setdefault(_key(name), []).append(place)
        self._most_parts = max((len(_ITEM.findall(name)) for name in names), default=1)

    def find(self, text: str) -> int | None:
        """Where two names differ only in case, it takes the exact spelling to tell which is meant."""
        if text in self._exact:
            return self._exact[text]
        alike = self._alike.get(_key(text), [])
        return alike[0] if len(alike) == 1 else None

    def place_of(self, text: str) -> int:
        place = self.find(text)
        if place is None:
            place = self.find(bare(read_name(text)))  # as in "unit.", or 3.0 for the name 3
        if place is None:
            raise unknown(self.what, text, self.names)
        return place

    def split(self, text: str) -> list[str]:
        """At each separator, but for those within a name, as in "Anne, the Wise"."""
        if self.find(text) is not None:
            return [text]
        parts = list(_ITEM.finditer(text))
        # From the last part back: the reading of the rest that leaves the fewest parts unknown.
        best: dict[int, tuple[int, list[str]]] = {len(parts): (0, [])}
        for first in reversed(range(len(parts))):
            strays, rest = best[first + 1]
            best[first] = strays + (self.find(parts[first][0]) is None), [parts[first][0], *rest]
            for last in range(first + 1, min(first + self._most_parts, len(parts))):
                name = text[parts[first].start() : parts[last].end()]
                strays, rest = best[last + 1]
                if self.find(name) is not None and strays <= best[first][0]:
                    best[first] = strays, [name, *rest]
        return best[0][1]


def _key(name: str) -> str:
    return name_key(re.sub(r"\s*([;,])\s*", r"\1 ", name))


@dataclass(frozen=True)
class TextColumn:
    key: str
    help: str
    default: str = ""
    room: int = 0  # for the items of a list. With none, a cell holds one value.
    choices: tuple[str, ...] = ()
    is_enum: bool = False  # if so, the rules get the number of each choice
    holds: str | None = None  # the table whose rows it names
    each_number: Knob | None = None  # of a list of numbers

    @property
    def is_free_text(self) -> bool:
        """Whether nothing says how its values are spelt."""
        return not (self.choices or self.holds or self.each_number)

    @property
    def allowed(self) -> str:
        if self.holds:
            each = f"a name from {self.holds}"
        elif self.each_number:
            each = self.each_number.allowed
        else:
            each = " or ".join(self.choices) or "text"
        return f"a list of up to {self.room}, each {each}" if self.room else each

    def known(self, namer: Namer | None = None) -> KnownNames:
        """Only a column that names rows needs the `namer`."""
        if self.holds and namer:
            return KnownNames(f"name from {self.holds}:", namer(self.holds))
        return KnownNames(f"value for {self.key}:", self.choices)

    def read(self, given: Any) -> str:
        """A cell, or a value given in Python, as a row keeps it. Names of rows are looked up later."""
        if self.room and isinstance(given, list | tuple):
            given = "; ".join(map(_as_text, given)) or _DASH
        text = read_text(_as_text(given))
        if not text:
            return self.default
        if self.room:
            text = "; ".join(filter(None, (tidy(line).strip(";, ") for line in text.splitlines())))
        elif self.is_free_text:
            return text
        else:
            text = tidy(text)
        if not self.holds:
            text = "; ".join(self.items(text, self.known()))
        if text in self.choices or not is_blank(text):
            return text
        if self.room or self.holds:
            return _DASH if self.default else ""  # since a blank would mean the default
        return "none" if "none" in self.choices else self.default

    def items(self, text: str, known: KnownNames) -> list[str]:
        """What a cell holds, each in its proper spelling. Without a list, there is one at most."""
        if self.is_free_text and not self.room:
            return [text]
        if self._means_none(text) and known.find(text) is None:
            return []
        parts = known.split(text) if self.room else [text]
        if self.room and len(parts) > self.room:
            raise InputError(
                f"{self.key} has {len(parts)} items, and there is room for {self.room}."
                f" For more, the game must say room={len(parts)} in its kit.column()"
            )
        if self.each_number:
            if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
                raise InputError(f"{self.key} is {text!r}, which may be one number or two; part two with ;")
            return [str(read_value(part, self.each_number)) for part in parts]
        if self.is_free_text:
            return parts
        return [known.names[known.place_of(part)] for part in parts]

    def _means_none(self, text: str) -> bool:
        may_be_empty = bool(self.room or self.holds or not self.default)
        return is_blank(text) or (may_be_empty and text.lower() in ("none", "n/a"))

    def values(self, text: str, known: KnownNames) -> list[int] | list[str]:
        """The items as the rules get them."""
        items = self.items(text, known)
        if self.holds or self.is_enum:
            return [known.place_of(item) for item in items]
        return [int(item) for item in items] if self.each_number else items


def _as_text(given: Any) -> str:
    if isinstance(given, Enum):
        return given.name
    if isinstance(given, list | tuple | set | dict):
        raise InputError(f"it takes one text, not {given!r}")
    if isinstance(given, str):
        return given  # as it is, since a cell's class may say that it holds an error or a date
    return "" if given is None else str(given)
