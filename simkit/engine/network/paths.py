"""The way to a number in the state, such as `troops[Ford][me]`, with what each of its indexes stands for."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from simkit.kit.kinds import Names


class Index(NamedTuple):
    label: str
    number: int
    sort: Names | None = None  # what it is one of, if the game says
    in_records: bool = False  # it is a position in a list of records


@dataclass(frozen=True)
class Path:
    steps: tuple[str | Index, ...] = ()

    def field(self, name: str) -> Path:
        return Path((*self.steps, name))

    def at(self, index: Index) -> Path:
        return Path((*self.steps, index))

    @property
    def indexes(self) -> list[Index]:
        return [step for step in self.steps if isinstance(step, Index)]

    @property
    def seat(self) -> Index | None:
        return next((index for index in self.indexes if index.sort == "seat"), None)

    def with_any(self, index: Index, label: str = "*") -> Path:
        """With a word in place of one index, so that it stands for many paths."""
        steps = list(self.steps)
        steps[steps.index(index)] = Index(label, 0)
        return replace(self, steps=tuple(steps))

    def __str__(self) -> str:
        parts = [f"[{step.label}]" if isinstance(step, Index) else f".{step}" for step in self.steps]
        return "".join(parts).lstrip(".")
