"""Setting up, and passing from turn to turn and from round to round."""

from simkit.games.survival.cards import clean_up, draw_cards, gain
from simkit.games.survival.components import Rules
from simkit.games.survival.events import reveal_events, skip_events_without_effect
from simkit.games.survival.moves import Event
from simkit.games.survival.scoring import finish, winners
from simkit.games.survival.state import State, Step, is_alive, next_living, push
from simkit.games.survival.terms import LastSurvivor, Scope
from simkit.kit import Context, copy, members, next_seat, not_inlined, note, size_of


def setup(state: State, rules: Rules, ctx: Context) -> None:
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
    _begin_round(state, rules, ctx)


@not_inlined
def _begin_round(state: State, rules: Rules, ctx: Context) -> None:
    state.round += 1
    state.waiting = (1 << state.players) - 1
    _begin_turn(state, rules, state.starter, ctx)


@not_inlined
def _begin_turn(state: State, rules: Rules, seat: int, ctx: Context) -> None:
    state.turn += 1
    state.active = state.actor = seat
    state.waiting &= ~(1 << seat)
    state.offers = state.used = state.pending = 0
    state.has_exchanged = state.has_felt_lucky = False
    if seat == state.starter:
        note(ctx, Event.ROUND, seat, 0, state.round)
    if seat == state.starter or rules.event_scope == Scope.PERSONAL:
        reveal_events(state, ctx)
    copy(state.unresolved, state.on_show)
    for event in range(len(rules.events)):
        state.pending |= (state.on_show[event] > 0) << event
    draw_cards(state, rules, seat, rules.draws, ctx)
    skip_events_without_effect(state, rules, ctx)
    state.tasks.clear()
    push(state, Step.TURN, seat)


def has_outlasted_all(state: State, rules: Rules) -> bool:
    return rules.last_survivor == LastSurvivor.WINS and size_of(state.alive) == 1


@not_inlined
def end_turn(state: State, rules: Rules, ctx: Context) -> None:
    seat = state.active
    state.seats[seat].besieged = False
    clean_up(state)
    if state.alive == 0 or has_outlasted_all(state, rules):
        _note_survivors(state, rules, rules.rounds, ctx)  # nothing can kill the winner now
        finish(state, rules, ctx)
        return
    while state.waiting != 0:
        seat = next_seat(state, seat)
        if is_alive(state, seat):
            _begin_turn(state, rules, seat, ctx)
            return
        state.waiting &= ~(1 << seat)
        note(ctx, Event.SAT_OUT, seat)
    _note_survivors(state, rules, state.round, ctx)
    if state.round >= rules.rounds:
        if state.round == rules.rounds + rules.max_extra_rounds or size_of(winners(state, rules)) == 1:
            finish(state, rules, ctx)
            return
        note(ctx, Event.EXTRA_ROUND, 0)
    state.starter = next_living(state, state.starter)
    _begin_round(state, rules, ctx)


def _note_survivors(state: State, rules: Rules, up_to: int, ctx: Context) -> None:
    for past in range(state.round - 1, min(up_to, rules.rounds)):
        for seat in members(state.alive):
            note(ctx, Event.SURVIVED, seat, past)
