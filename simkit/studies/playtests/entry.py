"""The rows of a log that make one game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from simkit.errors import InputError
from simkit.studies.playtests.sheet import Sheet

T = TypeVar("T")


@dataclass(frozen=True)
class Entry:
    sheet: Sheet
    rows: list[int]

    def read(self, meaning: str, convert: Callable[[str], T]) -> T | None:
        """A fact of the whole game, which any of its rows may give."""
        column = self.sheet.column(meaning)
        return self.agreed(meaning, lambda row: self.sheet.read(row, column, convert))

    def agreed(self, meaning: str, read_row: Callable[[int], T | None]) -> T | None:
        found = [(row, value) for row in self.rows if (value := read_row(row)) is not None]
        for row, value in found:
            if value != found[0][1]:
                message = (
                    f"row {found[0][0] + 1} is of the same game, and has something else here."
                    " Make them agree, or rename the column if it is about each player"
                )
                raise self.sheet.fault(row, self.sheet.column(meaning), message)
        return found[0][1] if found else None

    def fault(self, meaning: str, message: str) -> InputError:
        return self.sheet.fault(self.rows[0], next(iter(self.sheet.all_of(meaning)), None), message)
