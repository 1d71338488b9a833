"""How an option becomes a move, and how the move that was chosen becomes the answer.

A move has an item and an amount, and may have a third thing. An option that is as many numbers or records
fills those, so a policy can read it. Any other option is known by its place among the rest.
"""

from collections.abc import Iterator
from typing import Any

from simkit.kit.memory import Layout, Row, Struct, viewer
from simkit.kit.runtime.primitives import offset_of
from simkit.kit.translation import constants, library
from simkit.kit.translation.body import Body
from simkit.kit.translation.conversion import as_int
from simkit.kit.translation.types import BOOL, NUMBER, TEXT, WHOLE, Fault, Ref, Tuple, Type, is_a_unit
from simkit.kit.translation.values import Value, call_of, split, tuple_of, whole
from simkit.kit.unit import Units

_MOST_PLACES = 4096


class Coding:
    """For the options of one question. `names` are those that its kind of move gives its items."""

    def __init__(self, body: Body, type_: Type, names: Any, has_other: bool = False) -> None:
        self.body, self.type, self._names = body, type_, names
        self.members = type_.items if isinstance(type_, Tuple) else (type_,)
        fits = 1 <= len(self.members) <= (3 if has_other else 2)
        self.needs_places = not fits or not all(map(self._is_a_number, enumerate(self.members)))

    def _is_a_number(self, member: tuple[int, Type]) -> bool:
        place, type_ = member
        if type_ is TEXT:
            return place == 0 and isinstance(self._names, tuple)
        return type_ in (*WHOLE, NUMBER) or is_a_unit(type_) or bool(self._offsets(type_))

    def _offsets(self, type_: Type) -> tuple[int, ...]:
        """Of every record of its class in the state or the rules. A row is known by its place among them."""
        if (
            not isinstance(type_, Ref)
            or not isinstance(type_.layout, Struct)
            or type_.root not in ("state", "rules")
        ):
            return ()
        root = self.body.setting.state if type_.root == "state" else self.body.setting.rules
        offsets = tuple(_offsets_of(type_.layout, root._struct, 0))
        return offsets if len(offsets) <= _MOST_PLACES else ()

    def numbers(self, option: Value, place: str) -> list[str]:
        """The item, and as many of the move's other numbers as the option fills."""
        members = split(option) if isinstance(option.type, Tuple) else [option]
        if not self.needs_places:
            return [self._number(member) for member in members]
        return [self._number(members[0]), place] if self.has_an_item else [place]

    @property
    def has_an_item(self) -> bool:
        return bool(self.members) and self._is_a_number((0, self.members[0]))

    def _number(self, member: Value) -> str:
        body = self.body
        if member.type is TEXT:
            return body.inline(library.index_of, constants.value_of(body, self._names), member).code
        if not isinstance(member.type, Ref):
            return as_int(body, member, "An option")
        if is_a_unit(member.type):
            return body.attribute(member, "number").code
        offset = whole(call_of(offset_of, member.code, f"_{member.type.root}"))
        return body.inline(
            library.number_of_record, constants.value_of(body, self._offsets(member.type)), offset
        ).code

    def answer(self, *numbers: str) -> Value:
        members = [self._member(*pair) for pair in zip(self.members, numbers, strict=False)]
        return tuple_of(members, self.type.named) if isinstance(self.type, Tuple) else members[0]

    def _member(self, type_: Type, number: str) -> Value:
        if is_a_unit(type_):
            return self.body.inline(Units.numbered, self._units_of(type_), whole(number))
        if type_ is TEXT or isinstance(type_, Ref):
            found = constants.item_from(self.body, self._offsets(type_) or self._names, number)
            assert found
            if not isinstance(type_, Ref):
                return found
            return Value(type_, (call_of(viewer(type_.layout), f"_{type_.root}", found.code),))
        return Value(BOOL, (f"({number} != 0)",)) if type_ is BOOL else whole(number)

    def _units_of(self, unit: Any) -> Value:
        """The field of the state that holds such units."""
        state = self.body.setting.state._struct
        for name, (_, layout) in state.members.items():
            if isinstance(layout, Row) and layout.view is Units and layout.item is unit.layout:
                return self.body.attribute(Value(Ref(state, "state", is_root=True), ("_state",)), name)
        raise Fault("A unit can be an option only if it comes from a kit.units() field of the state itself.")


def _offsets_of(wanted: Struct, layout: Layout, start: int) -> Iterator[int]:
    if layout is wanted:
        yield start
    elif isinstance(layout, Struct):
        for offset, member in layout.members.values():
            yield from _offsets_of(wanted, member, start + offset)
    elif isinstance(layout, Row) and layout.length <= _MOST_PLACES:
        within = list(_offsets_of(wanted, layout.item, layout.start))
        for place in range(layout.length if within else 0):
            yield from (start + place * layout.item.size + offset for offset in within)
