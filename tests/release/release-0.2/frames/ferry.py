"""A game whose saved player reads frames: locals, loops, temporaries, and a function that only ends it."""

from enum import IntEnum

from simkit import kit

Source = IntEnum("Source", "DIE", start=0)


class State(kit.GameState):
    cargo: kit.Array[int] = kit.field(per="seat")


class Action(kit.Kinds):
    LOAD = kit.kind("{seat} loads {item}")


def sink(state, seat):
    state.cargo[seat] = 0
    kit.end_game()


def load(state, seat, waves):
    aboard = 0
    for _ in range(2):
        aboard = aboard + waves % 2 + kit.ask(seat, Action.LOAD, range(4))
    if aboard + waves > 8:
        sink(state, seat)
    return aboard


def play(state, rules, ctx):
    for _ in range(3):
        for seat in kit.seats_from(state, 0):
            state.turn += 1
            waves = kit.below(ctx.chance[Source.DIE], 6)
            state.cargo[seat] += load(state, seat, waves)


GAME = kit.Game(
    name="ferry",
    title="Ferry",
    help="Load as much as the waves allow.",
    players=(2, 2),
    state=State,
    actions=Action,
    chance=Source,
    play=play,
    score=lambda state, rules, seat: state.cargo[seat],
)
