"""Setting up, and passing from turn to turn and from round to round."""

from simkit.games.survival.cards import draw_cards, gain
from simkit.games.survival.components import Rules
from simkit.games.survival.events import reveal_events
from simkit.games.survival.moves import Event
from simkit.games.survival.scoring import end_turn, finish, note_survivors, winners
from simkit.games.survival.state import State, is_alive, next_living
from simkit.games.survival.terms import Scope
from simkit.games.survival.turns import take_turn
from simkit.kit import Context, copy, not_inlined, note, seats_from, size_of


def play(state: State, rules: Rules, ctx: Context) -> None:
    _set_up(state, rules, ctx)
    while True:
        state.round += 1
        state.waiting = (1 << state.players) - 1
        for seat in seats_from(state, state.starter):
            state.waiting &= ~(1 << seat)
            if not is_alive(state, seat):
                note(ctx, Event.SAT_OUT, seat)
                continue
            _begin_turn(state, rules, seat, ctx)
            take_turn(state, rules, seat, ctx)
            if end_turn(state, rules, ctx):
                return
        if _end_round(state, rules, ctx):
            return


def _set_up(state: State, rules: Rules, ctx: Context) -> None:
    for card, row in enumerate(rules.resources):
        state.deck[card] = row.copies
    state.deck_size = rules.deck_size
    for event, peril in enumerate(rules.events):
        state.event_deck[event] = peril.copies
    for seat in range(state.players):
        for card, row in enumerate(rules.resources):
            if row.start > 0:
                gain(state, rules, seat, card, row.start, ctx)
        if seat < len(rules.head_starts):
            for grant in rules.head_starts[seat].cards:
                gain(state, rules, seat, grant.item, grant.amount, ctx)
    state.alive = (1 << state.players) - 1


@not_inlined
def _begin_turn(state: State, rules: Rules, seat: int, ctx: Context) -> None:
    state.turn += 1
    state.active = seat
    state.offers = state.used = state.pending = 0
    state.has_exchanged = state.has_felt_lucky = state.has_resolved = False
    if seat == state.starter:
        note(ctx, Event.ROUND, seat, 0, state.round)
    if seat == state.starter or rules.event_scope == Scope.PERSONAL:
        reveal_events(state, ctx)
    copy(state.unresolved, state.on_show)
    for event in range(len(rules.events)):
        state.pending |= (state.on_show[event] > 0) << event
    draw_cards(state, rules, seat, rules.draws, ctx)


@not_inlined
def _end_round(state: State, rules: Rules, ctx: Context) -> bool:
    """Whether that ends the game."""
    note_survivors(state, rules, state.round, ctx)
    if state.round >= rules.rounds:
        if state.round == rules.rounds + rules.max_extra_rounds or size_of(winners(state, rules)) == 1:
            finish(state, rules, ctx)
            return True
        note(ctx, Event.EXTRA_ROUND, 0)
    state.starter = next_living(state, state.starter)
    return False
