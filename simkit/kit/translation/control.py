"""Follows the type of each variable through branches and loops."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from simkit.kit.translation.code import (
    Exit,
    Group,
    If,
    Labelled,
    Statement,
)
from simkit.kit.translation.scopes import Edge, Variable, Variables
from simkit.kit.translation.types import (
    UNKNOWN,
    Conflict,
    Container,
    Fault,
    Type,
    join_all,
    key_of,
    parts_of,
)
from simkit.kit.translation.values import NOTHING, SOMETHING, Value
from simkit.kit.translation.variables import VariableWriter

_MOST_RETRIES = 30


class ControlWriter(VariableWriter):
    @abstractmethod
    def convert(self, value: Value, wanted: Type) -> Value:
        """To a type that join() gave."""

    def choose(
        self,
        test: str,
        one: Callable[[], Value | None],
        other: Callable[[], Value | None],
        if_they_differ: Callable[[Value], Value] | None = None,
    ) -> Value:
        """Writes `if test`, and gives what either branch gives. `if_they_differ` makes those of one type."""
        if test in ("True", "False"):
            return (one if test == "True" else other)() or NOTHING
        before, was_reachable, edges = self.variables, self.is_reachable, []
        branches: list[list[Statement]] = []
        for branch in (one, other):
            self.variables, self.is_reachable = dict(before), was_reachable
            with self.capturing() as statements:
                value = self.stored(branch() or NOTHING)
                if self.is_reachable:
                    edges.append(Edge(None, self.variables, Group(statements), value))
            branches.append(statements)
        types = [edge.value.type for edge in edges if edge.value]
        if if_they_differ and isinstance(self.joined(types), Conflict):
            for place, edge in enumerate(edges):
                with self.capturing(edge.group.body), self._reachable():
                    edges[place] = edge._replace(value=if_they_differ(edge.value or NOTHING))
        type_, values = self.joined_values(edges)
        if len(edges) == 2 and not any(branches) and len(parts_of(type_)) == 1:
            self.variables, self.is_reachable = before, True
            return Value(type_, (_either(test, values[0].code, values[1].code),))
        result = self.blank(type_)
        self.set_on(edges, result, values)
        self.is_reachable = was_reachable
        self.emit(If(test, *branches))
        self._meet(edges)
        return result

    def set_on(self, edges: Sequence[Edge], target: Value, values: Sequence[Value]) -> None:
        for edge, value in zip(edges, values, strict=True):
            with self.capturing(edge.group.body), self._reachable():
                self.set(target, value)

    def joined_values(self, edges: Sequence[Edge]) -> tuple[Type, list[Value]]:
        """What the edges carry, each converted to one type within its own group."""
        values = [edge.value or NOTHING for edge in edges]
        type_ = self.joined([value.type for value in values])
        if isinstance(type_, Conflict):
            self.fault(f"This gives {type_.reason}, and it must give one type on every path.")
            return UNKNOWN, [SOMETHING for _ in values]
        for place, edge in enumerate(edges):
            with self.capturing(edge.group.body), self._reachable():
                values[place] = self.convert(values[place], type_)
        return type_, values

    def joined(self, types: Sequence[Type]) -> Type:
        """Tuples of different lengths become one whose length varies."""
        containers_first = sorted(types, key=lambda each: not isinstance(each, Container))
        return join_all(containers_first, lambda: self.container_type("tuple"))

    @contextmanager
    def _reachable(self) -> Iterator[None]:
        was_reachable, self.is_reachable = self.is_reachable, True
        yield
        self.is_reachable = was_reachable

    def leave(self, label: Labelled, value: Value | None = None) -> None:
        self.add_edge(label, value)
        self.emit(Exit(label))
        self.is_reachable = False

    def add_edge(self, label: object, value: Value | None = None) -> None:
        if self.is_reachable:
            self.edges.append(Edge(label, dict(self.variables), self.emit(Group()), value))

    def edges_to(self, label: object) -> list[Edge]:
        return [edge for edge in self.edges if edge.label is label]

    @contextmanager
    def labelled(self) -> Iterator[Labelled]:
        label = self.emit(Labelled())
        with self.capturing(label.body):
            yield label
            self.add_edge(label)
        self._meet(self.edges_to(label))

    def _meet(self, edges: Sequence[Edge]) -> None:
        self.is_reachable = bool(edges)
        if edges:
            self.variables = self._common([edge.variables for edge in edges])
            for edge in edges:
                self._conform(edge, self.variables)

    def _common(self, each_way: Sequence[Variables]) -> Variables:
        first, *others = each_way
        if all(other == first for other in others):
            return dict(first)
        common = {}
        for key in dict.fromkeys(key for variables in each_way for key in variables):
            found = [variables[key] for variables in each_way if key in variables]
            is_everywhere = len(found) == len(each_way)
            if is_everywhere and all(each == found[0] for each in found):
                common[key] = found[0]
            elif is_everywhere or (key[0].source, key[1]) in self.function.tracked:
                may_be_unset = not is_everywhere or any(each.may_be_unset for each in found)
                common[key] = Variable(self.joined([each.type for each in found]), may_be_unset)
        return common

    def _conform(self, edge: Edge, wanted: Variables) -> None:
        with self.capturing(edge.group.body), self._reachable():
            for key, (type_, _) in edge.variables.items():
                if (
                    key in wanted
                    and wanted[key].type is not type_
                    and not isinstance(wanted[key].type, Conflict)
                ):
                    converted = self.convert(self._slots(key, type_), wanted[key].type)
                    self.set(self._slots(key, wanted[key].type), converted)

    def laps(self, write_lap: Callable[[], None]) -> list[Statement]:
        """The body of a loop, written again until its variables have the same types after it as before.

        It leaves the variables as they are at the head of the loop, and emits nothing but their conversions.
        """
        if not self.is_reachable:
            return []
        entry = Edge(None, self.variables, self.emit(Group()))
        for _ in range(_MOST_RETRIES):
            mark = self.mark()
            self.variables = dict(mark.variables)
            with self.capturing() as statements:
                write_lap()
            back = Edge(None, self.variables, Group(statements)) if self.is_reachable else None
            sites = self._sites
            self._sites = mark.sites.copy()
            head = self._common([mark.variables, back.variables]) if back else mark.variables
            head = {key: each for key, each in head.items() if key[0].number <= mark.scopes}
            if _are_alike(head, mark.variables):
                self.variables, self.is_reachable, self._sites = head, True, sites
                for edge in (entry, back):
                    if edge:
                        self._conform(edge, head)
                return statements
            self.take_back(mark._replace(variables=head))
        raise Fault("A variable changes its type on every round of this loop. Keep its parts in a list.")


def _either(test: str, one: str, other: str) -> str:
    if other == "False":
        return f"({test} and {one})"
    return f"({test} or {other})" if one == "True" else f"({one} if {test} else {other})"


def _are_alike(one: Variables, other: Variables) -> bool:
    if one.keys() != other.keys():
        return False
    for key, (type_, may_be_unset) in one.items():
        is_same = type_ is other[key].type or key_of(type_) == key_of(other[key].type)
        if not is_same or may_be_unset != other[key].may_be_unset:
            return False
    return True
