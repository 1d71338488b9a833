"""Writes the two functions of a routine: one that plays on, and one that lists the moves at its questions.

The first has a case for each block that can be entered from more than one place, or after a wait:

    if _at == 7:
        seat = _frame.kept_seat       # what was kept
        ...                           # the author's statements
        _at = 3                       # on to a later case
    if _at == 3:
        _frame.kept_seat = seat       # what will be needed; the rest of the frame is zeroed
        _flow.at = 9
        return WAITING                # or, when the routine ends, the block at which its caller goes on
"""

from __future__ import annotations

import ast
import inspect
from collections import Counter
from collections.abc import Mapping
from copy import deepcopy
from types import FunctionType
from typing import Any

from simkit.kit import questions
from simkit.kit.lowering import runtime
from simkit.kit.lowering.blocks import Block, Branch, End, Jump, Wait, successors
from simkit.kit.lowering.liveness import needed_to_answer
from simkit.kit.lowering.options import Lister
from simkit.kit.lowering.ordering import goes_round, in_running_order
from simkit.kit.lowering.routines import Flow, Routine, fields_for
from simkit.kit.lowering.snippets import code, define, expression
from simkit.kit.lowering.values import Alias, Held, Plain, is_zone
from simkit.kit.memory import distance, viewer
from simkit.kit.moves import NONE, move_of
from simkit.kit.sealed import Sealing

PLAYING = "_state, _rules, _ctx, _move, _laps, _at"  # the parameters of a function that plays on
WAITING = -1  # what it returns once a question is asked, or the game is over
_GAME_OVER = f"_state.over = True\nreturn {WAITING}"


class Writer(ast.NodeTransformer):
    """`written` holds the writers of the routines that this one calls directly."""

    def __init__(
        self,
        routine: Routine,
        flow: Flow,
        max_depth: int,
        sealing: Sealing,
        written: Mapping[Routine, Writer],
    ) -> None:
        self._written, self._sealing = written, sealing
        self._routine, self._flow, self._max_depth = routine, flow, max_depth
        self._source, self._helpers = routine.source, routine.helpers
        self._resumes = {wait.after: wait for wait in routine.waits}
        ways_in = Counter(each for block in routine.blocks for each in successors(block))
        joins = [block for block in routine.blocks if ways_in[block] > 1]
        self._cases = [each for each in routine.blocks if each in (routine.blocks[0], *self._resumes, *joins)]
        self._opening = code(f"_flow = _state._flow\n_frame = _flow.{routine.name}", self._source.tree)
        self.lister = self._write_lister()
        self.player = self._write_player()

    def _write_lister(self) -> FunctionType | None:
        """None if the routine asks nothing itself."""
        cases: list[ast.stmt] = []
        for wait in reversed([each for each in self._routine.waits if each.is_question]):
            needed = sorted(needed_to_answer(wait) & set(self._routine.kept_over(wait)))
            for name in needed:
                if isinstance(held := self._routine.held_by(name), Alias) and held.root == "ctx":
                    raise self._source.refuse(
                        wait.node, "Options cannot use chance. Draw first, and then ask."
                    )
            listing = [*self._load(needed, wait.node), *self._options_of(wait)]
            text = f"if _flow.at == {self._routine.number_of(wait.after)}:\n LISTING\nelse:\n REST"
            cases = code(text, wait.node, LISTING=listing, REST=cases) if cases else listing
        return self._define(["_state", "_rules", "_moves"], cases) if cases else None

    def _options_of(self, wait: Wait) -> list[ast.stmt]:
        lister = Lister(self._source, self._flow.sources, self._helpers, self._routine.values)
        given, node = wait.arguments, wait.node
        whole_moves = code("_template = _shift = 0", node)
        if wait.callee is questions.ask_move:
            listing = list(whole_moves)
            for options in given.get("options", ()):
                listing += lister.all_in(options)
        else:
            text = f"_template = {self._helpers(move_of)}(KIND, 0, AMOUNT)\n_shift = {runtime.ITEM_SHIFT}"
            listing = code(text, node, KIND=given["kind"], AMOUNT=given.get("amount", expression("0", node)))
            listing += lister.all_in(given["options"])
        if "or_else" in given:
            listing += [*whole_moves, *lister.one(given["or_else"])]
        if "if_none" in given:
            listing += code("if len(_moves) == 0:\n _moves.append(MOVE)", node, MOVE=given["if_none"])
        return listing

    def _write_player(self) -> FunctionType:
        tree = self._source.tree
        body: list[ast.stmt] = []
        for group in in_running_order(self._cases, self._routine):
            cases = [statement for block in group for statement in self._case(block)]
            if goes_round(group, self._routine):
                test = " or ".join(f"_at == {self._routine.number_of(block)}" for block in group)
                cases = code(f"while {test}:\n CASES", tree, CASES=cases)
            body += cases
        return self._define([PLAYING], [*body, *code("return _at", tree)])

    def _case(self, block: Block) -> list[ast.stmt]:
        tree = self._source.tree
        if block in self._resumes:
            body = self._resume(self._resumes[block])
        elif block is self._cases[0]:
            body = self._load([*self._routine.parameters, *self._routine.maybe_unset], tree)
        else:
            body = []
        text = f"if _at == {self._routine.number_of(block)}:\n BODY"
        return code(text, tree, BODY=[*body, *self._block(block)])

    def _define(self, parameters: list[str], body: list[ast.stmt]) -> FunctionType:
        function = define(self._source, parameters, [*self._opening, *body], self._helpers)
        vars(function).update(vars(self._source.function))  # such as not_inlined
        return function

    def _block(self, block: Block) -> list[ast.stmt]:
        body: list[ast.stmt] = self.visit(ast.Module(deepcopy(block.statements), [])).body
        if block.endless_loop:
            body = [*code(f"_laps = {self._helpers(runtime.another_lap)}(_laps)", block.endless_loop), *body]
        match block.exit:
            case Jump(target):
                body += self._go_to(target)
            case Branch(test, then, otherwise):
                text = "if TEST:\n ONE\nelse:\n OTHER"
                body += code(text, test, TEST=test, ONE=self._go_to(then), OTHER=self._go_to(otherwise))
            case End(node):
                body += code(_GAME_OVER, node)
            case Wait() as wait:
                body += self._ask(wait) if wait.is_question else self._call(wait)
        return body

    def _go_to(self, block: Block) -> list[ast.stmt]:
        if block in self._cases:
            return code(f"_at = {self._routine.number_of(block)}", self._source.tree)
        return self._block(block)

    def visit_Return(self, node: ast.Return) -> list[ast.stmt]:
        routine = self._routine
        if routine is self._flow.play:
            value = code("VALUE", node, VALUE=node.value) if node.value else []
            return [*value, *code(_GAME_OVER, node)]
        body: list[ast.stmt] = []
        if node.value:
            body += code("_result = VALUE", node, VALUE=node.value)
            body += code(
                self._stores(f"_flow.{routine.name}_gave", "result", "_result", routine.result), node
            )
        zeros = "".join(f"_frame.{name} = 0\n" for name in routine.fields())
        return [*body, *code(f"_at = _frame._back\n_frame._back = 0\n{zeros}return _at", node)]

    def _ask(self, wait: Wait) -> list[ast.stmt]:
        given, node = wait.arguments, wait.node
        about = given.get("about", ast.Tuple([]))
        numbers = about.elts if isinstance(about, ast.Tuple) else [about]
        if len(numbers) > questions.MAX_ABOUT:
            raise self._source.refuse(node, f"`about` takes {questions.MAX_ABOUT} numbers at most.")
        if "sealed" in given and any(self._is_zone(each) for each in ast.walk(given["options"])):
            advice = "To choose a card in secret, move it to a zone that only its owner sees."
            raise self._source.refuse(node, f"The options of a sealed choice must be public. {advice}")
        if "or_else" in given and "if_none" in given:
            raise self._source.refuse(node, "With `or_else` there is always a move, so leave `if_none` out.")
        label = given.get("label") or given.get("kind") or expression(str(NONE), node)
        padding = [expression("0", node) for _ in range(questions.MAX_ABOUT - len(numbers))]
        call = expression(f"{self._helpers(runtime.pose)}(_state)", node)
        assert isinstance(call, ast.Call)
        call.args += [given["seat"], label, *numbers, *padding]
        waiting = f"_flow.at = {self._routine.number_of(wait.after)}\nreturn {WAITING}"
        return [*code("CALL", node, CALL=call), *self._save(wait), *code(waiting, node)]

    def _is_zone(self, node: ast.AST) -> bool:
        return isinstance(node, ast.expr) and is_zone(self._routine.values.of(node))

    def _call(self, wait: Wait) -> list[ast.stmt]:
        callee, node = self._routine.callees[wait.after], wait.node
        body: list[ast.stmt] = []
        for name, parameter in inspect.signature(wait.callee).parameters.items():
            value = wait.arguments.get(name) or expression(_as_literal(parameter.default), node)
            body += code(f"_given_{name} = VALUE", node, VALUE=value)
        body += self._save(wait)
        frame = f"_flow.{callee.name}"
        text = ""
        if callee.is_recursive:
            text += f"{self._helpers(runtime.set_aside)}({frame}, {frame}_outer, {self._max_depth})\n"
        for name in callee.parameters:
            text += self._stores(frame, name, f"_given_{name}", callee.held_by(name))
        back = self._routine.number_of(wait.after)
        text += f"{frame}._back = {back}\n"
        if callee.leads_to_recursion:
            text += f"return {callee.first}"
        else:
            player = self._helpers(self._written[callee].player)
            text += f"if {player}(_state, _rules, _ctx, _move, _laps, {callee.first}) == {WAITING}:\n"
            text += f" return {WAITING}\n_at = {back}"
        return [*body, *code(text, node)]

    def _resume(self, wait: Wait) -> list[ast.stmt]:
        node, given = wait.node, wait.arguments
        loads = self._load(self._routine.kept_over(wait), node)
        if wait.callee is questions.ask_move:
            return [*loads, *code(f"{wait.result} = _move", node)]
        if wait.callee is questions.ask:
            text = f"{wait.result} = {self._helpers(runtime.item_chosen)}(_move, OR_ELSE)\n"
            if "sealed" in given:
                assert self.lister
                seal = self._helpers(self._sealing.sealer(self.lister))
                text += f"{seal}(_state, _rules, _ctx, SEALED[_state.actor], {wait.result}, OR_ELSE)"
            or_else = given.get("or_else") or given.get("if_none") or expression(str(NONE), node)
            return [*loads, *code(text, node, OR_ELSE=or_else, SEALED=given.get("sealed"))]
        callee = self._routine.callees[wait.after]
        frame, text = f"_flow.{callee.name}", ""
        if self._routine.uses_result_of(wait):
            text += f"{wait.result} = {self._read(f'{frame}_gave', 'result', callee.result)}\n"
        text += "".join(f"{frame}_gave.{name} = 0\n" for name, _ in fields_for("result", callee.result))
        if callee.is_recursive:
            text += f"{self._helpers(runtime.take_back)}({frame}, {frame}_outer)\n"
        return [*code(text, node), *loads]

    def _save(self, wait: Wait) -> list[ast.stmt]:
        routine, text = self._routine, ""
        unused = routine.fields()
        for name in routine.kept_over(wait):
            text += self._stores("_frame", name, name, routine.held_by(name))
            for field, _ in fields_for(name, routine.held_by(name)):
                del unused[field]
        return code(text + "".join(f"_frame.{field} = 0\n" for field in unused), wait.node)

    def _load(self, names: list[str], node: ast.AST) -> list[ast.stmt]:
        lines = [f"{name} = {self._read('_frame', name, self._routine.held_by(name))}" for name in names]
        return code("\n".join(lines), node)

    def _stores(self, record: str, name: str, value: str, held: Held) -> str:
        """The lines that put a value into the fields that are named after `name`."""
        if isinstance(held, tuple):
            parts = enumerate(held)
            return "".join(
                self._stores(record, f"{name}_{place}", f"{value}[{place}]", part) for place, part in parts
            )
        if not fields_for(name, held):
            return ""
        if isinstance(held, Alias):
            value = f"{self._helpers(distance)}(_{held.root}, {value})"
        return f"{record}.kept_{name} = {value}\n"

    def _read(self, record: str, name: str, held: Held) -> str:
        if isinstance(held, tuple):
            parts = [self._read(record, f"{name}_{place}", part) for place, part in enumerate(held)]
            return f"({', '.join(parts)},)"
        if held is Plain.NOTHING:
            return "None"
        if not isinstance(held, Alias):
            return f"{record}.kept_{name}"
        if held.is_root:
            return f"_{held.root}"
        return f"{self._helpers(viewer(held.layout))}(_{held.root}, {record}.kept_{name})"


def _as_literal(default: Any) -> str:
    """An enum's member is written as its number."""
    return repr(int(default) if isinstance(default, int) and not isinstance(default, bool) else default)
