"""Cuts a routine into blocks of plain statements, at each place where it may wait for an answer."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from simkit.kit.translation.code import (
    Ask,
    Assign,
    Call,
    End,
    Exit,
    Group,
    If,
    Labelled,
    Raise,
    Return,
    Statement,
    While,
    waits,
    walk,
)


@dataclass(eq=False)
class Block:
    statements: list[Statement] = field(default_factory=list)
    exit: Way | None = None  # None where the statements never run to their end
    endless_loop: While | None = None  # the loop that it begins, if that has no fixed number of laps


@dataclass
class Jump:
    target: Block


@dataclass
class Branch:
    test: If | While
    then: Block
    otherwise: Block


@dataclass
class Wait:
    """A question, or a call of another routine."""

    statement: Ask | Call
    after: Block


Way: TypeAlias = Jump | Branch | Wait


def successors(block: Block) -> list[Block]:
    match block.exit:
        case Jump(target) | Wait(_, target):
            return [target]
        case Branch(_, then, otherwise):
            return [then, otherwise]
    return []


def _labels_left_by(statement: Statement) -> list[Labelled]:
    """Those outside it."""
    every = list(walk([statement]))
    inside = set(every)
    return list(
        dict.fromkeys(each.label for each in every if isinstance(each, Exit) and each.label not in inside)
    )


class Cutter:
    """`blocks` holds those that can be reached, in the order of the source. The first is the way in."""

    def __init__(self, statements: Sequence[Statement]) -> None:
        self._all: list[Block] = []
        self._after: dict[Labelled, Block] = {}
        self._flags = 0
        self._enter(Block())
        self._cut_all(statements)
        reached = {self._all[0]: None}
        unread = [self._all[0]]
        for block in unread:
            unread += [each for each in successors(block) if each not in reached]
            reached |= dict.fromkeys(successors(block))
        self.blocks = [block for block in self._all if block in reached]

    def _enter(self, block: Block) -> None:
        self._all.append(block)
        self._block = block

    def _leave(self, way: Way | None, then: Block | None = None) -> None:
        """Without `then`, whatever follows cannot be reached."""
        self._block.exit = way
        self._enter(then or Block())

    def _cut_all(self, statements: Sequence[Statement]) -> None:
        for statement in statements:
            self._cut(statement)

    def _cut(self, statement: Statement) -> None:
        if isinstance(statement, Ask | Call) and waits(statement):
            after = Block()
            self._leave(Wait(statement, after), after)
        elif isinstance(statement, Exit):
            self._leave(Jump(self._after[statement.label]))
        elif type(statement) is Group:
            self._cut_all(statement.body)
        elif any(map(waits, walk([statement]))) or (
            isinstance(statement, If | Labelled) and _labels_left_by(statement)
        ):
            self._cut_through(statement)
        elif labels := _labels_left_by(statement):
            self._leave_by_flags(statement, labels)
        else:
            self._block.statements.append(statement)
            if isinstance(statement, Return | End | Raise):
                self._leave(None)

    def _cut_through(self, statement: Statement) -> None:
        done = Block()
        if isinstance(statement, If):
            then, otherwise = Block(), Block()
            self._leave(Branch(statement, then, otherwise), then)
            self._cut_all(statement.then)
            self._leave(Jump(done), otherwise)
            self._cut_all(statement.otherwise)
            self._leave(Jump(done), done)
        elif isinstance(statement, While):
            again, body = Block(endless_loop=statement if statement.is_endless else None), Block()
            self._leave(Jump(again), again)
            self._leave(Jump(body) if statement.test == "True" else Branch(statement, body, done), body)
            self._cut_all(statement.body)
            self._leave(Jump(again), done)
        else:
            assert isinstance(statement, Labelled)
            self._after[statement] = done
            self._cut_all(statement.body)
            self._leave(Jump(done), done)

    def _leave_by_flags(self, loop: Statement, labels: list[Labelled]) -> None:
        """For a loop that asks nothing, and so stays whole, though it can leave for another block."""
        flags = {label: f"_goes_{self._flags + number}" for number, label in enumerate(labels)}
        self._flags += len(labels)
        whole, line = Labelled(line=loop.line), loop.line
        for statement in list(walk([loop])):
            for body in statement.inner:
                for place, each in enumerate(body):
                    if isinstance(each, Exit) and each.label in flags:
                        body[place] = Group(
                            [Assign([flags[each.label]], ["True"], line=line), Exit(whole, line=line)],
                            line=line,
                        )
        whole.body = [loop]
        self._block.statements += [*(Assign([flag], ["False"], line=line) for flag in flags.values()), whole]
        for label, flag in flags.items():
            self._cut(If(flag, [Exit(label, line=line)], line=line))
