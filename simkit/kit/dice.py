"""Dice whose faces are the rows of a sheet, and pools of them to roll, keep and roll again."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, get_args, get_origin

from simkit.errors import InputError
from simkit.kit.chance import below
from simkit.kit.columns import column
from simkit.kit.context import Context
from simkit.kit.internal.primitives import inlined
from simkit.kit.memory import List
from simkit.kit.records import Accessor, Field, Int16, Record, field, record_of
from simkit.kit.settings import Provenance, Value
from simkit.kit.tables import Surroundings, Table, TableField, name_order, source_of, tables_of

T = TypeVar("T")
USUAL_POOL = 16


class Face(Record):
    """One face of a die."""

    copies: int = column(1, "sides of the die that show it", high=1000, optional=True)


class Die(List[T]):
    """A table of faces, which `kit.die` declares. A face is the number of its row."""

    __slots__ = ()

    @inlined
    def roll(self: Any, ctx: Context) -> int:
        """The face that one roll shows.

        Args:
            ctx: The context that the game's function was given.
        """
        side = below(ctx.chance[self[0]._source], self[len(self) - 1]._sides_so_far)
        face = 0
        for each in self:  # with no branch for the processor to guess wrong
            face += side >= each._sides_so_far
        return face

    @inlined
    def rolls(self: Any, ctx: Context, count: int) -> list[int]:
        """The faces that several rolls show.

        Args:
            ctx: The context that the game's function was given.
            count: How many dice are rolled.
        """
        return [self.roll(ctx) for _ in range(count)]


@dataclass(frozen=True, kw_only=True)
class DieField(TableField):
    def resolved(self, hint: Any) -> tuple[Any, Field]:
        record = next(iter(get_args(hint)), None)
        if get_origin(hint) is not Die or not (isinstance(record, type) and issubclass(record, Face)):
            raise TypeError(
                f"the die {self.help!r} must be a kit.Die[...] of a class that is built on kit.Face"
            )
        derived = {"_sides_so_far": (int, field()), "_source": (int, field())}
        return Die[record_of(record.__name__, record, derived)], super().resolved(hint)[1]  # type: ignore[misc]

    def order_of(self, table: Table, row: Mapping[str, Value]) -> Any:
        return name_order(str(row["name"]))

    def complete(self, table: Table, rules: Any, surroundings: Surroundings) -> None:
        sides = 0
        for face in getattr(rules, table.name):
            sides += face.copies
            face._sides_so_far, face._source = sides, surroundings.sources.index(table.name.upper())
        if sides == 0:
            raise InputError(f"the die {table.name} has no sides")


def dice_of(rules: type[Record]) -> list[str]:
    return [name for name, table in tables_of(rules).items() if isinstance(table.declared, DieField)]


def die(path: Path | str, help: str, *, provenance: Provenance = "rulebook") -> Any:
    """Declare a `Die[...]` field of the rules, with a row of a sheet for each face. It is a source of chance.

    Args:
        path: The file, as for `table`.
        help: What the die is for.
        provenance: Where it comes from, as for `table`.
    """
    return DieField(**source_of(path, help, provenance))


class Pool(Record):
    """Some dice on the table, which `kit.pool` declares.

    The list `free` holds the faces that would be rolled again, and the list `kept` holds the others.
    """

    if TYPE_CHECKING:  # kit.pool() adds them, with their room
        free: List[int]
        kept: List[int]

    @inlined
    def roll(self: Any, ctx: Context, die: Any, count: int) -> None:
        """Pick up all the dice, and roll so many.

        Args:
            ctx: The context that the game's function was given.
            die: As in `rules.die`.
            count: How many dice.
        """
        self.kept.clear()
        self.free.clear()
        for _ in range(count):
            self.free.append(die.roll(ctx))

    @inlined
    def keep(self: Any, face: int) -> None:
        """Set one free die aside.

        Args:
            face: What it shows.
        """
        for place in range(len(self.free)):
            if self.free[place] == face:
                self.free[place] = self.free[len(self.free) - 1]
                self.free.pop()
                self.kept.append(face)
                return
        raise ValueError("no free die of the pool shows that face")

    @inlined
    def roll_again(self: Any, ctx: Context, die: Any) -> None:
        """Roll the free dice.

        Args:
            ctx: The context that the game's function was given.
            die: As in `rules.die`.
        """
        for place in range(len(self.free)):
            self.free[place] = die.roll(ctx)

    @inlined
    def release(self: Any) -> None:
        """Make the kept dice free again, for rules that let a player change their mind."""
        while len(self.kept) > 0:
            self.free.append(self.kept.pop())

    @inlined
    def faces(self: Any) -> list[int]:
        """All that the dice show, kept and free."""
        return [*self.kept, *self.free]


@dataclass(frozen=True, kw_only=True)
class _PoolField(Field):
    die: Accessor
    room: int

    def resolved(self, hint: Any) -> tuple[Any, Field]:
        if (get_args(hint) if self.shape else (hint,)) != (Pool,):
            raise TypeError('kit.pool() declares a kit.Pool, or with per="seat" a list[kit.Pool]')
        return hint, self

    def record_for(self, declared: type[Record]) -> type[Record]:
        faces = (List[Int16], field(self.room, holds=self.die))
        return record_of("Pool", Pool, {"free": faces, "kept": faces})


def pool(die: Any, *, room: int = USUAL_POOL, per: Any = None) -> Any:
    """Declare a field of the state as a Pool.

    Args:
        die: As in `Rules.die`.
        room: The most dice that it holds.
        per: "seat", for a list with a pool for each.
    """
    if not (isinstance(die, Accessor) and isinstance(die.declared, DieField)):
        raise TypeError("kit.pool() needs a die, as in Rules.die")
    plain = field(per=per)
    return _PoolField(plain.shape, per=plain.per, die=die, room=room)
