"""Pig, written from top to bottom. A test and a benchmark set it beside the shipped one."""

from simkit import kit
from simkit.games.pig import GAME, Action, Event, Source


def play(state, rules, ctx):
    for seat in kit.turns(state):
        while kit.ask_move(seat, Action.ROLL, Action.HOLD if state.total > 0 else kit.NONE) == Action.ROLL:
            pips = 1 + kit.below(ctx.chance[Source.DIE], 6)
            if pips == 1:
                kit.note(ctx, Event.BUST, seat, 0, state.total)
                break
            state.total += pips
            kit.note(ctx, Event.ROLLED, seat, pips, state.total)
        else:
            state.banked[seat] += state.total
            kit.note(ctx, Event.BANKED, seat, 0, state.banked[seat])
        state.total = 0
        if state.banked[seat] >= rules.goal:
            return


SAME = ("title", "help", "players", "default_players", "max_turns", "state", "rules", "actions", "events")
STRAIGHT_PIG = kit.Game(
    name="straight-pig",
    play=play,
    **{name: getattr(GAME, name) for name in (*SAME, "chance", "score", "metrics", "policies")},
)
