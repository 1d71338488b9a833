"""Straight-line rules must do what Python itself does with them, when each question is answered at once."""

import random
from contextlib import suppress
from dataclasses import replace
from enum import IntEnum

import pytest

import simkit
from simkit import kit
from simkit.engine.loop import Table
from simkit.engine.seats import context_for
from simkit.kit.memory import duplicate, plain

Suit = IntEnum("Suit", "CUPS COINS STAVES", start=0)


class Purse(kit.Record):
    coins: int
    marks: kit.Array[int] = kit.field(3)


class State(kit.GameState):
    purses: kit.Array[Purse] = kit.field(per="seat")
    log: kit.List[int] = kit.field(400)


class Action(kit.Kinds):
    PICK = kit.kind("")
    PASS = kit.kind("")
    RAISE = kit.kind("")


def pick(seat, count):
    return kit.ask(seat, Action.PICK, range(count))


def loops(state, rules, ctx):
    for outer in range(6, 0, -2):
        inner = 0
        while inner < 3:
            inner += 1
            answer = pick(inner % 2, 4)
            if answer == 0:
                continue
            if answer == 1:
                break
            state.log.append(100 * outer + 10 * inner + answer)
        else:
            state.log.append(-outer)
    for place, size in enumerate((2, 3, 4)):
        if pick(0, size) == 0:
            break
        state.log.append(place)
    else:
        state.log.append(99)


def expressions(state, rules, ctx):
    state.log.append(pick(0, 3) + 10 * pick(1, 3))
    state.log.append((pick(0, 2) and pick(1, 3)) or pick(2, 4))
    state.log.append(pick(0, 5) if pick(1, 2) else -pick(2, 5))
    while pick(0, 3) > 0 and len(state.log) < 20:
        state.log.append(pick(1, 1 + pick(2, 3)))


def two_picks(seat, scale=1):
    first = pick(seat, 3)
    if first == 0:
        return 0, 0.5
    return first * scale, pick(seat, 3) / 4


def kept_values(state, rules, ctx):
    purse = state.purses[pick(0, 3)]
    marks = purse.marks
    whole, fraction = two_picks(1, scale=7)
    marks[whole % 3] += 1
    for mark in marks:
        purse.coins += mark + pick(2, 2)
    state.log.append(int(whole + 4 * fraction))


def descend(state, depth):
    mine = pick(depth % 3, 3)
    below = descend(state, depth + 1) + climb(state, depth + 1) if mine and depth < 3 else 0
    state.log.append(10 * depth + mine)
    return mine + below


def climb(state, depth):
    return descend(state, depth) if pick(0, 2) else 0


def recursion(state, rules, ctx):
    state.log.append(descend(state, 0))


def affordable(state, seat):
    for suit in Suit:
        if suit <= state.purses[seat].coins:
            yield suit


def stop_if_rich(state, seat):
    if state.purses[seat].coins > 4:
        kit.end_game()


def round_the_table(state, rules, ctx):
    for seat in kit.turns(state, 1):
        suit = kit.ask(seat, Action.PICK, affordable(state, seat), or_else=Action.PASS)
        state.purses[seat].coins += suit + 2
        for rival in kit.rivals_of(state, seat):
            move = kit.ask_move(
                rival, Action.PASS, (kit.move_of(Action.RAISE, 0, bet) for bet in range(suit + 1))
            )
            state.log.append(rival + 10 * kit.amount_of(move))
        stop_if_rich(state, seat)


def game_of(play, **more):
    return kit.Game(
        name=play.__name__,
        title="",
        help="",
        players=(3, 3),
        state=State,
        actions=Action,
        play=play,
        score=lambda state, rules, seat: sum(state.log) * (seat + 1) % 1009 + state.purses[seat].coins,
        **more,
    )


class GameOver(Exception):
    pass


def by_python(play, key, monkeypatch):
    state, chooser, asked = State(), random.Random(key), []
    state.players = 3

    def ask_move(seat, *options):
        moves = [move for each in options for move in ([each] if isinstance(each, int) else each)]
        asked.append((seat, sorted(move for move in moves if move != kit.NONE)))
        return chooser.choice(asked[-1][1])

    def ask(seat, kind, options, or_else=kit.NONE):
        move = ask_move(seat, [kit.move_of(kind, item) for item in options], or_else)
        return kit.NONE if move == or_else else kit.item_of(move)

    def turns(state, first):
        while True:
            state.turn += 1
            yield (first + state.turn - 1) % state.players

    def end_game():
        raise GameOver

    with monkeypatch.context() as patch, suppress(GameOver):
        for stand_in in (ask, ask_move, turns, end_game):
            patch.setattr(kit, stand_in.__name__, stand_in)
        play(state, None, None)
    return asked, plain(state.log), plain(state.purses), state.turn


def by_the_machine(game, key):
    """Each move is made in a fresh copy of the state, as a search would make it."""
    state, ctx, chooser, asked, moves = game.state(), context_for(game), random.Random(key), [], Table().moves
    state.players = 3
    game.setup(state, None, ctx)
    while not state.over:
        state = duplicate(state)
        moves.clear()
        game.legal(state, None, moves)
        asked.append((state.actor, sorted(moves)))
        game.apply(state, None, chooser.choice(asked[-1][1]), ctx)
    return asked, plain(state.log), plain(state.purses), state.turn


def best_after(state, leader):
    best = leader
    for seat in kit.seats_from(state, leader):
        if state.purses[seat].coins > state.purses[best].coins:
            best = seat
    state.purses[best].coins -= pick(best, 3)
    return best


def seats_as_values(state, rules, ctx):
    leader = 0
    for _ in range(3):
        leader = best_after(state, leader)
        for seat in kit.rivals_of(state, leader):
            state.log.append(seat)
        seat = pick(leader, 3)
        state.log.append(seat + pick(seat, 2))


def set_on_some_paths(state, rules, ctx):
    is_bold = pick(0, 2)
    if is_bold:
        stake, purse = pick(1, 3), state.purses[2]
    state.log.append(pick(2, 3))
    if is_bold:
        purse.coins += stake
    are_rich = [each.coins > 1 for each in state.purses]
    state.log.append(any(are_rich) + 2 * all((is_bold, state.log[0])))


PLAYS = [loops, expressions, kept_values, recursion, round_the_table, seats_as_values, set_on_some_paths]


@pytest.mark.parametrize("play", PLAYS)
def test_the_machine_asks_and_does_what_python_would(play, monkeypatch):
    game = game_of(play)
    expected = [by_python(play, key, monkeypatch) for key in range(60)]
    assert [by_the_machine(game, key) for key in range(60)] == expected
    assert len(set(map(repr, expected))) > 10


def all_of_them(state, rules, ctx):
    set_on_some_paths(state, rules, ctx)
    seats_as_values(state, rules, ctx)
    loops(state, rules, ctx)
    expressions(state, rules, ctx)
    kept_values(state, rules, ctx)
    recursion(state, rules, ctx)
    round_the_table(state, rules, ctx)


def test_compiled_they_play_the_same_games():
    game = game_of(all_of_them)
    results = [simkit.run(game, policy="random", games=100, uncompiled=flag) for flag in (False, True)]
    assert results[0].to_dict()["digest"] == results[1].to_dict()["digest"]


def test_a_call_too_deep_says_what_to_raise():
    with pytest.raises(simkit.RunError, match="max_depth"):
        simkit.run(replace(game_of(recursion), max_depth=2), policy="random", games=100, uncompiled=True)
