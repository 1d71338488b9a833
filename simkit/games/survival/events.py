"""The event deck, what a player still owes this turn, and death."""

from collections.abc import Iterator

from simkit.games.survival.cards import can_pay, discard_all, held
from simkit.games.survival.components import Rules
from simkit.games.survival.moves import Action, Event
from simkit.games.survival.state import Player, Source, State
from simkit.kit import Context, draw, has, members, move_all, move_of, not_inlined, note


@not_inlined
def reveal_events(state: State, ctx: Context) -> None:
    """As many as the round's number, or all that there are."""
    move_all(state.on_show, state.old_events)
    left = sum(state.event_deck)
    for _ in range(state.round):
        left = left or move_all(state.old_events, state.event_deck)
        if left > 0:
            event = draw(ctx.chance[Source.EVENTS], state.event_deck, left)
            state.on_show[event] += 1
            left -= 1
            note(ctx, Event.REVEALED, state.active, event)


def ignored_by(rules: Rules, cards: int) -> int:
    events = 0
    for card in members(cards & rules._ignoring):
        events |= rules.resources[card].ignores
    return events


def tick_off(state: State, event: int, ctx: Context) -> None:
    state.unresolved[event] -= 1
    state.pending ^= (state.unresolved[event] == 0) << event
    note(ctx, Event.RESOLVED, state.active, event)


def skip_events_without_effect(state: State, rules: Rules, ctx: Context) -> None:
    """Events that do nothing to this player leave nothing to decide."""
    without_effect = rules.idle | ignored_by(rules, state.seats[state.active].upright)
    for event in members(state.pending & without_effect):
        for _ in range(state.unresolved[event]):
            tick_off(state, event, ctx)
        if not has(rules.idle, event):
            note(ctx, Event.IGNORED, state.active, event)


def resolutions(state: State, rules: Rules, player: Player) -> Iterator[int]:
    for event in members(state.pending):
        options, can_resolve = rules.events[event].options, False
        for number in range(len(options)):
            if can_pay(rules, player, options[number]):
                can_resolve = True
                yield move_of(Action.RESOLVE, event, number)
        if not can_resolve:
            yield move_of(Action.SUCCUMB, event)
    if state.pending == 0:
        yield Action.EAT if can_pay(rules, player, rules.meal) else Action.STARVE


def called_for(state: State, rules: Rules) -> int:
    """The cards that the meal and the unresolved events could take."""
    cards = rules.eaten
    for event in members(state.pending):
        cards |= rules.events[event].takes
    return cards


def is_missing(state: State, rules: Rules, player: Player, card: int) -> bool:
    """Whether they could take more of it than the player holds."""
    needed = rules.resources[card].meal
    for event in members(state.pending):
        needed += rules.events[event].most[card] * state.unresolved[event]
    return held(player, card) < needed


@not_inlined
def die(state: State, seat: int, cause: int, ctx: Context) -> None:
    state.alive &= ~(1 << seat)
    discard_all(state, state.seats[seat])
    note(ctx, Event.DIED, seat, cause)
