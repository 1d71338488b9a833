"""Translates ask() and ask_move().

Options that change nothing are listed whenever the engine wants them, so they follow a redeal and take no
room in the state. Any others are worked out once, in their turn, and kept in a list.
"""

import ast
import inspect
from collections.abc import Sequence
from typing import Any

from simkit.kit import moves, questions
from simkit.kit.runtime import questions as runtime
from simkit.kit.translation import containers, library, loops
from simkit.kit.translation.answers import Coding
from simkit.kit.translation.body import Body, Consume
from simkit.kit.translation.code import Ask, Do, Effects, Seal, Statement, walk
from simkit.kit.translation.constants import item_from
from simkit.kit.translation.conversion import as_int
from simkit.kit.translation.liveness import read_by
from simkit.kit.translation.natives import note_an_item
from simkit.kit.translation.repeats import may_repeat
from simkit.kit.translation.types import (
    INT,
    NONE,
    NUMBER,
    NUMBERS,
    SHIFTED,
    UNKNOWN,
    Conflict,
    Fault,
    Maybe,
    Ref,
    Tuple,
    Type,
    is_a,
    is_array,
    told,
)
from simkit.kit.translation.values import NOTHING, SOMETHING, Value, any_unknown, call_of, split, use, whole

_NONE = f"({moves.NONE})"
_NONE_IS_NO_OPTION = "None cannot be an option. To let the seat decline, give or_else= a kind of move"


def ask(body: Body, function: Any, node: ast.Call) -> Value:
    keywords = {str(each.arg): each.value for each in node.keywords}
    try:
        given = dict(inspect.signature(function).bind(*node.args, **keywords).arguments)
    except TypeError as error:
        raise Fault(f"kit.{function.__name__}() has the wrong arguments: {error}.") from None
    if "or_else" in given and "if_none" in given:
        raise Fault("With `or_else` there is always a move, so leave `if_none` out.")
    return _Question(body, function is questions.ask_move, given).write()


class _Question:
    def __init__(self, body: Body, has_whole_moves: bool, given: dict[str, Any]) -> None:
        self.body, self.has_whole_moves, self.given = body, has_whole_moves, given
        options = given.get("options", ())
        self.options: Sequence[ast.expr] = options if has_whole_moves else [options]
        self.leaves_out_none = any(_names_none(each) for option in self.options for each in ast.walk(option))
        self.kept: Value | None = None  # the options, if they are worked out once
        self._offers: dict[Statement, str] = {}

    def write(self) -> Value:
        body, given = self.body, self.given
        leading = body.operands([given[name] for name in ("seat", "kind") if name in given])
        type_, is_pure, has_zones = self._try_out()
        if has_zones and "sealed" in given:
            raise Fault(
                "The options of a sealed choice must be public. To choose a card in secret, move it"
                " to a zone that"
                " only its owner sees."
            )
        coding = self._coding(type_, leading[-1])
        if not is_pure or coding.needs_places:
            leading = [loops.fixed(body, each) for each in leading]
            self._keep(coding)
        mark = body.mark()
        values = {
            name: body.value(node) for name, node in given.items() if name not in ("seat", "kind", "options")
        }
        if body.has_had_effects(mark):
            raise Fault(
                "The keywords of a question cannot change anything. Work them out on a line before it."
            )
        values = {name: value for name, value in values.items() if value.type is not NONE}
        numbers: dict[str, str] = {
            name: as_int(body, values[name], f"`{name}`")
            for name in ("amount", "or_else", "if_none", "label")
            if name in values
        }
        kind = _NONE if self.has_whole_moves else as_int(body, leading[1], "The kind of move")
        question = [
            as_int(body, leading[0], "The seat"),
            numbers.get("label", kind),
            *self._about(values.get("about")),
        ]
        listing = self._listing(coding, leading[-1], kind, numbers)
        move = body.temporary("int")
        body.emit(Ask(move, question, listing, "sealed" in values))
        body.note(Effects(changes_world=body.setting.asking_changes_state, asks=True))
        answer = self._answer(
            coding, move, numbers.get("or_else") or numbers.get("if_none") or _NONE, values.get("sealed")
        )
        body.numbered.append(answer)
        return answer

    def _about(self, about: Value | None) -> list[str]:
        numbers = [] if about is None else split(about) if isinstance(about.type, Tuple) else [about]
        if len(numbers) > questions.MAX_ABOUT:
            raise Fault(f"`about` takes {questions.MAX_ABOUT} numbers at most.")
        return [
            *(as_int(self.body, each, "`about`") for each in numbers),
            *["0"] * (questions.MAX_ABOUT - len(numbers)),
        ]

    def _try_out(self) -> tuple[Type, bool, bool]:
        """The type of the options, whether they can be listed at any time, and whether they read a zone."""
        body, types = self.body, []
        mark, zones = body.mark(), body.zones_met
        with body.capturing() as statements:
            self._each_option(lambda option: types.append(body.stored(option).type))
        kinds = (body.kinds.get(name) for statement in walk(statements) for name in read_by(statement))
        has_chance = any(isinstance(kind, Ref) and kind.root == "ctx" for kind in kinds)
        is_pure = not body.has_had_effects(mark) and not has_chance
        type_ = body.joined(types) if types else INT
        body.take_back(mark)
        return type_, is_pure, body.zones_met > zones

    def _coding(self, type_: Type, kind: Value) -> Coding:
        if self.has_whole_moves or type_ in (UNKNOWN, SHIFTED, NUMBER):
            return Coding(self.body, INT, None)
        if isinstance(type_, Conflict):
            raise Fault(f"The options of a question must be of one type, and these are {type_.reason}.")
        names = getattr(kind.constant, "item", None)
        has_other = getattr(kind.constant, "has_other", False)
        self.body.setting.has_plain_moves &= not has_other
        coding = Coding(self.body, type_, names, has_other)
        if any_unknown(Value(type_)):
            return coding
        if names and not coding.has_an_item:
            raise Fault(
                "This kind of move names its item, so an option must be that item's number, and not"
                f" {told(type_)}."
            )
        if "amount" in self.given and len(coding.members) > 1 and coding.has_an_item:
            raise Fault("These options fill the move's amount, so leave `amount=` out.")
        if "sealed" in self.given and type_ is not INT:
            raise Fault("The options of a sealed choice must be whole numbers.")
        return coding

    def _keep(self, coding: Coding) -> None:
        body = self.body
        kept = containers.new_container(body, body.container_type("list"))

        def keep(option: Value) -> None:
            option = body.held(body.stored(option))
            if not coding.needs_places:
                containers.add(body, kept, option)
            else:
                body.inline(library.append_if_new, kept, option)

        self._each_option(keep, each_once=False)
        self.kept = kept

    def _each_option(self, consume: Consume, each_once: bool = True) -> None:
        if self.kept:
            self.body.each(self.kept, consume)
            return

        def unless_none(option: Value) -> None:
            if self.has_whole_moves:
                consume(option)
            elif option.type is NONE:
                raise Fault(f"{_NONE_IS_NO_OPTION}.")
            elif isinstance(option.type, Maybe):
                option = self.body.held(option)
                self.body.fail_unless(option.parts[-1], "TypeError", _NONE_IS_NO_OPTION)
                consume(split(option)[0])
            else:
                consume(option)

        for node in self.options:
            self._options_in(node, unless_none, each_once)

    def _options_in(self, node: ast.expr, consume: Consume, each_once: bool) -> None:
        body = self.body
        with body.at(node):
            if isinstance(node, ast.IfExp):
                one, other = (
                    lambda part=part: self._options_in(part, consume, each_once)
                    for part in (node.body, node.orelse)
                )
                body.branch(node.test, one, other)
            elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add) and self._is_a_list(node.left):
                self._options_in(node.left, consume, each_once)
                self._options_in(node.right, consume, each_once)
            elif isinstance(node, ast.Starred):
                self._options_in(node.value, consume, each_once)
            else:
                self._options_among(body.items_of(node), consume, each_once)

    def _options_among(self, options: Value, consume: Consume, each_once: bool) -> None:
        body, type_ = self.body, options.type
        if self.has_whole_moves and isinstance(type_, Maybe):
            options = body.held(options)
            inner = split(options)[0]
            body.choose(
                options.parts[-1], lambda: self._options_among(inner, consume, each_once), lambda: None
            )
        elif type_ in (*NUMBERS, UNKNOWN):
            consume(options)
        elif not self.has_whole_moves:
            self.leaves_out_none |= isinstance(type_, Ref) and type_.holds
            body.each(options, consume, each_once)
        elif type_ is not NONE:
            body.each(options, lambda option: self._options_among(option, consume, each_once), each_once)

    def _is_a_list(self, node: ast.expr) -> bool:
        mark = self.body.mark()
        with self.body.capturing():
            value = self.body.value(node)
        self.body.take_back(mark)
        return is_a(value.type, "list")

    def _listing(
        self, coding: Coding, kind_value: Value, kind: str, numbers: dict[str, str]
    ) -> list[Statement]:
        body, variables, was_reachable = self.body, dict(self.body.variables), self.body.is_reachable

        def offer(option: Value) -> None:
            if any_unknown(option):
                return
            if self.has_whole_moves:
                self._offer_move(as_int(body, option, "A move"))
                return
            option = body.held(body.convert(body.stored(option), coding.type))
            item, *amount = coding.numbers(option, "len(_moves)")
            amount = amount or [numbers.get("amount", "0")]
            move = call_of(moves.move_of, kind, item, *amount)
            names_items = self._names_items(kind_value, kind) if coding.type is INT else "False"
            if names_items != "True":
                note_an_item(body, kind_value, whole(item))
            if names_items == "False" or item.isdigit():
                self._offers[body.emit(Do(f"_moves.append({move})"))] = move
                return
            is_none = (
                f"({item} == {_NONE})" if names_items == "True" else f"(({item} == {_NONE}) & {names_items})"
            )
            offered = call_of(moves.move_of, kind, f"{item} + {is_none}", *amount)
            self._offers[body.emit(Do(call_of(runtime.offer, "_moves", offered, is_none)))] = move

        with body.capturing() as listing:
            self._each_option(offer)
            if not coding.needs_places and may_repeat(listing, self._offers):
                body.do(call_of(runtime.drop_repeats, "_moves"))
            if "or_else" in numbers:
                self._offer_move(numbers["or_else"])
            if "if_none" in numbers:
                body.choose(
                    "(len(_moves) == 0)",
                    lambda: body.do(f"_moves.append({numbers['if_none']})"),
                    lambda: None,
                )
        body.variables, body.is_reachable = variables, was_reachable
        return listing

    def _offer_move(self, move: str) -> None:
        if move == _NONE:
            return
        if move.isdigit() or move.startswith(f"{use(moves.move_of)}("):
            code = f"_moves.append({move})"
        else:
            move = self.body.held(whole(move)).code
            code = call_of(runtime.offer, "_moves", move, f"{move} == {_NONE}")
        self._offers[self.body.emit(Do(code))] = move

    def _names_items(self, kind: Value, code: str) -> str:
        """Where the items are cards, say, -1 is no card. Elsewhere it is a number like any other."""
        if self.leaves_out_none:
            return "True"
        named = [bool(each.item) for each in self.body.setting.actions._all]
        if kind.is_constant:
            return str(0 <= kind.constant < len(named) and named[kind.constant])
        found = item_from(self.body, named, f"{code} % {len(named)}") if named else None
        return found.code if found else "False"

    def _answer(self, coding: Coding, move: str, or_else: str, sealed: Value | None) -> Value:
        body = self.body
        if self.has_whole_moves:
            return whole(move)
        if any_unknown(Value(coding.type)):
            return SOMETHING
        if coding.type is INT:
            answer = body.copied(whole(call_of(runtime.item_chosen, move, or_else)))
            if sealed and sealed.type is not UNKNOWN:
                if not is_array(sealed.type):
                    raise Fault(f"`sealed` must be an Array of kit.Sealed, and is {told(sealed.type)}.")
                body.emit(Seal(sealed.code, answer.code, or_else))
            return answer
        item, amount = call_of(moves.item_of, move), call_of(moves.amount_of, move)

        def chosen() -> Value:
            if self.kept and coding.needs_places:
                return containers.item_at(body, self.kept, amount if coding.has_an_item else item)
            return coding.answer(item, amount, call_of(moves.other_of, move))

        return body.copied(body.choose(call_of(runtime.has_declined, move, or_else), lambda: NOTHING, chosen))


def _names_none(node: ast.AST) -> bool:
    return getattr(node, "attr", None) == "NONE" or getattr(node, "id", None) == "NONE"
