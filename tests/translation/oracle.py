"""Plays the source of some rules in two ways: as Python runs it, on ordinary objects, and as simkit
translates it.

Each way answers a question by its place among the options, from the same seeded choices.
"""

import importlib.util
import random
from contextlib import suppress
from textwrap import dedent, indent
from types import SimpleNamespace, UnionType
from typing import get_args, get_origin

import simkit
from simkit import kit
from simkit.engine.loop import Table
from simkit.engine.seats import context_for
from simkit.kit.memory import duplicate, plain

PLAYERS = 3
HEADER = """
import copy, itertools, math
from collections import Counter, defaultdict, deque
from enum import IntEnum
from typing import NamedTuple

Suit = IntEnum("Suit", "CUPS COINS STAVES", start=0)

class Point(NamedTuple):
    x: int
    y: int = 0

class Unit(kit.Record):
    attack: int
    health: int = 2

    @property
    def power(self):
        return self.attack + 2 * self.health

    def wound(self, by=1):
        self.health -= by

class Player(kit.Record):
    gold: int
    army: list[Unit] = kit.field(40)

class State(kit.GameState):
    log: list[kit.Int64] = kit.field(2000)
    count: int
    leader: int | None
    phase: str
    points: list[int] = kit.field(per="seat")
    grid: kit.Array[int] = kit.field(4)
    queue: list[int]
    seats: list[Player] = kit.field(per="seat")
    champion: Unit

class Action(kit.Kinds):
    PICK = kit.kind("")
    PASS = kit.kind("")
"""


def playing(lines):
    """The source of a `play` with this body, in which `pick` asks the first seat and `log` notes numbers."""
    body = indent(dedent(lines), "    ").replace("pick(", "kit.ask(0, Action.PICK, ")
    body = body.replace("log(", "state.log.extend(")
    return f"\ndef play(state, rules, ctx):\n{body}\n"


class PlainRecord:
    def __init__(self, *values, **named):
        hints = {
            name: hint
            for base in reversed(type(self).__mro__)
            for name, hint in vars(base).get("__annotations__", {}).items()
        }
        for name, hint in hints.items():
            setattr(self, name, blank(hint, getattr(type(self), name, None)))
        vars(self).update(zip(hints, values, strict=False), **named)


def blank(hint, declared):
    if isinstance(declared, int | float | str):
        return declared
    if isinstance(hint, UnionType):
        return None
    if get_origin(hint) is kit.Array or (declared and declared.per):
        return [blank(get_args(hint)[0], None) for _ in range(PLAYERS if declared.per else declared.shape[0])]
    return hint()


class GameOver(Exception):
    pass


def end_game():
    raise GameOver


def turns(state, first=0):
    while True:
        state.turn += 1
        yield (first + state.turn - 1) % state.players


def by_python(source, seeds):
    """For each seed, the questions and the log, or the error."""
    asked = []

    def choose(seat, options):
        distinct = [option for place, option in enumerate(options) if option not in options[:place]]
        if not distinct:
            return kit.NONE
        asked.append((seat, len(distinct)))
        return distinct[chooser.randrange(len(distinct))]

    def ask(seat, kind, options, or_else=None):
        declined = object()
        answer = choose(seat, [*options, *([] if or_else is None else [declined])])
        return kit.NONE if answer is declined else answer

    def ask_move(seat, *options):
        moves = [
            move
            for each in options
            if each is not None
            for move in ([each] if isinstance(each, int) else each)
        ]
        return choose(seat, [move for move in moves if move != kit.NONE])

    stand_ins = {"ask": ask, "ask_move": ask_move, "end_game": end_game, "turns": turns}
    scope = {
        "kit": SimpleNamespace(**vars(kit) | stand_ins | {"Record": PlainRecord, "GameState": PlainRecord})
    }
    exec(HEADER + source, scope)
    outcomes = []
    for seed in seeds:
        state, chooser, asked = scope["State"](players=PLAYERS, turn=0), random.Random(seed), []
        try:
            with suppress(GameOver):
                scope["play"](state, None, None)
            outcomes.append((asked, [int(each) for each in state.log]))
        except Exception as error:
            outcomes.append(error)
    return outcomes


def game_of(source, path, **more):
    path.write_text(f"from simkit import kit\n{HEADER}{source}")
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return kit.Game(
        name=path.stem,
        title="",
        help="",
        players=(PLAYERS, PLAYERS),
        state=module.State,
        actions=module.Action,
        play=module.play,
        score=lambda state, rules, seat: 0,
        **more,
    )


def outcomes_of(play_one, game, seeds):
    outcomes = []
    for seed in seeds:
        try:
            outcomes.append(play_one(game, random.Random(seed)))
        except Exception as error:
            outcomes.append(error)
    return outcomes


def uncompiled(game, chooser):
    """Each move is made in a fresh copy of the state, as a search would make it."""
    state, rules, ctx, moves, asked = game.state(), game.rules(), context_for(game), Table().moves, []
    state.players = PLAYERS
    game.setup(state, rules, ctx)
    while not state.over:
        state = duplicate(state)
        moves.clear()
        game.legal(state, rules, moves)
        if moves[0] != kit.NONE:
            asked.append((state.actor, len(moves)))
        game.apply(state, rules, moves[0 if moves[0] == kit.NONE else chooser.randrange(len(moves))], ctx)
    return asked, plain(state.log)


def compiled(game, chooser):
    position, asked = simkit.start(game), []
    while not position.over:
        position = position.copy()
        moves = position.moves()
        asked.append((position.actor, len(moves)))
        position.apply(moves[chooser.randrange(len(moves))])
    return asked, plain(position._read().state.log)
